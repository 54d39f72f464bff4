#include "cpu/cpu_engine.hpp"

#include <algorithm>
#include <atomic>

#include <functional>
#include <mutex>
#include "core/film/exposure.hpp"
#include "core/film/film.hpp"
#include "core/film/overpainter.hpp"
#include "core/shading/frame_arrays.hpp"
#include "core/shading/picking.hpp"
#include "core/shading/pixels.hpp"
#include "cpu/cpu_inspector.hpp"
#include "cpu/film_device.hpp"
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
        size_pool(request);
        film_device_.use(*pool_, stop);
        film_.put_aside();
        develops_on_read_ = false;
        const float exposure =
            meter_.exposure_for(request, std::bind_front(&CpuEngine::meter, this, stop));
        pool_->run([&] { prepare(request, stop); });
        FrameParams frame = frame_;
        frame.studio.exposure = exposure;
        const bool keeps_pixels = target.pixels == nullptr;
        if (keeps_pixels) {
            if (output_.size != frame.size) output_ = Image(frame.size);
            target = output_.target();
        }
        overpainter_.prepare(
            frame, [&](const FrameParams& mask, ImageView to) { trace(mask, to, {}, stop); });
        const bool has_film = frame.traces_paths();
        const std::uint64_t rays =
            trace(frame, target, has_film ? film_.open(request, frame) : SampleMeans(), stop);
        if (has_film) film_.close(posed_.pose());
        develops_on_read_ = has_film && keeps_pixels && !frame.is_live;
        if (!develops_on_read_) finish(target, stop);
        bytes_ =
            posed_.bytes() + total_bytes(output_.pixels) + film_device_.bytes() + mlaa_.bytes();
        return {.rays = rays};
    }

    void read(ImageView host) const override {
        film_device_.use(*pool_, {});
        if (develops_on_read_) finish(output_.target(), {});
        develops_on_read_ = false;
        const int columns = output_.size.width;
        for (int y = 0; y < output_.size.height; ++y) {
            std::copy_n(&output_.pixels[static_cast<std::size_t>(y) * columns], columns,
                        host.row(y));
        }
    }

    void read_linear(std::span<glm::vec4> host) const override {
        film_device_.use(*pool_, {});
        film_.develop(host);
    }

    [[nodiscard]] std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const override {
        const std::scoped_lock lock(posing_);
        return pick(*scene_, posed_.pose(), frame_.section, rays, [&](auto in_scene, auto hits) {
            Kernels<width>::cast(posed_.bvh(), frame_, in_scene.data(), in_scene.size(),
                                 hits.data());
        });
    }

    std::unique_ptr<Inspector> inspect(const FrameRequest& request,
                                       const std::stop_token& stop) override {
        size_pool(request);
        pool_->run([&] { prepare(request, stop); });
        return make_inspector(*scene_, posed_, request, frame_, *pool_);
    }

private:
    void size_pool(const FrameRequest& request) {
        const int threads = request.threads > 0 ? request.threads : available_threads();
        if (!pool_ || pool_->size() != threads) pool_.emplace(threads);
    }

    void prepare(const FrameRequest& request, const std::stop_token& stop) {
        check_size(request.size);

        const std::scoped_lock lock(posing_);
        posed_.update(request.pose, stop);
        frame_ = make_frame_params(request, *scene_, posed_.pose(), posed_.view(), frame_arrays_);
    }

    /// An `ExposureMeter::Trace`.
    std::vector<glm::vec4> meter(const std::stop_token& stop, const FrameRequest& request,
                                 bool panoramic) {
        pool_->run([&] { prepare(request, stop); });
        FrameParams frame = frame_;
        frame.panoramic = panoramic;
        meter_device_.use(*pool_, stop);
        Film film(*scene_, meter_device_);
        trace(frame, {}, film.open(request, frame), stop);
        film.close(posed_.pose());
        std::vector<glm::vec4> light(frame.size.area());
        film.develop(light);
        return light;
    }

    /// What follows the tracing of a frame.
    void finish(ImageView target, const std::stop_token& stop) const {
        if (frame_.traces_paths()) film_.develop(target);
        if (frame_.mode == Mode::mlaa) mlaa_.smooth(target, frame_.size, blocks_, *pool_, stop);
        overpainter_.paint(target);
    }

    std::uint64_t trace(const FrameParams& frame, ImageView target, const SampleMeans& film,
                        const std::stop_token& stop) {
        const Blocks blocks(frame.size);
        blocks_.resize(blocks.count());
        pool_->share(blocks.count(), stop, [&](int i) {
            blocks_[i] = Kernels<width>::draw_block(posed_.bvh(), frame, blocks.corner(i), target,
                                                    film, nullptr, stop);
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
    FrameArrays frame_arrays_;
    std::string processor_ = processor_name();
    std::vector<DrawnBlock> blocks_;
    ExposureMeter meter_{*scene_};
    HostFilmDevice<width> meter_device_;

    // Reading finishes a refined picture.
    mutable bool develops_on_read_ = false;
    mutable std::optional<ThreadPool> pool_{1};
    mutable HostFilmDevice<width> film_device_;
    mutable Film film_{*scene_, film_device_};
    mutable MlaaPass<width> mlaa_;
    mutable Overpainter overpainter_{film_device_};
    mutable Image output_;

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
