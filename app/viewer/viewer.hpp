#pragma once

#include <memory>
#include <optional>
#include "app/timing/summary.hpp"
#include "app/viewer/camera/camera_controller.hpp"
#include "app/viewer/camera/flight_recorder.hpp"
#include "app/viewer/file_saver.hpp"
#include "app/viewer/input/controls.hpp"
#include "app/viewer/input/keymap.hpp"
#include "app/viewer/lists/search_list.hpp"
#include "app/viewer/models/timeline.hpp"
#include "app/viewer/rendering/split_view.hpp"
#include "app/viewer/timing/timed_runs.hpp"
#include "app/viewer/tools/selection.hpp"
#include "app/viewer/tools/toolbox.hpp"

namespace twinray::viewer {

/// The viewer without its window: events and the time go in, and pictures come out. It only steps
/// its parts in order. The actions of `input/controls.cpp` change them, and the overlay reads them.
class Viewer {
public:
    Viewer(const Settings& start, ModelLoader& loader, Presenter& screen, Wakeup& wakeup);

    /// Moves the clock on. Call it before the events that arrived meanwhile.
    void advance(Time now);
    void handle(const Event& event);
    void perform(const Binding& binding);
    void perform(const Edit& edit);

    /// Takes in finished work and starts more. Returns whether there is a new picture.
    bool update();

    /// Saves what would otherwise be lost. It waits only for files.
    void finish();

    /// Tells the camera what is visible now, for its next reset or view along an axis.
    void measure_visible();
    /// Goes back to the model's first view and light.
    void reset_view();
    /// Pauses the clip at a moment, and stops the spin so that the picture refines.
    void pause_at(double seconds);

    /// Whether the picture on the screen is the model's.
    [[nodiscard]] bool can_pick() const { return models.shown() && !timed_runs.active(); }
    /// Where the rays that meet the model do so, as it is on the screen.
    std::vector<PickHit> pick(std::span<const PickRay> rays);
    std::optional<PickHit> pick_under_pointer();

    /// Throws if there is no model yet.
    [[nodiscard]] const OpenModel& model() const;
    [[nodiscard]] const Scene& scene() const { return *model().model.scene; }
    /// As it was last measured.
    [[nodiscard]] const SweptProfile& visible() const { return visible_profile_; }

    /// What a viewport is asked to draw while the view moves.
    [[nodiscard]] FrameRequest view() const;
    /// That of the picture on the screen.
    [[nodiscard]] Mode shown_mode() const;
    /// The magnifier's, one for each picture that is compared; none while it is off.
    [[nodiscard]] std::vector<Lens> lenses() const;
    [[nodiscard]] Composition composition() const;
    [[nodiscard]] Time now() const { return now_; }
    /// A timed run presents its frames even to a minimised window.
    [[nodiscard]] bool presenting() const { return visible_ || timed_runs.active(); }
    /// Whether anything but the expiry of a notice can happen without an event.
    [[nodiscard]] bool busy() const;

    const Settings settings;
    ModelLoader& models;
    Presenter& presenter;
    /// The look, threads, hidden parts and so on. The camera and the light are the controller's,
    /// and the clip and its time the timeline's.
    FrameRequest request;
    ModeChoice mode;
    Switches switches;
    Notices notices;
    Keymap keymap;
    CameraController camera;
    Timeline timeline;
    FlightRecorder flights;
    FileSaver saver;
    SplitView viewports;
    TimedRuns timed_runs;
    std::optional<Selection> selection;
    Toolbox tools{*this};
    /// The parts, the Open dialog, or null.
    std::unique_ptr<SearchList> list;
    /// The models that were left for others, each with its view then. The last is the latest.
    std::vector<ModelSource> visited;
    /// Counts the file's cameras that have been looked through.
    std::size_t next_camera = 0;
    /// The last timed runs', until the user moves on.
    std::vector<Summary> results;
    /// The overlay as it is on the screen.
    Layers overlay;

private:
    void handle_key(const KeyEvent& event);
    void handle_window(WindowEvent event);
    bool refuse_while_timing();
    /// Posts what it throws.
    void attempt(const std::function<void()>& action);
    [[nodiscard]] glm::ivec2 magnified_point() const;
    void update_flight();
    bool update_viewports();

    // model_arrival.cpp
    void take_loaded_model();
    void note_visit(ModelSource source, const ViewChoice& view);
    void greet();
    void start_pose(const PoseChoice& choice);
    void start_view(const ViewChoice& choice);
    void carry_over(const Scene& scene_before, const ViewChoice& before);

    SweptProfile visible_profile_;
    Time now_;
    bool visible_ = true;

    bool model_traced_ = false;
};

}  // namespace twinray::viewer
