#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/scene/graph.hpp"

namespace twinray::importer {

inline bool is_finite(std::span<const double> numbers) {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

/// Without the matrix's shear. A mirror becomes a negative scale along X. Unlike `glm::decompose`,
/// this accepts a scale of zero, with which animations hide things.
inline Transform decompose(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i) axes[i] = scale[i] == 0 ? glm::dmat3(1)[i] : axes[i] / scale[i];
    for (int i = 0; i < 3; ++i) {
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
    return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

/// The place of something at `eye` whose -Z looks along `forward`.
inline glm::dmat4 looking(const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up) {
    glm::dmat4 place = glm::mat4_cast(glm::quatLookAt(glm::normalize(forward), up));
    place[3] = {eye, 1};
    return place;
}

/// The vertical field of view of a picture that is `aspect` times as wide as it is high.
inline double vertical_angle(double horizontal, double aspect) {
    return 2 * std::atan(std::tan(horizontal / 2) / aspect);
}

}  // namespace twinray::importer
