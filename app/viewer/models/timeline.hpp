#pragma once

#include <vector>

#include "core/scene/graph.hpp"

namespace twinray::viewer {

/// Which of a model's clips is shown, and how far it has played.
class Timeline {
public:
    /// That of a model with no clips.
    Timeline() = default;
    /// Starts paused. Clip -1 is the saved pose.
    Timeline(const std::vector<Clip>& clips, int clip, double seconds);

    [[nodiscard]] int clips() const { return static_cast<int>(lengths_.size()); }
    [[nodiscard]] int clip() const { return clip_; }
    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] double clip_seconds() const { return clip_ < 0 ? 0 : lengths_[clip_]; }
    [[nodiscard]] bool playing() const { return playing_; }

    /// From the saved pose, it plays the first clip.
    void play();
    void pause() { playing_ = false; }
    /// Plays on, in a loop, unless it is paused.
    void advance(double seconds);
    /// Pauses at a moment, or at the nearer end of the clip.
    void seek(double seconds);
    /// Plays the next (1) or previous (-1) clip from its start. The saved pose follows the last.
    void change_clip(int step);

private:
    std::vector<double> lengths_;
    int clip_ = -1;
    double seconds_ = 0;
    bool playing_ = false;
};

}  // namespace twinray::viewer
