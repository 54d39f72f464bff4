// What the session says about itself.

#include <fmt/core.h>

#include "app/viewer/session/session.hpp"

namespace twinray::viewer {
namespace {

/// A frame that takes longer than this gets a running clock, to show that all is well.
constexpr Seconds slow_frame{1};

ModelFacts facts_of(const Model& model, const Stage& stage) {
    const Scene& scene = *model.scene;
    ModelFacts facts{.name = model.name,
                     .triangles = scene.faces.size(),
                     .dropped_triangles = model.dropped_triangles,
                     .vertices = scene.positions.size(),
                     .materials = scene.materials.size(),
                     .textures = scene.textures.size(),
                     .size = model.size,
                     .host_bytes = scene.bytes()};
    for (const Seat seat : all_seats) {
        if (!stage.engine(seat)) continue;
        const EngineInfo held = stage.engine(seat)->describe();
        facts.host_bytes += held.host_bytes;
        facts.device_bytes += held.device_bytes;
    }
    return facts;
}

std::optional<Activity> activity_of(const Lane& lane, Time now) {
    const int samples = lane.refinement().done();
    if (lane.refinement().converged())
        return Activity{fmt::format("{} samples · at rest", samples)};
    if (lane.refining()) {
        return Activity{fmt::format("Refining · {} of {} samples", samples, converged_samples),
                        static_cast<float>(samples) / converged_samples};
    }
    if (lane.waited(now) < slow_frame) return std::nullopt;
    return Activity{fmt::format("Tracing a frame · {:.1f} s", lane.waited(now).count())};
}

}  // namespace

Readout Session::readout() const {
    Readout readout;
    for (const Control& control : controls()) {
        for (const Key& key : control.keys) {
            if (is_on(key.command.action)) readout.on.insert(key.command.action);
        }
    }
    readout.view = view();
    readout.traced_size = readout.view.size;
    readout.notices = notices_.shown();
    readout.results = results_;
    readout.remarks = remarks();
    readout.work = timed_run_ ? timed_run_->progress() : stage_.loading();
    if (const auto& shown = stage_.shown()) {
        readout.model = facts_of(shown->model, stage_);
        if (!timed_run_) describe_engines(readout);
    } else if (!readout.work) {
        readout.notices.push_back({Severity::news, "Drop a model on this window to open it"});
    }
    return readout;
}

void Session::describe_engines(Readout& readout) const {
    const PerSeat<int> threads{{request_.threads, 0, 1}};
    for (const Seat seat : seats()) {
        Side& side = readout.sides.emplace_back(Side{seat, "", threads[seat], std::nullopt});
        if (const auto& engine = stage_.engine(seat)) {
            side.device = engine->describe().device;
            side.figures = track_.lane(seat).meter().figures();
        } else if (stage_.problem(seat).empty()) {
            readout.engine_activity = Activity{"Building the tree"};
        }
    }
    for (const Seat seat : all_seats) readout.history[seat] = track_.lane(seat).meter().history();
    if (readout.sides.size() > 1 || readout.engine_activity) return;

    const Lane& lane = track_.lane(engine_);
    readout.engine_activity = activity_of(lane, now_);
    readout.still = lane.refining() || lane.refinement().converged();
    if (settings_.target_fps && lane.picture() != nullptr) {
        readout.traced_size = lane.picture()->size();
        readout.scale = static_cast<float>(readout.traced_size.height) /
                        static_cast<float>(readout.view.size.height);
    }
}

std::vector<std::string> Session::remarks() const {
    std::vector<std::string> lines;
    if (const std::string problem = stage_.problem(Seat::cuda); !problem.empty()) {
        lines.push_back("No CUDA: " + problem);
    }
    if (const std::string problem = stage_.problem(Seat::cpu); !problem.empty()) {
        lines.push_back("No CPU engine: " + problem);
    }
    if (track_.lane(seats().back()).copies())
        lines.emplace_back("No OpenGL interop: frames are copied");
    if (flight_deck_.recording()) {
        lines.push_back(
            fmt::format("Recording the flight · {:.0f} s", flight_deck_.recorded().count()));
    }
    if (flight_deck_.replaying()) lines.emplace_back("Replaying a flight");
    return lines;
}

std::string Session::title() const {
    if (!stage_.shown()) return "Twinray";
    std::string_view engine = is_on(Action::toggle_race) ? "race" : name_of(kind_of(engine_));
    if (timed_run_) engine = "timed run";
    return fmt::format("{} - {} - mode {}", stage_.shown()->model.name, engine,
                       static_cast<int>(request_.mode));
}

}  // namespace twinray::viewer
