#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/timing/summary.hpp"
#include "app/viewer/input/controls.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/tracing/meter.hpp"
#include "app/viewer/tracing/seat.hpp"
#include "app/viewer/work/activity.hpp"

namespace twinray::viewer {

/// An engine that is tracing the view.
struct Side {
    Seat seat = Seat::cpu;
    std::string device;
    /// 0 on the GPU.
    int threads = 0;
    std::optional<Figures> figures;
};

struct ModelFacts {
    std::string name;
    std::size_t triangles = 0;
    std::size_t dropped_triangles = 0;
    std::size_t vertices = 0;
    std::size_t materials = 0;
    std::size_t textures = 0;
    /// In the file's units.
    glm::dvec3 size{0};
    /// Of the scene and of all its engines.
    std::size_t host_bytes = 0;
    std::size_t device_bytes = 0;
};

/// Everything that the overlay shows.
struct Readout {
    /// The actions whose switches are on.
    std::set<Action> on;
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
    /// Lasting facts that need explaining, such as why there is no CUDA.
    std::vector<std::string> remarks;
    PerSeat<std::deque<float>> history;
    std::optional<ModelFacts> model;

    /// A load or a timed run, and the key that stops it.
    std::optional<Activity> work;
    Action stopped_by = Action::cancel;
    std::vector<Notice> notices;
    /// The last timed run's, until the user moves on.
    std::vector<Summary> results;
};

}  // namespace twinray::viewer
