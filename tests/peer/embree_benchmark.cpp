// Draws the standard run with the CPU engine and with Embree, frame about, and prints the ratios.

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>
#include "core/import/model.hpp"
#include "core/shading/frame_arrays.hpp"
#include "cpu/blocks.hpp"
#include "cpu/cpu_engine.hpp"
#include "cpu/thread_pool.hpp"
#include "tests/peer/embree_peer.hpp"

namespace twinray::peer {
namespace {

/// Embree is not watertight and breaks ties between coplanar triangles in its own way, so it is
/// held to the standard run's tolerance for a reference picture.
constexpr int reference_levels = 4;
constexpr double reference_share = 0.005;

struct Options {
    std::vector<std::string> models;
    std::vector<float> distances{2, 1.1F};
    int frames = standard_frames;
    int threads = cpu::available_threads();
    int builds = 3;
    std::array<int, 2> size{1920, 1080};
    int mode = 9;
    /// For a flight that turns about the target, in place of the distances.
    std::vector<double> eye;
    std::vector<double> target{0, 0, 0};
    bool animation = false;
};

template <class Work>
double milliseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

class Comparison {
public:
    Comparison(const Options& options, const std::string& source)
        : options_(options),
          size_{options.size[0], options.size[1]},
          model_(load_model(source, {.animated = options.animation})),
          pool_(options.threads) {
        double ours = HUGE_VAL;
        double theirs = HUGE_VAL;
        for (int i = 0; i < options.builds; ++i) {
            engine_.reset();
            ours = std::min(ours, milliseconds([&] { engine_ = cpu::make_engine(model_.scene); }));
            embree_.emplace(*model_.scene, instructions_);
            theirs = std::min(theirs, milliseconds([&] { embree_->update({}); }));
        }
        fmt::print("{}: {} triangles, built in {:.1f} ms, by Embree in {:.1f} ms ({:.2f}x)\n",
                   model_.name, model_.scene->triangles, ours, theirs, theirs / ours);
    }

    struct Result {
        double ratio;
        bool agrees;
    };

    Result run(float distance) {
        const SetUp set_up = fastest_set_up(distance);
        Image ours(size_);
        Image theirs(size_);
        double our_ms = 0;
        double their_ms = 0;
        for (int i = 0; i < options_.frames; ++i) {
            const FrameRequest request = request_for(i, options_.frames, distance);
            our_ms += milliseconds([&] { engine_->draw(request, ours.target(), {}); });
            their_ms += milliseconds([&] { draw_with_embree(request, set_up, theirs); });
        }
        const double different =
            static_cast<double>(count_different_pixels(ours, theirs, reference_levels)) /
            static_cast<double>(size_.area());
        fmt::print(
            "  distance {:<3}  ours {:7.2f} ms  Embree {:7.2f} ms (packets {})  {:.2f}x  {:.3f}% "
            "differ{}\n",
            distance, our_ms / options_.frames, their_ms / options_.frames, set_up.name,
            their_ms / our_ms, 100 * different,
            options_.mode == 9 ? fmt::format("  MLAA {:+.0f}%", 100 * mlaa_share(distance)) : "");
        return {their_ms / our_ms, different <= reference_share};
    }

private:
    [[nodiscard]] FrameRequest request_for(int frame, int frames, float distance) const {
        FrameRequest request{.camera = standard_camera(frame, frames, distance),
                             .size = size_,
                             .mode = static_cast<Mode>(options_.mode),
                             .threads = options_.threads};
        const double share = static_cast<double>(frame) / frames;
        if (!options_.eye.empty()) {
            const glm::dvec3 target = glm::make_vec3(options_.target.data());
            request.camera = {
                target + glm::angleAxis(glm::radians(360 * share), glm::dvec3(0, 1, 0)) *
                             (glm::make_vec3(options_.eye.data()) - target),
                target};
        }
        if (model_.scene->animated)
            request.pose = {.clip = 0, .seconds = share * model_.scene->clips[0].seconds()};
        return request;
    }

    void draw_with_embree(const FrameRequest& request, const SetUp& set_up, Image& image) {
        pool_.run([&] { embree_->update(request.pose); });
        const FrameParams frame = make_frame_params(request, *model_.scene, embree_->pose(),
                                                    embree_->shading_view(), no_studio_);
        const cpu::Blocks blocks(request.size);
        const auto draw = is_wide() ? draw_block<16> : draw_block<8>;
        pool_.share(blocks.count(), {}, [&](int i) {
            draw(embree_->view(), set_up, frame, blocks.corner(i), image.target());
        });
    }

    /// What mode 0 adds to mode 9. The modes take turns to go first, so that drift cancels out.
    double mlaa_share(float distance) {
        Image image(size_);
        std::array<double, 2> times{};
        for (int i = 0; i < 2 * options_.frames; ++i) {
            const int smoothed = (i + i / 2) % 2;
            FrameRequest request = request_for(i / 2, options_.frames, distance);
            request.mode = smoothed != 0 ? Mode::mlaa : Mode::plain;
            times[smoothed] += milliseconds([&] { engine_->draw(request, image.target(), {}); });
        }
        return times[1] / times[0] - 1;
    }

    /// Tries each way on a few frames of the orbit, which also warms both sides up.
    SetUp fastest_set_up(float distance) {
        const int trials = std::max(1, options_.frames / 10);
        Image image(size_);
        std::array<double, set_ups.size()> times{};
        for (int i = 0; i < trials; ++i) {
            const FrameRequest request = request_for(i, trials, distance);
            engine_->draw(request, image.target(), {});
            embree_->update(request.pose);
            for (std::size_t s = 0; s < set_ups.size(); ++s) {
                times[s] +=
                    set_ups[s].coherent_packet > 8 && !is_wide()
                        ? HUGE_VAL
                        : milliseconds([&] { draw_with_embree(request, set_ups[s], image); });
            }
        }
        return set_ups[std::min_element(times.begin(), times.end()) - times.begin()];
    }

    [[nodiscard]] bool is_wide() const { return instructions_ == cpu::InstructionSet::avx512; }

    const Options& options_;
    Size size_;
    cpu::InstructionSet instructions_ = cpu::chosen_instruction_set();
    Model model_;
    cpu::ThreadPool pool_;
    FrameArrays no_studio_;
    std::unique_ptr<Engine> engine_;
    std::optional<EmbreeScene> embree_;
};

bool compare(const Options& options) {
    if (cpu::chosen_instruction_set() == cpu::InstructionSet::baseline) {
        throw std::runtime_error("the comparison needs AVX2 or AVX-512");
    }
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, options.threads);
    fmt::print("{}, {}, {} threads, Embree {}\n", cpu::processor_name(),
               name_of(cpu::chosen_instruction_set()), options.threads, RTC_VERSION_STRING);
    double log_sum = 0;
    bool agree = true;
    for (const std::string& source : options.models) {
        Comparison comparison(options, source);
        for (const float distance : options.distances) {
            const auto result = comparison.run(distance);
            log_sum += std::log(result.ratio);
            agree = agree && result.agrees;
        }
    }
    const auto cases = static_cast<double>(options.models.size() * options.distances.size());
    fmt::print("Geometric mean {:.2f}x; the pictures {}\n", std::exp(log_sum / cases),
               agree ? "agree" : "DO NOT AGREE");
    return agree;
}

}  // namespace
}  // namespace twinray::peer

int main(int argc, char** argv) try {
    twinray::peer::Options options;
    CLI::App app("Times the CPU engine beside Embree on the standard run");
    app.add_option("models", options.models)->required();
    app.add_option("--distance", options.distances)->delimiter(',');
    app.add_option("--mode", options.mode)->check(CLI::IsMember({7, 9}));
    app.add_option("--size", options.size)->delimiter('x');
    app.add_option("--eye", options.eye)->delimiter(',')->expected(3);
    app.add_option("--target", options.target)->delimiter(',')->expected(3);
    app.add_flag("--animation", options.animation, "Plays each model's first clip");
    app.add_option("--frames", options.frames)->check(CLI::PositiveNumber);
    app.add_option("--threads", options.threads)->check(CLI::PositiveNumber);
    app.add_option("--builds", options.builds, "The best of this many is shown")
        ->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);
    if (!options.eye.empty()) options.distances = {0};
    return twinray::peer::compare(options) ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
