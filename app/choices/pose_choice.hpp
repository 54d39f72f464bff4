#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/scene/parts.hpp"

namespace twinray {

/// The name that stands for the saved pose, in place of a clip's.
inline constexpr std::string_view no_animation = "none";

inline constexpr double max_clip_seconds = 1e9;
inline constexpr double max_explosion = 3;

/// Parts, a clip and a moment as options name them, before the model is known.
struct PoseChoice {
    PartPatterns parts = {};
    /// A clip's name, `#N` for the clip of that number, or `no_animation`.
    std::optional<std::string> animation = std::nullopt;
    /// Alone, it is a moment of the first clip.
    std::optional<double> seconds = std::nullopt;
    double explosion = 0;

    /// Whether it leaves open which pose is drawn.
    [[nodiscard]] bool leaves_clip_open() const { return !animation && !seconds; }
    [[nodiscard]] bool names_clip() const {
        return !leaves_clip_open() && animation != no_animation;
    }

    /// The saved pose, unless it names a clip. Throws for a name that means nothing in the scene.
    [[nodiscard]] PoseRequest pose_in(const Scene& scene) const;
    /// The same where clips play unasked, so that the default is the first, if there is one.
    [[nodiscard]] PoseRequest playing_pose_in(const Scene& scene) const;

    bool operator==(const PoseChoice&) const = default;
};

/// The choice that brings exactly this pose back.
PoseChoice choice_of(const Scene& scene, const PoseRequest& pose);

/// A time in a clip that starts again whenever it has ended.
double looped(double seconds, double clip_seconds);

}  // namespace twinray
