#pragma once

#include "app/engines/selector.hpp"
#include "app/viewer/models/file_watcher.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/settings.hpp"

namespace twinray::viewer {

struct ModelSource {
    /// A file or a built-in scene.
    std::string name;
    std::optional<UpAxis> up = std::nullopt;
    /// Whether it is the same thing again, so that the camera should stay where it is.
    bool keeps_view = false;
    std::string variant = {};
    /// The view to start from, in place of the first.
    std::optional<ViewChoice> start = std::nullopt;
};

struct OpenModel {
    ModelSource source;
    Model model;
    double load_seconds = 0;
};

/// The engine that was built with a model, and those that failed before it.
struct FirstEngine {
    const EngineType* type = nullptr;
    std::shared_ptr<Engine> engine = nullptr;
    std::vector<std::pair<const EngineType*, DeviceError>> failures = {};
};

/// The model on show. The next loads on another thread, and replaces it once it is ready to trace.
class ModelLoader {
public:
    /// Starts on the settings' model at once.
    explicit ModelLoader(const Settings& settings);

    /// Takes the place of any load that is going on.
    void open(ModelSource source, EngineSelector engines);

    /// Starts the first load again, after the engines have changed their device.
    void restart();

    /// Returns whether there was a load to cancel.
    bool cancel();

    /// If a load has finished, shows its model and returns its engine, or throws its failure.
    std::optional<FirstEngine> update();

    /// Whether the shown model's files have changed since they were last read or tried.
    bool has_changed(Time now) { return !load_.pending() && files_.has_changed(now); }

    [[nodiscard]] const std::optional<OpenModel>& shown() const { return shown_; }
    /// The last source that was asked for, whether or not it opened.
    [[nodiscard]] const ModelSource& asked() const { return asked_; }
    /// Whether the last load was the one that the viewer was started for.
    [[nodiscard]] bool on_first_load() const { return first_load_; }
    [[nodiscard]] std::optional<Activity> loading() const;
    [[nodiscard]] bool busy() const { return load_.pending() || load_.busy(); }

private:
    Settings settings_;
    ModelSource asked_;
    bool first_load_ = false;
    std::optional<OpenModel> shown_;
    std::shared_ptr<Synchronized<Activity>> progress_;
    FileWatcher files_;

    struct Loaded {
        OpenModel opened;
        FirstEngine first;
        FileWatcher files;
    };
    LatestTask<Loaded> load_;
};

}  // namespace twinray::viewer
