#include "app/viewer/overlay/overlay_state.hpp"

#include <fmt/core.h>

#include "app/output/terminal.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

/// A frame that takes longer than this gets a running clock, to show that all is well.
constexpr Seconds slow_frame{1};

std::optional<Activity> activity_of(const Viewport& viewport, Time now) {
    const Refinement& refinement = viewport.refinement();
    if (refinement.complete())
        return Activity{fmt::format("{} samples · at rest", refinement.done())};
    if (viewport.refining()) {
        return Activity{
            fmt::format("Refining · {} of {} samples", refinement.done(), converged_samples),
            refinement.share_done()};
    }
    if (viewport.waited(now) < slow_frame) return std::nullopt;
    return Activity{fmt::format("Tracing a frame · {:.1f} s", viewport.waited(now).count())};
}

/// Racers are told apart by what differs between them.
History history_of(const Viewer& viewer, std::size_t index) {
    const SplitView& viewports = viewer.viewports;
    const Viewport& viewport = viewports.at(index);
    History history{std::string(viewport.type().label), viewport.meter().history()};
    if (!viewports.racing()) return history;
    const std::vector<std::size_t> racers = viewports.active();
    if (std::ranges::count(racers, index) == 0) return {};
    const auto [left, right] = viewports.sides();
    if (left.kind() != right.kind()) {
        if (left.type == right.type) history.label = kind_label(viewport.kind());
    } else {
        history.label = index == racers.front() ? "Left" : "Right";
    }
    return history;
}

void describe_engines(const Viewer& viewer, OverlayState& state) {
    const SplitView& viewports = viewer.viewports;
    for (const std::size_t i : viewports.active()) {
        const Viewport& viewport = viewports.at(i);
        Side& side = state.sides.emplace_back(Side{
            i, viewport.type().label, "",
            side_label(viewports.contender_at(i, viewer.request.threads), viewports.racing())});
        if (viewport.building()) state.engine_activity = Activity{"Building the tree"};
        if (!viewport.engine()) continue;
        side.device = viewport.engine()->describe().device;
        side.figures = viewport.meter().figures();
    }
    for (std::size_t i = 0; i < viewports.count(); ++i) {
        const Viewport& viewport = viewports.at(i);
        state.history.push_back(history_of(viewer, i));
        const EngineInfo held = viewport.engine() ? viewport.engine()->describe() : EngineInfo();
        state.host_bytes += held.host_bytes;
        state.device_bytes += held.device_bytes;
    }
    if (viewports.racing() || state.engine_activity) return;
    const Viewport& viewport = viewports.at(viewports.active().front());
    state.engine_activity = activity_of(viewport, viewer.now());
    state.still = viewport.refining() || viewport.refinement().complete();
    if (viewer.settings.target_fps && viewport.picture() != nullptr) {
        state.traced_size = viewport.picture()->size();
        state.scale = static_cast<float>(state.traced_size.height) / state.view.size.height;
    }
}

void describe_tools(const Viewer& viewer, OverlayState& state) {
    state.list = viewer.list.get();
    if (!viewer.models.shown()) return;
    state.panes = viewer.viewports.pane_views();
    state.wipe = viewer.viewports.wipe;
    state.lenses = viewer.lenses();
    state.tool = viewer.tools.display();
    if (viewer.list) state.list_widgets = viewer.list->widgets(viewer);
    for (std::size_t i = 0; viewer.switches.panel && i < group_names.size(); ++i) {
        state.settings_widgets[static_cast<Group>(i)] = widgets_of(viewer, static_cast<Group>(i));
    }
}

std::vector<std::string> remarks_on(const Viewer& viewer) {
    std::vector<std::string> lines;
    if (viewer.viewports.at(viewer.viewports.active().back()).copies()) {
        lines.emplace_back("No OpenGL interop: frames are copied");
    }
    if (viewer.flights.recording()) {
        lines.push_back(
            fmt::format("Recording the flight · {:.0f} s", viewer.flights.recorded().count()));
    }
    if (const auto& hidden = viewer.request.pose.hidden) {
        const auto count = std::count(hidden->begin(), hidden->end(), true);
        if (count > 0)
            lines.push_back(fmt::format("Parts hidden: {} · {} shows all", count, keys::show_all));
    }
    if (viewer.request.section && !viewer.tools.uses(make_section_tool)) {
        lines.push_back(
            fmt::format("Cut open · {} shows the plane", viewer.keymap.label(keys::section)));
    }
    if (viewer.flights.replaying()) lines.emplace_back("Replaying a flight");
    return lines;
}

}  // namespace

OverlayState overlay_state_of(const Viewer& viewer) {
    OverlayState state;
    for (const Control& control : controls()) {
        for (const Binding& binding : control.bindings) {
            if (binding.is_on && binding.is_on(viewer)) state.on.insert(&binding);
        }
    }
    state.switches = viewer.switches;
    state.keymap = viewer.keymap;
    state.view = viewer.view();
    state.view.mode = viewer.shown_mode();
    state.traced_size = state.view.size;
    state.notices = viewer.notices.shown();
    state.results = viewer.results;
    state.remarks = remarks_on(viewer);
    const bool timing = viewer.timed_runs.relay() != nullptr;
    if (!timing) describe_tools(viewer, state);
    state.work = timing ? viewer.timed_runs.progress() : viewer.models.loading();
    if (const auto& shown = viewer.models.shown()) {
        state.model = &shown->model;
        state.timeline = viewer.timeline;
        state.host_bytes = shown->model.scene->bytes();
        if (!timing) describe_engines(viewer, state);
    } else if (!state.work && !viewer.settings.benchmark) {
        state.notices.push_back({Severity::news, "Drop a model on this window to open it"});
    }
    return state;
}

std::string title_of(const Viewer& viewer) {
    const auto title = [](std::string_view model, std::string_view engine, int mode) {
        return fmt::format("{} - {} - mode {}", printable(model), engine, mode);
    };
    const RunRelay* relay = viewer.timed_runs.relay();
    if (!viewer.models.shown()) {
        const auto run = relay != nullptr ? relay->configuration() : std::nullopt;
        return run ? title(run->model, run->engine, run->mode) : "Twinray";
    }
    const SplitView& viewports = viewer.viewports;
    std::string_view engine = viewports.racing() ? "race" : viewports.engines().current().name;
    if (relay != nullptr) engine = "timed run";
    return title(viewer.models.shown()->model.name, engine, static_cast<int>(viewer.shown_mode()));
}

}  // namespace twinray::viewer
