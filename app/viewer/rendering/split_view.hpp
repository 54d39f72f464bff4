#pragma once

#include "app/viewer/models/model_loader.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/rendering/close_ups.hpp"
#include "app/viewer/rendering/pane_view.hpp"
#include "app/viewer/rendering/viewport.hpp"

namespace twinray::viewer {

/// A viewport for each engine, and which of them fill the window: one, or two that race.
class SplitView {
public:
    SplitView(const Settings& settings, Presenter& presenter, Wakeup& wakeup, Notices& notices);

    [[nodiscard]] const EngineSelector& engines() const { return engines_; }
    [[nodiscard]] bool racing() const { return racing_; }
    void set_racing(bool on);
    /// Those that were set, while both can run, or else the usual ones.
    [[nodiscard]] RaceSides sides() const;
    void set_sides(const RaceSides& sides);

    /// Goes on to the table's next engine. Throws if none other can run.
    void switch_engine();

    void show(const std::shared_ptr<const Scene>& scene, const FirstEngine& first);

    /// Keeps the active viewports tracing and the others paused. Returns whether there is a new
    /// picture. An engine that fails is replaced.
    bool update(FrameRequest view, Mode refined_mode, Time now);

    /// Builds the engines that are not in use, so that only an early switch ever waits for one.
    void prepare_others();
    void pause();

    /// Where each ray meets the model, in the pose, section and look of the view on show.
    std::vector<std::optional<PickHit>> cast(std::span<const PickRay> rays,
                                             const FrameRequest& view);
    void ask(std::size_t index, Inquiry inquiry) { viewports_[index]->ask(std::move(inquiry)); }

    /// One for each engine of the table, and then one for each side of a race that those cannot
    /// serve.
    [[nodiscard]] std::size_t count() const { return viewports_.size(); }
    [[nodiscard]] const Viewport& at(std::size_t index) const { return *viewports_[index]; }
    /// Those that should be tracing, from left to right.
    [[nodiscard]] std::vector<std::size_t> active() const;
    /// What a viewport traces with when the user has chosen `threads`.
    [[nodiscard]] Contender contender_at(std::size_t index, int threads) const;

    [[nodiscard]] Size pane_size() const { return pane_size(active().size()); }
    /// The pixels between two panes.
    [[nodiscard]] int gap() const {
        return std::max(presenter_.size().width - 2 * pane_size().width, 0);
    }
    /// An engine's last picture stays until its successor has one.
    [[nodiscard]] std::vector<Pane> panes() const;
    /// Each whole, from left to right: the sides of a race or of a wipe, or the one picture.
    [[nodiscard]] std::vector<Pane> compared_pictures() const;
    [[nodiscard]] std::vector<PaneView> pane_views() const;
    [[nodiscard]] bool shows_refined() const {
        return shown_.size() == 1 && shown_.front() && at(*shown_.front()).shows_refined();
    }
    /// Whether some viewport is using the machine.
    [[nodiscard]] bool busy() const { return std::ranges::any_of(viewports_, &Viewport::busy); }
    [[nodiscard]] bool building() const {
        return std::ranges::any_of(viewports_, &Viewport::building);
    }

    /// It is for a view that is not racing.
    std::optional<Wipe> wipe;

private:
    [[nodiscard]] Size pane_size(std::size_t panes) const;
    [[nodiscard]] glm::ivec2 corner_of(std::size_t place) const;
    void make_viewport(std::size_t index, const Contender& kind);
    void seat_racers();
    void fail(std::size_t index, const DeviceError& error);

    Presenter& presenter_;
    Wakeup& wakeup_;
    Notices& notices_;
    std::optional<float> target_fps_;
    EngineSelector engines_;
    bool racing_;
    std::optional<RaceSides> sides_;
    std::shared_ptr<const Scene> scene_;
    std::vector<std::unique_ptr<Viewport>> viewports_;
    /// From left to right.
    std::vector<std::optional<std::size_t>> shown_;
};

}  // namespace twinray::viewer
