#include "cpu/cpu_engine.hpp"

#include <algorithm>
#include <atomic>

#include "core/shading/pixels.hpp"
#include "cpu/kernels.hpp"
#include "cpu/thread_team.hpp"

namespace twinray::cpu {
namespace {

Target rows_for(Size size, Image& image) {
    if (image.size != size) image = Image(size);
    return image.target();
}

template <int width>
class CpuEngine final : public Engine {
public:
    CpuEngine(std::shared_ptr<const Scene> scene, const std::stop_token& stop)
        : scene_(std::move(scene)),
          view_(view_of(*scene_, [](const auto& array) { return array.data(); })),
          tree_(*scene_, stop) {}

    [[nodiscard]] EngineInfo describe() const override {
        return {"cpu", processor_, tree_.bytes() + buffer_bytes_};
    }

    FrameStats draw(const FrameRequest& request, Target target,
                    const std::stop_token& stop) override {
        const Pixel* sky = request.is_studio() ? environment_of(request)->texels.data() : nullptr;
        const Frame frame = make_frame(request, view_, sky);
        const int threads = request.threads > 0 ? request.threads : available_threads();
        if (!team_ || team_->size() != threads) team_.emplace(threads);
        if (target.pixels == nullptr) target = rows_for(frame.size, output_);

        const bool smooths = frame.mode == Mode::mlaa;
        const Target traced = smooths ? rows_for(frame.size, unsmoothed_) : target;
        const std::uint64_t rays = trace(frame, traced, stop);
        if (smooths) smooth(traced, frame.size, target, stop);
        buffer_bytes_ =
            4 * (output_.pixels.size() + unsmoothed_.pixels.size() + edges_.size() + sums_.size());
        return {.rays = rays};
    }

    void read(Target host) const override {
        const int columns = output_.size.width;
        for (int y = 0; y < output_.size.height; ++y) {
            std::copy_n(&output_.pixels[static_cast<std::size_t>(y) * columns], columns,
                        host.row(y));
        }
    }

    [[nodiscard]] std::vector<std::optional<ProbeHit>> cast(
        std::span<const Probe> rays) const override {
        const auto found = std::make_unique<bool[]>(rays.size());
        std::vector<ProbeHit> hits(rays.size());
        Kernels<width>::cast(tree_, rays.data(), rays.size(), found.get(), hits.data());
        std::vector<std::optional<ProbeHit>> results(rays.size());
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (found[i]) results[i] = hits[i];
        }
        return results;
    }

private:
    std::uint64_t trace(const Frame& frame, Target target, const std::stop_token& stop) {
        const Blocks blocks(frame.size);
        const std::size_t sums_per_block =
            frame.program == Program::studio_refined ? block_side * block_side * sums_per_pixel : 0;
        sums_.resize(std::max(sums_.size(), sums_per_block * blocks.count()));
        std::atomic<std::uint64_t> rays = 0;
        team_->share(blocks.count(), stop, [&](int i) {
            rays += Kernels<width>::draw_block(tree_, frame, blocks.corner(i), target,
                                               sums_.data() + sums_per_block * i);
        });
        return rays;
    }

    void smooth(Target source, Size size, Target target, const std::stop_token& stop) {
        constexpr int rows_per_piece = 8;
        edges_.resize(mlaa::Edges::words_for(size));
        const mlaa::Edges edges(size, edges_.data());
        const Blocks blocks(size);
        team_->share(blocks.down, stop, [&](int row) {
            for (int i = row * blocks.across; i < (row + 1) * blocks.across; ++i) {
                Kernels<width>::find_edges(source, size, blocks.corner(i), edges);
            }
        });
        team_->share((size.height + rows_per_piece - 1) / rows_per_piece, stop, [&](int piece) {
            const int first = piece * rows_per_piece;
            Kernels<width>::blend_rows(edges, source, first,
                                       std::min(first + rows_per_piece, size.height), target);
        });
    }

    std::shared_ptr<const Scene> scene_;
    SceneView view_;
    WideTree<width> tree_;
    std::string processor_ = processor_name();
    std::optional<ThreadTeam> team_;
    Image output_;
    Image unsmoothed_;
    std::vector<std::uint32_t> edges_;
    std::vector<float> sums_;
    std::atomic<std::size_t> buffer_bytes_ = 0;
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
