#include "app/viewer/input/race_actions.hpp"

#include <algorithm>
#include <cmath>

#include "app/viewer/input/actions.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

constexpr std::array<std::string_view, 2> side_names{"Left", "Right"};

void start_race(Viewer& viewer) {
    if (viewer.viewports.racing()) return;
    if (viewer.tools.uses(make_wipe_tool)) viewer.tools.put_away();
    viewer.viewports.set_racing(true);
    viewer.camera.set_spinning(true);
}

void set_side(Viewer& viewer, std::size_t side, const Contender& contender) {
    RaceSides sides = viewer.viewports.sides();
    sides.at(side) = contender;
    viewer.viewports.set_sides(sides);
    start_race(viewer);
}

/// Keeps the side's threads.
void set_kind(Viewer& viewer, std::size_t side, Contender kind) {
    kind.threads = viewer.viewports.sides().at(side).threads;
    set_side(viewer, side, kind);
}

template <std::size_t side>
void set_threads(Viewer& viewer, double threads) {
    Contender contender = viewer.viewports.sides()[side];
    contender.threads = static_cast<int>(std::lround(threads));
    set_side(viewer, side, contender);
}

}  // namespace

void toggle_race(Viewer& viewer) {
    viewer.viewports.racing() ? viewer.viewports.set_racing(false) : start_race(viewer);
}

void next_racer(Viewer& viewer, std::size_t side) {
    const std::vector<Contender> kinds = possible_sides(viewer.viewports.engines());
    const Contender present = viewer.viewports.sides().at(side);
    const auto found = std::ranges::find(kinds, present.kind());
    if (!kinds.empty()) set_kind(viewer, side, kinds[(found - kinds.begin() + 1) % kinds.size()]);
}

std::vector<Contender> timed_contenders(const Viewer& viewer) {
    const SplitView& viewports = viewer.viewports;
    RaceSides sides = viewports.racing() ? viewports.sides() : usual_sides(viewports.engines());
    const bool names_sets = sides.front().instructions || sides.back().instructions;
    for (Contender& side : sides) {
        if (!side.type->on_host()) {
            side.threads = 0;
            continue;
        }
        if (side.threads == 0) side.threads = viewer.request.threads;
        if (names_sets)
            side.instructions = side.instructions.value_or(cpu::chosen_instruction_set());
    }
    return {sides.begin(), std::unique(sides.begin(), sides.end())};
}

Widgets race_widgets(const Viewer& viewer) {
    Widgets widgets;
    const RaceSides sides = viewer.viewports.sides();
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Contender& present = sides.at(side);
        const std::string name(side_names.at(side));
        for (const Contender& kind : possible_sides(viewer.viewports.engines())) {
            widgets.choices.push_back({name + ": " + kind_label(kind),
                                       [=](Viewer& v) { set_kind(v, side, kind); },
                                       kind == present.kind()});
        }
        if (!present.type->on_host()) continue;
        const int threads = present.threads > 0 ? present.threads : viewer.request.threads;
        widgets.sliders.push_back({name + " side's threads", std::to_string(threads), 1.0 * threads,
                                   1, 1.0 * most_threads(viewer),
                                   side == 0 ? set_threads<0> : set_threads<1>});
    }
    return widgets;
}

}  // namespace twinray::viewer
