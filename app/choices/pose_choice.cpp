#include "app/choices/pose_choice.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include "app/choices/names.hpp"

namespace twinray {

PoseRequest PoseChoice::pose_in(const Scene& scene) const {
    PoseRequest pose{.explosion = explosion};
    if (!parts.hide.empty() || !parts.only.empty()) {
        pose.hidden = std::make_shared<const PartSet>(hidden_by(scene, parts.hide, parts.only));
    }
    if (!names_clip()) return pose;
    pose.clip = require_named(scene.clips, animation.value_or(numbered(0)), "animation");
    pose.seconds = std::min(seconds.value_or(0), scene.clips[pose.clip].seconds());
    return pose;
}

PoseRequest PoseChoice::playing_pose_in(const Scene& scene) const {
    PoseRequest pose = pose_in(scene);
    if (leaves_clip_open() && !scene.clips.empty()) pose.clip = 0;
    return pose;
}

PoseChoice choice_of(const Scene& scene, const PoseRequest& pose) {
    PoseChoice choice{.explosion = pose.explosion};
    if (pose.hidden) choice.parts = patterns_for(scene, *pose.hidden);
    if (pose.clip >= 0) {
        const std::string& name = scene.clips.at(pose.clip).name;
        const bool tells_apart =
            !name.empty() && name != no_animation && find_named(scene.clips, name) == pose.clip;
        choice.animation = tells_apart ? name : numbered(pose.clip);
        choice.seconds = pose.seconds;
    } else if (!scene.clips.empty()) {
        choice.animation = no_animation;
    }
    return choice;
}

double looped(double seconds, double clip_seconds) {
    if (seconds <= clip_seconds) return seconds;
    return clip_seconds > 0 ? std::fmod(seconds, clip_seconds) : 0;
}

}  // namespace twinray
