#include "core/import/formats/assimp/clips.hpp"

namespace twinray::importer {
namespace {

void append(std::vector<double>& values, const aiVector3D& v) {
    values.insert(values.end(), {v.x, v.y, v.z});
}

void append(std::vector<double>& values, const aiQuaternion& q) {
    values.insert(values.end(), {q.x, q.y, q.z, q.w});
}

Clip clip_of(const AssimpScene& scene, const aiAnimation& animation) {
    constexpr double usual_ticks_per_second = 25;
    const double rate =
        animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_ticks_per_second;
    Clip clip{animation.mName.C_Str()};
    for (const aiNodeAnim* track : std::span(animation.mChannels, animation.mNumChannels)) {
        const auto node = track != nullptr ? scene.find_node(track->mNodeName) : std::nullopt;
        if (!node) continue;
        const auto add = [&](Channel::Property property, const auto* keys, unsigned count) {
            if (keys == nullptr || count == 0) return;
            Channel& channel = clip.channels.emplace_back(Channel{*node, property});
            for (const auto& key : std::span(keys, count)) {
                channel.times.push_back(key.mTime / rate);
                append(channel.values, key.mValue);
            }
        };
        add(Channel::Property::translation, track->mPositionKeys, track->mNumPositionKeys);
        add(Channel::Property::rotation, track->mRotationKeys, track->mNumRotationKeys);
        add(Channel::Property::scale, track->mScalingKeys, track->mNumScalingKeys);
    }
    return clip;
}

}  // namespace

std::vector<Clip> clips_of(const AssimpScene& scene) {
    std::vector<Clip> clips;
    for (const aiAnimation* animation :
         std::span(scene.scene().mAnimations, scene.scene().mNumAnimations)) {
        if (animation != nullptr) clips.push_back(clip_of(scene, *animation));
    }
    return clips;
}

}  // namespace twinray::importer
