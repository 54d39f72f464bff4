#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/settings.hpp"
#include "app/viewer/input/pilot.hpp"
#include "app/viewer/session/flight_deck.hpp"
#include "app/viewer/session/readout.hpp"
#include "app/viewer/tracing/track.hpp"
#include "app/viewer/work/saver.hpp"
#include "app/viewer/work/stage.hpp"
#include "app/viewer/work/timed_run.hpp"

namespace twinray::viewer {

/// The viewer without its window: it takes events and the time, and gives pictures and a readout.
///
/// session.cpp moves it through time, commands.cpp does what the keys ask, and readout.cpp
/// describes it.
class Session {
public:
    Session(const ViewerSettings& settings, Stage& stage, Presenter& presenter, Wakeup& wakeup);

    /// Moves the clock on. Call it before the events that arrived meanwhile.
    void advance(Time now);
    void handle(const Event& event);
    void perform(Command command);
    /// Takes in finished work and starts more. Returns whether `panes` has a new picture.
    bool update();
    /// Tells all work to stop, and saves what would otherwise be lost. It waits only for files.
    void finish();

    /// The overlay as it is on the screen, for pictures that include it.
    void set_layers(Layers layers) { layers_ = std::move(layers); }
    [[nodiscard]] Composition composition() const;
    [[nodiscard]] Readout readout() const;
    /// Such as "chess - cpu - mode 9".
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool is_on(Action action) const;
    /// A timed run presents its frames even to a minimised window.
    [[nodiscard]] bool presenting() const { return visible_ || timed_run_; }
    /// Whether anything but the expiry of a notice can happen without an event.
    [[nodiscard]] bool busy() const;
    [[nodiscard]] bool has_notices() const { return !notices_.shown().empty(); }

private:
    void handle_window(WindowEvent event);
    void take_new_model();
    bool update_timed_run();
    void take_results();
    bool update_track();
    void cuda_failed(const std::string& reason);
    std::optional<float> pick(const Probe& ray);
    /// Those that should be tracing, from left to right.
    [[nodiscard]] std::vector<Seat> seats() const;
    [[nodiscard]] FrameRequest view() const;
    [[nodiscard]] bool timing() const { return timed_run_ || is_on(Action::timed_run); }

    void dispatch(Command command);
    void dispatch_on_model(Command command, const OpenModel& shown);
    void flip(Action action);
    bool refuse_while_timing();
    void open(Source source);
    void change_engine();
    void change_threads(int step);
    void open_neighbour(int step);
    void change_fractal_level(int step);
    void stop_work();
    void record_or_save();
    void save_recording();
    void save_png(bool with_overlay);

    void describe_engines(Readout& readout) const;
    [[nodiscard]] std::vector<std::string> remarks() const;

    const ViewerSettings settings_;
    Stage& stage_;
    Presenter& presenter_;
    Wakeup& wakeup_;

    Time now_;
    bool visible_ = true;
    /// The mode, look, threads and so on. The camera and the light are the pilot's.
    FrameRequest request_;
    Seat engine_ = Seat::cpu;
    /// The switches that are on, of those that no other member holds.
    std::set<Action> switches_{Action::toggle_overlay, Action::toggle_graph};
    bool has_had_model_ = false;
    bool model_traced_ = false;

    Pilot pilot_;
    FlightDeck flight_deck_;
    Notices notices_;
    Layers layers_;
    Saver saver_;
    Track track_;
    std::optional<TimedRun> timed_run_;
    std::vector<Summary> results_;
};

}  // namespace twinray::viewer
