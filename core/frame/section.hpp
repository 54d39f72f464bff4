#pragma once

#include <glm/glm.hpp>

namespace twinray {

/// A plane that removes all that lies above it, for every ray. In a request it is in model space.
struct Section {
    /// Of length 1, toward what is removed.
    glm::dvec3 normal{0, 1, 0};
    double offset = 0;
    /// Whether the cut through a solid is closed.
    bool caps = true;

    [[nodiscard]] double height_of(const glm::dvec3& point) const {
        return glm::dot(normal, point) - offset;
    }

    /// The same plane after a map that turns, moves and scales evenly.
    [[nodiscard]] Section transformed(const glm::dmat4& map) const {
        const glm::dvec3 turned = glm::normalize(glm::dmat3(map) * normal);
        return {turned, glm::dot(turned, glm::dvec3(map * glm::dvec4(normal * offset, 1))), caps};
    }

    bool operator==(const Section&) const = default;
};

}  // namespace twinray
