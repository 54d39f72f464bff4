#include "cpu/cpu_engine.hpp"

#include <algorithm>
#include <atomic>

#include <mutex>
#include "core/shading/picking.hpp"
#include "core/shading/pixels.hpp"
#include "core/shading/studio_arrays.hpp"
#include "cpu/kernels.hpp"
#include "cpu/mlaa_pass.hpp"
#include "cpu/posed_scene.hpp"
#include "cpu/thread_pool.hpp"

namespace twinray::cpu {
namespace {

template <int width>
class CpuEngine final : public Engine {
public:
    CpuEngine(std::shared_ptr<const Scene> scene, const std::stop_token& stop)
        : scene_(std::move(scene)), posed_(*scene_, stop), bytes_(posed_.bytes()) {
        prepare({.camera = {}, .size = {1, 1}}, stop);
    }

    [[nodiscard]] EngineInfo describe() const override { return {processor_, bytes_}; }

    FrameStats draw(const FrameRequest& request, ImageView target,
                    const std::stop_token& stop) override {
        const int threads = request.threads > 0 ? request.threads : available_threads();
        if (!pool_ || pool_->size() != threads) pool_.emplace(threads);
        pool_->run([&] { prepare(request, stop); });
        const FrameParams& frame = frame_;
        if (target.pixels == nullptr) {
            if (output_.size != frame.size) output_ = Image(frame.size);
            target = output_.target();
        }

        const std::uint64_t rays = trace(frame, target, stop);
        if (frame.mode == Mode::mlaa) mlaa_.smooth(target, frame.size, blocks_, *pool_, stop);
        bytes_ = posed_.bytes() + total_bytes(output_.pixels, sums_) + mlaa_.bytes();
        return {.rays = rays};
    }

    void read(ImageView host) const override {
        const int columns = output_.size.width;
        for (int y = 0; y < output_.size.height; ++y) {
            std::copy_n(&output_.pixels[static_cast<std::size_t>(y) * columns], columns,
                        host.row(y));
        }
    }

    [[nodiscard]] std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const override {
        const std::scoped_lock lock(posing_);
        return pick(*scene_, posed_.pose(), rays, [&](auto in_scene, auto hits) {
            Kernels<width>::cast(posed_.bvh(), frame_, in_scene.data(), in_scene.size(),
                                 hits.data());
        });
    }

private:
    void prepare(const FrameRequest& request, const std::stop_token& stop) {
        check_size(request.size);

        const std::scoped_lock lock(posing_);
        posed_.update(request.pose, stop);
        frame_ = make_frame_params(request, *scene_, posed_.pose(), posed_.view(), studio_arrays_);
    }

    std::uint64_t trace(const FrameParams& frame, ImageView target, const std::stop_token& stop) {
        const Blocks blocks(frame.size);
        const std::size_t sums_per_block =
            frame.traces_paths() ? block_side * block_side * sums_per_pixel : 0;
        sums_.resize(std::max(sums_.size(), sums_per_block * blocks.count()));
        blocks_.resize(blocks.count());
        pool_->share(blocks.count(), stop, [&](int i) {
            blocks_[i] = Kernels<width>::draw_block(posed_.bvh(), frame, blocks.corner(i), target,
                                                    sums_.data() + sums_per_block * i, stop);
        });
        std::uint64_t rays = 0;
        for (const DrawnBlock& block : blocks_) rays += block.rays;
        return rays;
    }

    std::shared_ptr<const Scene> scene_;
    /// Keeps these two from changing under `cast`.
    mutable std::mutex posing_;
    PosedScene<width> posed_;
    FrameParams frame_{};
    StudioArrays studio_arrays_;
    std::string processor_ = processor_name();
    std::optional<ThreadPool> pool_;
    Image output_;
    std::vector<DrawnBlock> blocks_;
    MlaaPass<width> mlaa_;
    BigArray<float> sums_;
    std::atomic<std::size_t> bytes_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(std::shared_ptr<const Scene> scene, const std::stop_token& stop,
                                    InstructionSet instructions) {
    switch (instructions) {
        case InstructionSet::avx512: return std::make_unique<CpuEngine<16>>(std::move(scene), stop);
        case InstructionSet::avx2: return std::make_unique<CpuEngine<8>>(std::move(scene), stop);
        default: return std::make_unique<CpuEngine<4>>(std::move(scene), stop);
    }
}

}  // namespace twinray::cpu
