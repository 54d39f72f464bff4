#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/guarded.hpp"
#include "app/viewer/backends.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/tracing/seat.hpp"
#include "app/viewer/work/activity.hpp"
#include "app/viewer/work/job.hpp"

namespace twinray::viewer {

/// A model to open.
struct Source {
    /// A file or a built-in scene.
    std::string name;
    std::optional<UpAxis> up = std::nullopt;
    /// Whether it is the same thing again, so that the camera should stay where it is.
    bool keeps_view = false;
};

struct OpenModel {
    Source source;
    Model model;
    double load_seconds = 0;
};

/// The model on show and its engines. It loads and builds on other threads, and what is on show
/// stays until its replacement is ready to trace.
class Stage {
public:
    /// Starts on the first model at once. With no `engine` it takes CUDA if that can run.
    Stage(Backends backends, Source first, std::optional<EngineKind> engine);

    /// Loads a model and builds one engine for it, in place of any load that is going on.
    void open(Source source, std::optional<EngineKind> engine);
    /// Returns whether there was a load to cancel.
    bool cancel();
    /// Starts building a seat's engine, unless it has one, is getting one or has a problem.
    void prepare(Seat seat);
    /// Drops an engine that has failed. The seat stays empty until `retry` or the next model.
    void fail(Seat seat, const std::string& reason, Notices& notices);
    void retry(Seat seat) { seats_[seat].failure.clear(); }

    /// Takes in finished work and returns whether the model is a new one. Failures become notices,
    /// except that of the first model, which is thrown.
    bool update(Notices& notices);

    [[nodiscard]] const std::optional<OpenModel>& shown() const { return shown_; }
    /// The last source that was asked for, whether or not it opened.
    [[nodiscard]] const Source& asked() const { return asked_; }
    [[nodiscard]] const std::shared_ptr<Engine>& engine(Seat seat) const;
    /// Why a seat cannot have an engine, or nothing.
    [[nodiscard]] std::string problem(Seat seat) const;
    [[nodiscard]] std::optional<Activity> loading() const;
    [[nodiscard]] bool busy() const;

private:
    /// A load brings a model with its engine; a build brings the engine alone.
    struct Delivery {
        std::optional<OpenModel> model = std::nullopt;
        Seat seat = Seat::cpu;
        std::shared_ptr<Engine> engine = nullptr;
        /// Why the engine is not the CUDA one that was asked for.
        std::string cuda_failure = {};
    };
    struct Place {
        std::shared_ptr<Engine> engine;
        std::optional<Job<Delivery>> build;
        std::string failure;
    };

    Delivery load(const Source& source, std::optional<EngineKind> engine,
                  Guarded<Activity>& progress, const std::stop_token& stop) const;
    void show(Delivery delivery, Notices& notices);
    /// Cancels a job without waiting for it.
    void abandon(std::optional<Job<Delivery>>& job);

    Backends backends_;
    Source asked_;
    bool first_load_ = false;
    std::optional<OpenModel> shown_;
    PerSeat<Place> seats_;
    std::shared_ptr<Guarded<Activity>> progress_;
    std::optional<Job<Delivery>> load_;
    std::vector<Job<Delivery>> abandoned_;
};

}  // namespace twinray::viewer
