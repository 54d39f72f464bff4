#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <map>
#include "app/timing/summary.hpp"
#include "app/viewer/input/controls.hpp"
#include "app/viewer/input/keymap.hpp"
#include "app/viewer/lists/search_list.hpp"
#include "app/viewer/models/timeline.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/rendering/frame_meter.hpp"
#include "app/viewer/rendering/split_view.hpp"
#include "app/viewer/tools/tool.hpp"
#include "core/import/model.hpp"

namespace twinray::viewer {

/// An engine that is tracing the view.
struct Side {
    /// Its place in the split view, which gives it its colour.
    std::size_t viewport = 0;
    std::string_view label;
    std::string device;
    /// The label, with the threads and so on.
    std::string heading;
    std::optional<Figures> figures = std::nullopt;
};

/// A viewport's recent trace times.
struct History {
    std::string label;
    std::deque<float> trace_ms;
};

/// Everything that the overlay shows.
struct OverlayState {
    Switches switches;
    /// The bindings whose switches are on, or whose choice is made.
    std::set<const Binding*> on;
    FrameRequest view;
    /// Of the picture on the screen, which a target frame rate makes smaller by `scale`.
    Size traced_size;
    float scale = 1;
    /// One, two in a race, or none while nothing is traced.
    std::vector<Side> sides;
    /// Whether the figures are those of the last moving frames, because the view is still.
    bool still = false;
    /// What the engine is doing, other than tracing moving frames at a good rate.
    std::optional<Activity> engine_activity;
    /// Lasting facts that need explaining, such as hidden parts.
    std::vector<std::string> remarks;
    /// By viewport. Those that are left out of the graph have no times.
    std::vector<History> history;
    Keymap keymap;
    std::vector<PaneView> panes;
    std::optional<Wipe> wipe;
    std::vector<Lens> lenses;
    ToolDisplay tool;
    const SearchList* list = nullptr;
    Widgets list_widgets;
    /// Of each page of the settings, while they are open.
    std::map<Group, Widgets> settings_widgets;

    const Model* model = nullptr;
    Timeline timeline;
    /// What the scene and all its engines hold.
    std::size_t host_bytes = 0;
    std::size_t device_bytes = 0;

    /// A load or a timed run.
    std::optional<Activity> work;
    std::vector<Notice> notices;
    /// The last timed run's, until the user moves on.
    std::vector<Summary> results;
};

OverlayState overlay_state_of(const Viewer& viewer);

/// Such as "chess - cpu - mode 9".
std::string title_of(const Viewer& viewer);

}  // namespace twinray::viewer
