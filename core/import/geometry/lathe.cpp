#include "core/import/geometry/lathe.hpp"

#include <numbers>

namespace twinray::importer {

void add_lathe(const Lathe& lathe, Geometry& geometry) {
    const auto& [profile, segments, frame, colour, material] = lathe;
    const std::uint32_t first = geometry.positions.size();
    const std::uint32_t ring = segments + 1;
    for (std::size_t row = 0; row < profile.size(); ++row) {
        for (int i = 0; i <= segments; ++i) {
            const double angle = 2 * std::numbers::pi * (i % segments) / segments;
            const glm::dvec2 at = profile[row];
            geometry.positions.emplace_back(
                frame * glm::dvec4(-at.x * std::sin(angle), at.y, -at.x * std::cos(angle), 1));
            geometry.attributes.push_back(
                {.uv = glm::vec2(i, row) / glm::vec2(segments, profile.size() - 1),
                 .colour = colour});
        }
    }
    for (std::size_t row = 0; row + 1 < profile.size(); ++row) {
        for (int i = 0; i < segments; ++i) {
            const std::uint32_t low = first + row * ring + i;
            const std::uint32_t high = low + ring;
            if (profile[row].x > 0) geometry.triangles.push_back({{low, low + 1, high}, material});
            if (profile[row + 1].x > 0) {
                geometry.triangles.push_back({{low + 1, high + 1, high}, material});
            }
        }
    }
}

std::vector<glm::dvec2> sphere_profile(double radius, int steps) {
    std::vector<glm::dvec2> profile;
    for (int i = 0; i <= steps; ++i) {
        const double angle = std::numbers::pi * i / steps;
        profile.emplace_back(i == steps ? 0 : radius * std::sin(angle), -radius * std::cos(angle));
    }
    return profile;
}

}  // namespace twinray::importer
