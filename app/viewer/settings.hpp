#pragma once

#include "app/choices/mode_choice.hpp"
#include "app/choices/view_choice.hpp"
#include "app/engines/table.hpp"
#include "app/flights/camera_path.hpp"
#include "app/timing/background_experiment.hpp"
#include "app/viewer/rendering/race.hpp"
#include "core/import/model.hpp"

namespace twinray::viewer {

/// Timed runs to show, and what to do with those that finish.
struct Benchmark {
    TimedWork work;
    std::function<void(const Results&)> publish;
};

/// How the viewer starts: the command line, checked, with its files read.
struct Settings {
    /// A file or a built-in scene, for `load_model`.
    std::string model = "chess";
    std::optional<UpAxis> up = std::nullopt;
    std::string variant = {};
    /// Null for `auto`.
    const EngineType* engine = nullptr;
    ModeChoice mode = {};
    /// The look and so on to start with. Of its camera only the lens counts, and its size, mode,
    /// pose and light mean nothing.
    FrameRequest request = FrameRequest();
    /// Where `request.environment` came from.
    std::filesystem::path environment_file = {};
    /// Of the window; empty to suit the screen.
    std::optional<Size> size = std::nullopt;
    /// From the model's centre; empty for `fitting_distance`.
    std::optional<double> distance = std::nullopt;
    /// Of the first model. An eye takes the place of the framed, spinning view.
    ViewChoice view = ViewChoice();
    /// A flight to replay.
    std::optional<CameraPath> path = std::nullopt;
    /// Where recent files are listed; empty for nowhere.
    std::filesystem::path recent_list = {};
    bool race = false;
    /// Empty for the usual ones.
    std::optional<RaceSides> sides = std::nullopt;
    bool present = false;
    std::optional<float> target_fps = std::nullopt;
    /// Takes the model's place: the window shows these runs, and then closes.
    std::optional<Benchmark> benchmark = std::nullopt;

    // Tests put slow and failing ones here.
    EngineTable engines = engine_types();
    std::function<Model(const std::string&, const LoadOptions&)> load_model = twinray::load_model;
};

}  // namespace twinray::viewer
