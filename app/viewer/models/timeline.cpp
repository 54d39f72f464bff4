#include "app/viewer/models/timeline.hpp"

#include <algorithm>

#include "app/choices/pose_choice.hpp"

namespace twinray::viewer {

Timeline::Timeline(const std::vector<Clip>& clips, int clip, double seconds)
    : lengths_(clips.size()), clip_(clip), seconds_(seconds) {
    std::ranges::transform(clips, lengths_.begin(), &Clip::seconds);
}

void Timeline::play() {
    if (clip_ < 0) change_clip(1);
    playing_ = clip_ >= 0;
}

void Timeline::advance(double seconds) {
    if (playing_) seconds_ = looped(seconds_ + seconds, clip_seconds());
}

void Timeline::seek(double seconds) {
    pause();
    seconds_ = std::max(0.0, std::min(seconds, clip_seconds()));
}

void Timeline::change_clip(int step) {
    const int choices = clips() + 1;
    clip_ = (clip_ + 1 + step + choices) % choices - 1;
    seconds_ = 0;
    playing_ = clip_ >= 0;
}

}  // namespace twinray::viewer
