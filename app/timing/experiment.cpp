#include "app/timing/experiment.hpp"

#include <resolv.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "app/errors.hpp"
#include "app/output/png.hpp"
#include "app/stopwatch.hpp"
#include "app/timing/measure.hpp"
#include "app/timing/provenance.hpp"
#include "app/timing/resources.hpp"
#include "core/builtin/builtin.hpp"
#include "core/cancel.hpp"
#include "cpu/processor.hpp"
#include "gpu/cuda_engine.hpp"

namespace twinray {
namespace {

/// How many frames, spread over the flight, are compared between runs.
constexpr int checked_frames = 3;
constexpr Size portrait_size{640, 400};

/// The thread counts that the plan runs an engine with; 0 stands for a GPU.
std::vector<int> thread_counts(const Plan& plan, EngineKind kind) {
    return kind == EngineKind::cpu ? plan.threads : std::vector<int>{0};
}

/// Draws a tiny frame, so that thread pools and the CUDA context exist. Returns what they hold.
std::size_t start_runtime(EngineKind kind) {
    const MemoryMeter meter;
    try {
        const auto scene = std::make_shared<Scene>(*make_builtin(fractal_name(min_fractal_level)));
        make_engine(kind, scene)->draw({.camera = {}, .size = {16, 16}}, {}, {});
    } catch (const gpu::Error&) {
        return 0;  // The runs will meet the same error, and record it.
    }
    return meter.peak_growth();
}

/// A run on one thread builds its tree on one thread. A GPU's tree is built on all.
std::unique_ptr<Engine> build_engine(EngineKind kind, const LoadedModel& model, int threads,
                                     const std::stop_token& stop) {
    tbb::task_arena arena(threads > 0 ? threads : cpu::available_threads());
    return arena.execute([&] { return make_engine(kind, model.scene, stop); });
}

/// Compares some frames with the baseline's, or makes them the baseline if there is none yet.
std::optional<PictureCheck> check_pictures(Engine& engine, const FrameRequest& request,
                                           const Flight& flight, std::vector<Image>& baseline,
                                           const std::stop_token& stop) {
    const int frames = std::min(checked_frames, flight.frames);
    std::vector<Image> pictures;
    pictures.reserve(frames);
    for (int i = 0; i < frames; ++i) {
        pictures.push_back(
            draw_image(engine, flight.at(i * flight.frames / frames, request), stop));
    }
    if (baseline.empty()) {
        baseline = std::move(pictures);
        return std::nullopt;
    }
    std::size_t most = 0;
    for (int i = 0; i < frames; ++i) {
        most = std::max(most, count_different_pixels(pictures[i], baseline[i]));
    }
    return PictureCheck{frames, most};
}

/// The whole model in the runs' look, as a PNG in base 64.
std::string portrait(Engine& engine, const Scene& scene, FrameRequest request,
                     const std::stop_token& stop) {
    request.size = portrait_size;
    request.mode = Mode::supersampled;
    request.threads = 0;
    request.camera = standard_camera(1, 12, fitting_distance(scene.outline, portrait_size));
    const std::string png = encode_png(draw_image(engine, request, stop));
    std::string text(2 * png.size(), '\0');
    text.resize(b64_ntop(reinterpret_cast<const unsigned char*>(png.data()), png.size(),
                         text.data(), text.size()));
    return text;
}

}  // namespace

std::size_t Plan::runs_per_model() const {
    std::size_t contenders = 0;
    for (const EngineKind kind : engines) contenders += thread_counts(*this, kind).size();
    return contenders * modes.size() * sizes.size() * repeats;
}

Experiment::Experiment(Plan plan, ExperimentHooks hooks)
    : plan_(std::move(plan)),
      hooks_(std::move(hooks)),
      results_(describe_experiment(plan_, hooks_.display != nullptr)) {
    for (const EngineKind kind : plan_.engines) {
        idle_bytes_[kind] = program_bytes() + start_runtime(kind);
    }
}

void Experiment::run(const LoadedModel& model) {
    runs_done_ = 0;
    FrameRequest request = plan_.request;
    request.samples = {};
    for (const Size size : plan_.sizes) {
        for (const Mode mode : plan_.modes) {
            request.size = size;
            request.mode = mode;
            compare_contenders(model, request);
        }
    }
}

void Experiment::skip(const std::string& source, const std::string& error) {
    results_.failures.push_back({{source, "", 0, {}, 0}, error});
    checkpoint();
}

void Experiment::checkpoint() const {
    if (!hooks_.checkpoint) return;
    Results so_far = results_;
    so_far.interrupted = true;
    hooks_.checkpoint(so_far);
}

void Experiment::compare_contenders(const LoadedModel& model, const FrameRequest& request) {
    std::vector<Image> baseline;
    FrameRequest contender = request;
    // Repeats take turns, so that a drifting clock speed affects all contenders alike.
    for (int repeat = 0; repeat < plan_.repeats; ++repeat) {
        for (const EngineKind kind : plan_.engines) {
            for (const int threads : thread_counts(plan_, kind)) {
                contender.threads = threads;
                run_once(model, kind, contender, baseline);
                ++runs_done_;
                checkpoint();
            }
        }
    }
}

void Experiment::run_once(const LoadedModel& model, EngineKind kind, const FrameRequest& request,
                          std::vector<Image>& baseline) {
    Run run{.configuration = {model.source, std::string(name_of(kind)),
                              static_cast<int>(request.mode), request.size, request.threads},
            .triangles = model.scene->faces.size(),
            .load_seconds = model.load_seconds};
    const auto report_progress = [&](int frames_done) {
        if (!hooks_.progress) return;
        const double share = static_cast<double>(frames_done) / plan_.flight.frames;
        hooks_.progress(run.configuration, (runs_done_ + share) / plan_.runs_per_model());
    };
    try {
        report_progress(0);
        if (hooks_.display != nullptr) hooks_.display->begin(kind, run.configuration);
        const MemoryMeter meter;
        const Stopwatch build;
        const auto engine = build_engine(kind, model, request.threads, hooks_.stop);
        run.build_seconds = build.seconds();
        measure_frames(*engine, request, plan_.flight, hooks_.display, report_progress, hooks_.stop,
                       run);
        const EngineInfo held = engine->describe();
        const std::size_t engine_bytes = std::max(meter.peak_growth(), held.host_bytes);
        run.peak_memory_bytes =
            idle_bytes_.at(kind) +
            std::max(model.load_peak_bytes, model.scene->bytes() + engine_bytes);
        run.peak_device_memory_bytes = held.device_bytes;

        run.check = check_pictures(*engine, request, plan_.flight, baseline, hooks_.stop);
        if (!results_.pictures.contains(model.source)) {
            results_.pictures[model.source] = portrait(*engine, *model.scene, request, hooks_.stop);
        }
        results_.runs.push_back(run);
    } catch (const Cancelled&) {
        results_.interrupted = true;
        throw;
    } catch (const std::exception& error) {
        results_.failures.push_back({run.configuration, message_of(error)});
    }
}

}  // namespace twinray
