#include "app/viewer/tracing/track.hpp"

#include <algorithm>
#include <utility>

namespace twinray::viewer {

Size pane_size(Size window, std::size_t count) {
    if (count < 2) return window;
    const int gap = 2 + window.height / 360;
    return {std::max(1, (window.width - gap) / 2), window.height};
}

Track::Track(Presenter& presenter, Wakeup& wakeup, std::optional<float> target_fps)
    : presenter_(presenter), wakeup_(wakeup), target_fps_(target_fps) {
    for (const Seat seat : all_seats) clear(seat);
}

bool Track::update(const std::vector<Runner>& runners, FrameRequest view, Time now) {
    // Neither side of a race starts while the other's tree is still being built.
    const bool ready = std::ranges::all_of(runners, [](const Runner& r) { return !!r.engine; });
    const bool racing = runners.size() > 1;
    if (std::exchange(racing_, racing) != racing) pause();
    for (const Seat seat : all_seats) {
        if (!ready || std::ranges::count(runners, seat, &Runner::seat) == 0) lanes_[seat]->pause();
    }
    if (!ready) return false;

    bool fresh = false;
    const int cpu_threads = view.threads;
    for (std::size_t place = 0; place < runners.size(); ++place) {
        const auto& [seat, engine] = runners[place];
        view.threads = seat == Seat::cpu ? cpu_threads : 1;
        if (!lanes_[seat]->update(engine, view, racing, now)) continue;
        if (shown_.size() != runners.size()) shown_.assign(runners.size(), std::nullopt);
        shown_[place] = seat;
        fresh = true;
    }
    return fresh;
}

void Track::pause() {
    for (auto& lane : lanes_.values) lane->pause();
}

void Track::clear(Seat seat) {
    lanes_[seat].emplace(kind_of(seat), presenter_, wakeup_, target_fps_);
}

bool Track::busy() const {
    return std::ranges::any_of(lanes_.values, [](const auto& lane) { return lane->busy(); });
}

std::vector<Pane> Track::panes() const {
    const Size window = presenter_.size();
    const Size size = pane_size(window, shown_.size());
    std::vector<Pane> panes;
    for (std::size_t place = 0; place < shown_.size(); ++place) {
        const Frame* picture = shown_[place] ? lane(*shown_[place]).picture() : nullptr;
        const int left = place == 0 ? 0 : window.width - size.width;
        if (picture != nullptr) panes.push_back({picture, {left, 0}, size});
    }
    return panes;
}

}  // namespace twinray::viewer
