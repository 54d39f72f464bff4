#include "app/choices/pose_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace twinray {
namespace {

std::string numbered(int clip) {
    return fmt::format("#{}", clip);
}

/// Returns -1 if there is none.
int find_clip(const Scene& scene, std::string_view name) {
    const auto named = std::ranges::find(scene.clips, name, &Clip::name);
    if (named != scene.clips.end()) return static_cast<int>(named - scene.clips.begin());
    for (int clip = 0; clip < std::ssize(scene.clips); ++clip) {
        if (name == numbered(clip)) return clip;
    }
    return -1;
}

std::string list_of_clips(const Scene& scene) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(scene.clips.size(), most_listed); ++i) {
        names.push_back(fmt::format("'{}'", scene.clips[i].name));
    }
    if (scene.clips.size() > most_listed) {
        names.push_back(fmt::format("and {} more", scene.clips.size() - most_listed));
    }
    return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

PoseRequest PoseChoice::pose_in(const Scene& scene) const {
    PoseRequest pose;
    if (!parts.hide.empty() || !parts.only.empty()) {
        pose.hidden = std::make_shared<const PartSet>(hidden_by(scene, parts.hide, parts.only));
    }
    if (!names_clip()) return pose;
    if (scene.clips.empty()) throw std::runtime_error("the model has no animations");
    pose.clip = animation ? find_clip(scene, *animation) : 0;
    if (pose.clip < 0) {
        throw std::runtime_error(fmt::format("no animation is named '{}'; the model has {}",
                                             animation.value_or(""), list_of_clips(scene)));
    }
    pose.seconds = std::min(seconds.value_or(0), scene.clips[pose.clip].seconds());
    return pose;
}

PoseRequest PoseChoice::playing_pose_in(const Scene& scene) const {
    PoseRequest pose = pose_in(scene);
    if (leaves_clip_open() && !scene.clips.empty()) pose.clip = 0;
    return pose;
}

PoseChoice choice_of(const Scene& scene, const PoseRequest& pose) {
    PoseChoice choice;
    if (pose.hidden) choice.parts = patterns_for(scene, *pose.hidden);
    if (pose.clip >= 0) {
        const std::string& name = scene.clips.at(pose.clip).name;
        const bool tells_apart =
            !name.empty() && name != no_animation && find_clip(scene, name) == pose.clip;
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
