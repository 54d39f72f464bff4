#pragma once

// The few ways in which the built-in scenes are modelled.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <vector>

#include "core/scene/mesh.hpp"

namespace twinray::builtin {

inline constexpr float pi = std::numbers::pi_v<float>;

/// One step along an outline: a straight line, or an arc that turns anticlockwise by `degrees`.
struct Stroke {
    glm::vec2 to;
    float degrees = 0;
};

/// A lathe's outline as (radius, height), from the bottom up the outside to the top.
using Profile = std::vector<glm::vec2>;

/// Starts where the first stroke ends. Arcs become chords that stray by at most `tolerance`.
Profile trace(const std::vector<Stroke>& strokes, float tolerance);

/// A cross-section, anticlockwise when seen from the rings that follow it.
using Ring = std::vector<glm::vec3>;

/// The point of a profile, turned about +Y by an angle from +Z.
glm::vec3 turned(glm::vec2 point, float angle);

/// A ring for each point of the profile, which gives the distance of a regular polygon's sides. One
/// side faces +Z.
std::vector<Ring> revolve(const Profile& profile, int sides);

struct Skin {
    std::uint32_t material = 0;
    /// Faces that meet at a greater angle keep a sharp edge.
    float crease_degrees = 40;
    /// Whether each ring's last point joins its first.
    bool closed = true;
};

/// The surface through rings that have equally many points. Points may coincide, to close an end
/// or to cut a notch.
Mesh loft(const std::vector<Ring>& rings, const Skin& skin);

inline Mesh lathe(const Profile& profile, int sides, const Skin& skin) {
    return loft(revolve(profile, sides), skin);
}

/// A closed box between two corners.
Mesh box(glm::vec3 low, glm::vec3 high, std::uint32_t material);

/// Four bars of one width around an opening that faces +Z, within two corners.
Mesh frame(glm::vec3 low, glm::vec3 high, float width, std::uint32_t material);

/// A closed round bar, with a radius for each end.
Mesh rod(glm::vec3 from, glm::vec3 to, glm::vec2 radii, std::uint32_t material);

/// Barr's solid about the origin. `roundness` is that of its plan and then of its side view: near 0
/// is square, 1 is an ellipse, and more is pointed.
Mesh superellipsoid(glm::vec3 radii, glm::vec2 roundness, std::uint32_t material);

/// With one colour at every vertex.
Mesh tinted(Mesh mesh, glm::vec3 colour);

/// With texture coordinates that are these affine functions of the position.
Mesh mapped(Mesh mesh, glm::vec4 to_u, glm::vec4 to_v);

}  // namespace twinray::builtin
