#include "app/viewer/rendering/split_view.hpp"

#include <algorithm>

namespace twinray::viewer {

SplitView::SplitView(const Settings& settings, Presenter& presenter, Wakeup& wakeup,
                     Notices& notices)
    : presenter_(presenter),
      wakeup_(wakeup),
      notices_(notices),
      target_fps_(settings.target_fps),
      engines_(settings.engine, settings.engines),
      racing_(settings.race),
      viewports_(settings.engines.size() + std::tuple_size_v<RaceSides>) {
    const EngineTable types = settings.engines;
    for (std::size_t i = 0; i < count(); ++i) make_viewport(i, {&types[i < types.size() ? i : 0]});
    if (settings.sides) set_sides(*settings.sides);
    seat_racers();
}

void SplitView::make_viewport(std::size_t index, const Contender& kind) {
    viewports_[index] = std::make_unique<Viewport>(kind, presenter_, wakeup_, target_fps_);
}

void SplitView::set_racing(bool on) {
    if (std::exchange(racing_, on) == on) return;
    pause();
    // Times for half the window and for all of it do not belong in one graph.
    for (const auto& viewport : viewports_) viewport->clear_meter();
    seat_racers();
}

RaceSides SplitView::sides() const {
    const auto works = [this](const Contender& side) {
        return engines_.problem(*side.type).empty();
    };
    return sides_ && std::ranges::all_of(*sides_, works) ? *sides_ : usual_sides(engines_);
}

void SplitView::set_sides(const RaceSides& sides) {
    sides_ = {simplified(sides.front()), simplified(sides.back())};
    seat_racers();
}

/// Gives each side of the race a viewport of its kind.
void SplitView::seat_racers() {
    if (!racing_) return;
    const std::vector<std::size_t> seats = active();
    for (std::size_t place = 0; place < seats.size(); ++place) {
        const Contender kind = sides().at(place).kind();
        if (at(seats[place]).kind() != kind) make_viewport(seats[place], kind);
    }
}

void SplitView::switch_engine() {
    const EngineTable types = engines_.types();
    const std::size_t current = &engines_.current() - types.data();
    for (std::size_t step = 1; step < types.size(); ++step) {
        try {
            engines_.select(types[(current + step) % types.size()]);
            return set_racing(false);
        } catch (const DeviceError&) {
            if (step + 1 == types.size()) throw;
        }
    }
}

void SplitView::show(const std::shared_ptr<const Scene>& scene, const FirstEngine& first) {
    scene_ = scene;
    engines_.forget_passing_failures();
    for (const auto& [type, error] : first.failures) {
        notices_.post(Severity::error, engines_.fail(*type, error));
    }
    const std::size_t built = first.type - engines_.types().data();
    for (std::size_t i = 0; i < count(); ++i) {
        viewports_[i]->set_engine(i == built ? first.engine : nullptr);
    }
}

bool SplitView::update(FrameRequest view, Mode refined_mode, Time now) {
    seat_racers();
    const std::vector<std::size_t> tracing = active();
    // Neither side of a race starts while the other's BVH is still being built.
    const bool ready = std::ranges::all_of(tracing, [&](auto i) { return !!at(i).engine(); });
    const int threads = view.threads;
    bool fresh = false;
    for (std::size_t i = 0; i < count(); ++i) {
        const std::size_t place = std::ranges::find(tracing, i) - tracing.begin();
        Viewport& viewport = *viewports_[i];
        view.threads = contender_at(i, threads).threads;
        viewport.set_second_mode(wipe && !racing_ ? std::optional(wipe->left_mode) : std::nullopt);
        try {
            viewport.collect_engine();
            if (place < tracing.size() && engines_.problem(viewport.type()).empty()) {
                viewport.build_engine(scene_);
            }
            if (!ready || place == tracing.size()) {
                viewport.pause();
            } else if (viewport.update(view, refined_mode, racing_, now)) {
                if (shown_.size() != tracing.size()) shown_.assign(tracing.size(), std::nullopt);
                shown_[place] = i;
                fresh = true;
            }
        } catch (const DeviceError& error) {
            fail(i, error);
            return true;
        }
    }
    return fresh;
}

void SplitView::fail(std::size_t index, const DeviceError& error) {
    const EngineType& type = at(index).type();
    make_viewport(index, at(index).kind());
    notices_.post(Severity::error, engines_.fail(type, error));
}

void SplitView::prepare_others() {
    if (building()) return;
    for (std::size_t i = 0; i < engines_.types().size(); ++i) {
        if (engines_.problem(at(i).type()).empty()) viewports_[i]->build_engine(scene_);
    }
}

void SplitView::pause() {
    for (const auto& viewport : viewports_) viewport->pause();
}

std::vector<std::optional<PickHit>> SplitView::cast(std::span<const PickRay> rays,
                                                    const FrameRequest& view) {
    const std::vector<std::size_t> tracing = active();

    // The CPU comes first and answers at once, where a GPU would queue behind a slow frame.
    for (std::size_t i = 0; i < count(); ++i) {
        const Viewport& viewport = at(i);
        const bool follows_view = std::ranges::count(tracing, i) > 0;
        // An engine builds trees for its first explosion, which a pick should not wait for.
        const bool can_catch_up =
            viewport.type().on_host() && !viewport.busy() && view.pose.explosion == 0;
        if (!viewport.engine() || !(follows_view || can_catch_up)) continue;
        try {
            if (!follows_view) {
                // An engine picks in the pose of its last frame.
                viewport.engine()->draw({.camera = {},
                                         .size = {1, 1},
                                         .look = view.is_studio() ? Look::studio : Look::classic,
                                         .pose = view.pose,
                                         .section = view.section},
                                        {}, {});
            }
            return viewport.engine()->cast(rays);
        } catch (const DeviceError& error) {
            fail(i, error);
        }
    }
    return std::vector<std::optional<PickHit>>(rays.size());
}

std::vector<std::size_t> SplitView::active() const {
    const auto index_of = [&](const EngineType& type) -> std::size_t {
        return &type - engines_.types().data();
    };
    if (!racing_) return {index_of(engines_.current())};
    const auto [left, right] = sides();
    const std::size_t spare = engines_.types().size();
    return {left.instructions || left.kind() == right.kind() ? spare : index_of(*left.type),
            right.instructions ? spare + 1 : index_of(*right.type)};
}

Contender SplitView::contender_at(std::size_t index, int threads) const {
    Contender contender = at(index).kind();
    if (racing_) contender.threads = sides().at(index == active().front() ? 0 : 1).threads;
    if (contender.threads == 0) contender.threads = threads;
    if (!contender.type->on_host()) contender.threads = 0;
    return contender;
}

Size SplitView::pane_size(std::size_t panes) const {
    const Size window = presenter_.size();
    if (panes < 2) return window;
    const int gap = 2 + window.height / 360;
    return {std::max(1, (window.width - gap) / 2), window.height};
}

std::vector<Pane> SplitView::panes() const {
    std::vector<Pane> pictures = compared_pictures();
    if (shown_.size() != 1 || pictures.size() != 2) return pictures;
    return {pictures.back(), left_part(pictures.front(), wipe->column_in(pane_size()))};
}

std::vector<Pane> SplitView::compared_pictures() const {
    const Size size = pane_size(shown_.size());
    std::vector<Pane> panes;
    for (std::size_t place = 0; place < shown_.size(); ++place) {
        const Framebuffer* picture = shown_[place] ? at(*shown_[place]).picture() : nullptr;

        if (picture == nullptr) continue;
        const Framebuffer* second = at(*shown_[place]).second_picture();
        if (wipe && shown_.size() == 1 && second != nullptr)
            panes.push_back({second, corner_of(place), size});
        panes.push_back({picture, corner_of(place), size});
    }
    return panes;
}

std::vector<PaneView> SplitView::pane_views() const {
    std::vector<PaneView> views;
    for (std::size_t place = 0; place < shown_.size(); ++place) {
        if (const auto index = shown_[place])
            views.push_back(
                {corner_of(place), pane_size(shown_.size()), at(*index).shown_camera()});
    }
    return views;
}

glm::ivec2 SplitView::corner_of(std::size_t place) const {
    return {place == 0 ? 0 : presenter_.size().width - pane_size(shown_.size()).width, 0};
}

}  // namespace twinray::viewer
