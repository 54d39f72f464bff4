#include "app/timing/experiment.hpp"

#include <glib.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "app/engines/history.hpp"
#include "app/engines/selector.hpp"
#include "app/output/png.hpp"
#include "app/output/terminal.hpp"
#include "app/support/clock.hpp"
#include "app/support/errors.hpp"
#include "app/timing/picture_sample.hpp"
#include "app/timing/provenance.hpp"
#include "core/builtin/builtin.hpp"
#include "core/cancel.hpp"
#include "core/scene/pose.hpp"
#include "cpu/processor.hpp"
#include "os/usage.hpp"

namespace twinray {
namespace {

/// How many frames, spread over the flight, are compared between runs.
constexpr int checked_frames = 3;
/// How many frames are drawn before each of those where there is history, to compare that too.
constexpr int checked_history = 3;
constexpr Size portrait_size{640, 400};
constexpr int portrait_samples = 8;

/// Draws a tiny frame, so that thread pools and device contexts exist. Returns what they hold.
std::size_t start_runtime(const EngineType& type) {
    const os::MemoryMeter meter;
    try {
        const auto scene = load_model(fractal_name(min_fractal_level)).scene;
        type.make(scene, {})->draw({.camera = {}, .size = {16, 16}}, {}, {});
    } catch (const DeviceError&) {
        return 0;  // The runs will meet the same error, and record it.
    }
    return meter.peak_growth();
}

/// A run on one thread builds its tree on one thread. A GPU's tree is built on all.
std::unique_ptr<Engine> build_engine(const Contender& contender, const LoadedModel& model,
                                     const std::stop_token& stop) {
    tbb::task_arena arena(contender.threads > 0 ? contender.threads : cpu::available_threads());
    return arena.execute([&] { return contender.make(model.scene, stop); });
}

Configuration configuration_of(const LoadedModel& model, const Contender& contender,
                               const FrameRequest& request) {
    return {model.source,
            std::string(contender.type->name),
            static_cast<int>(request.mode),
            request.size,
            contender.threads,
            std::string(contender.instructions ? cpu::name_of(*contender.instructions) : "")};
}

std::vector<Image> draw_checked_frames(Engine& engine, const FrameRequest& request,
                                       const Flight& flight, const std::stop_token& stop) {
    const int frames = std::min(checked_frames, flight.frames);
    std::vector<Image> pictures;
    pictures.reserve(frames);
    for (int i = 0; i < frames; ++i) {
        const int frame = i * flight.frames / frames;
        for (int before = keeps_history(request) ? checked_history : 0; before > 0; --before) {
            engine.draw(flight.at(frame - before, request), {}, stop);
        }
        pictures.push_back(draw_image(engine, flight.at(frame, request), stop));
    }
    return pictures;
}

/// Compares the pictures with the baseline's, or makes them the baseline if there is none yet.
std::optional<PictureCheck> check_pictures(std::vector<Image> pictures, const FrameRequest& request,
                                           std::vector<Image>& baseline) {
    if (baseline.empty()) {
        baseline = std::move(pictures);
        return std::nullopt;
    }
    const int levels = keeps_history(request) ? realistic_agreement_levels : agreement_levels;
    std::size_t most = 0;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        most = std::max(most, count_different_pixels(pictures[i], baseline[i], levels));
    }
    return PictureCheck{static_cast<int>(pictures.size()), most};
}

/// The whole model in the runs' look, as a PNG in base 64.
std::string portrait(Engine& engine, const Scene& scene, FrameRequest request,
                     const std::stop_token& stop) {
    request.size = portrait_size;
    request.mode = Mode::supersampled;
    request.threads = 0;
    if (keeps_history(request)) request.samples = {0, portrait_samples};
    const SweptProfile profile = profile_of(scene, request.pose);
    const Flight turn{.frames = 12,
                      .distance = fitting_distance(profile, portrait_size),
                      .centre = profile.centre};
    const std::string png = encode_png(draw_image(engine, turn.at(1, request), stop));
    g_autofree char* text =
        g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size());
    return text;
}

}  // namespace

std::vector<Contender> every_contender(const std::vector<const EngineType*>& engines,
                                       const std::vector<int>& threads,
                                       const std::vector<cpu::InstructionSet>& instruction_sets) {
    std::vector<std::optional<cpu::InstructionSet>> sets(instruction_sets.begin(),
                                                         instruction_sets.end());
    if (sets.empty()) sets.emplace_back();
    std::vector<Contender> all;
    for (const EngineType* type : engines) {
        if (!type->on_host()) {
            all.push_back({type});
            continue;
        }
        for (const auto set : sets) {
            for (const int count : threads) all.push_back({type, count, set});
        }
    }
    return all;
}

std::vector<const EngineType*> Plan::engines() const {
    std::vector<const EngineType*> types;
    for (const Contender& contender : contenders) {
        if (std::ranges::count(types, contender.type) == 0) types.push_back(contender.type);
    }
    return types;
}

std::size_t Plan::runs_per_model() const {
    return contenders.size() * modes.size() * sizes.size() * repeats;
}

Experiment::Experiment(Plan plan, ExperimentHooks hooks)
    : plan_(std::move(plan)),
      hooks_(std::move(hooks)),
      results_(describe_experiment(plan_, hooks_.display != nullptr)) {
    for (const EngineType* type : plan_.engines()) {
        runtime_bytes_[type] = start_runtime(*type);
    }
}

FrameRequest Experiment::prepare_for(const Scene& scene) {
    FrameRequest request = plan_.request;
    request.samples = {};
    request.pose = plan_.view.pose.pose_in(scene);
    request.light = plan_.view.light_in(scene).value_or(standard_light);
    flight_ = plan_.flight;
    if (flight_.path) flight_.path->bind(scene);
    flight_.start = plan_.view.camera_in(scene);
    if (request.pose.clip >= 0 && !plan_.view.pose.seconds) {
        flight_.clip_seconds = scene.clips[request.pose.clip].seconds();
        flight_.clip_seconds_per_frame = flight_.clip_seconds / flight_.frames;
    }
    return request;
}

void Experiment::run(const LoadedModel& model) {
    runs_done_ = 0;
    FrameRequest request;
    try {
        request = prepare_for(*model.scene);
    } catch (const std::exception& error) {
        return skip(model.source, model.source + ": " + message_of(error));
    }
    for (const Size size : plan_.sizes) {
        for (const Mode mode : plan_.modes) {
            request.size = size;
            request.mode = mode;
            compare_contenders(model, request);
        }
    }
}

std::optional<LoadedModel> Experiment::load(const std::string& source,
                                            const std::function<Model()>& open) {
    try {
        const os::MemoryMeter meter;
        const Stopwatch watch;
        const Model model = open();
        return LoadedModel{source, model.scene, watch.seconds(), meter.peak_growth()};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        skip(source, message_of(error));
        return std::nullopt;
    }
}

void Experiment::skip(const std::string& source, const std::string& error) {
    results_.failures.push_back({{source, "", 0, {}, 0}, error});
    checkpoint();
}

void Experiment::checkpoint() const {
    if (hooks_.checkpoint) hooks_.checkpoint(results_);
}

void Experiment::compare_contenders(const LoadedModel& model, const FrameRequest& request) {
    std::vector<Image> baseline;
    // Repeats take turns, so that a drifting clock speed affects all contenders alike.
    for (int repeat = 0; repeat < plan_.repeats; ++repeat) {
        for (const Contender& contender : plan_.contenders) {
            attempt_run(model, contender, request, baseline);
            ++runs_done_;
            checkpoint();
        }
    }
}

void Experiment::attempt_run(const LoadedModel& model, const Contender& contender,
                             const FrameRequest& request, std::vector<Image>& baseline) {
    const EngineType& type = *contender.type;
    Contender running = contender;
    const auto measure = [&](const EngineType& used) {
        if (&used != &type) running = {&used, used.on_host() ? request.threads : 0};
        return measure_run(model, running, request, baseline);
    };
    const auto on_failure = [](auto&, auto&, const std::string& line) { tell(line); };
    try {
        results_.runs.push_back(plan_.falls_back
                                    ? EngineSelector(&type).with_fallback(measure, on_failure)
                                    : measure(type));
    } catch (const Cancelled&) {
        results_.interrupted = true;
        throw;
    } catch (const std::exception& error) {
        results_.failures.push_back({configuration_of(model, running, request), message_of(error)});
    }
}

Run Experiment::measure_run(const LoadedModel& model, const Contender& contender,
                            FrameRequest request, std::vector<Image>& baseline) {
    const EngineType& type = *contender.type;
    request.threads = contender.threads;
    Run run{.configuration = configuration_of(model, contender, request),
            .triangles = model.scene->triangles,
            .load_seconds = model.load_seconds};
    const auto report_progress = [&](int frames_done) {
        if (!hooks_.progress) return;
        const double share = static_cast<double>(frames_done) / plan_.flight.frames;
        hooks_.progress(run.configuration, (runs_done_ + share) / plan_.runs_per_model());
    };
    report_progress(0);
    if (hooks_.display != nullptr) hooks_.display->begin(type, run.configuration);
    const os::MemoryMeter meter;
    const Stopwatch build;
    const auto engine = build_engine(contender, model, hooks_.stop);
    if (engine->describe().has_quick_tree) run.quick_build_seconds = build.seconds();
    engine->finish_tree(hooks_.stop);
    run.build_seconds = build.seconds();
    measure_frames(*engine, request, flight_, hooks_.display, report_progress, hooks_.stop, run);

    const EngineInfo held = engine->describe();
    const std::size_t engine_bytes = std::max(meter.peak_growth(), held.host_bytes);
    run.peak_memory_bytes = os::program_bytes() + runtime_bytes_[&type] +
                            std::max(model.load_peak_bytes, model.scene->bytes() + engine_bytes);
    run.peak_device_memory_bytes = held.device_bytes;
    std::vector<Image> pictures = draw_checked_frames(*engine, request, flight_, hooks_.stop);
    std::string& picture = results_.pictures[printable(model.source)];
    if (picture.empty()) picture = portrait(*engine, *model.scene, request, hooks_.stop);
    run.repeat = ++repeats_[run.configuration];
    if (run.repeat == 1) run.picture_sample = sample_pictures(pictures);
    run.check = check_pictures(std::move(pictures), request, baseline);
    return run;
}

}  // namespace twinray
