#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/tracing/lane.hpp"
#include "app/viewer/tracing/seat.hpp"

namespace twinray::viewer {

/// An engine in its seat. It is null while its tree is being built.
struct Runner {
    Seat seat = Seat::cpu;
    std::shared_ptr<Engine> engine;
};

/// The size of each of `count` pictures that share a window side by side.
Size pane_size(Size window, std::size_t count);

/// A lane for each seat, and which of their pictures the window shows.
class Track {
public:
    Track(Presenter& presenter, Wakeup& wakeup, std::optional<float> target_fps);

    /// Keeps these runners tracing and every other lane paused; two runners race. Returns whether
    /// there is a new picture.
    bool update(const std::vector<Runner>& runners, FrameRequest view, Time now);
    /// Pauses every lane, as must happen before the engines are replaced.
    void pause();
    /// Frees what a seat's lane holds, after its engine has failed.
    void clear(Seat seat);

    [[nodiscard]] bool busy() const;
    [[nodiscard]] const Lane& lane(Seat seat) const { return *lanes_[seat]; }
    /// An engine's last picture stays until its successor has one.
    [[nodiscard]] std::vector<Pane> panes() const;

private:
    Presenter& presenter_;
    Wakeup& wakeup_;
    std::optional<float> target_fps_;
    PerSeat<std::optional<Lane>> lanes_;
    /// From left to right.
    std::vector<std::optional<Seat>> shown_;
    bool racing_ = false;
};

}  // namespace twinray::viewer
