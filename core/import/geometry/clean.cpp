#include "core/import/geometry/clean.hpp"

#include <tbb/parallel_reduce.h>

#include <cmath>
#include <glm/glm.hpp>
#include <limits>

#include "core/import/error.hpp"
#include "core/import/geometry/parallel.hpp"

namespace twinray::importer {
namespace {

constexpr std::uint32_t to_drop = ~0U;

struct Survey {
    glm::dvec3 low{std::numeric_limits<double>::max()};
    glm::dvec3 high{std::numeric_limits<double>::lowest()};
    std::size_t bad_triangles = 0;
};

Survey merge(const Survey& a, const Survey& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high), a.bad_triangles + b.bad_triangles};
}

/// Finds the box of the good triangles, and sets the material of the others to `to_drop`.
Survey survey(Geometry& geometry) {
    using Range = tbb::blocked_range<std::size_t>;
    const auto visit = [&](const Range& range, Survey found) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            Triangle& triangle = geometry.triangles[i];
            const glm::dvec3 a = geometry.positions[triangle.corners.x];
            const glm::dvec3 b = geometry.positions[triangle.corners.y];
            const glm::dvec3 c = geometry.positions[triangle.corners.z];
            const glm::dvec3 across = glm::abs(glm::cross(b - a, c - a));
            if (std::isnormal(across.x + across.y + across.z)) {
                found.low = glm::min(glm::min(found.low, a), glm::min(b, c));
                found.high = glm::max(glm::max(found.high, a), glm::max(b, c));
            } else {
                triangle.material = to_drop;
                ++found.bad_triangles;
            }
        }
        return found;
    };
    return tbb::parallel_reduce(Range(0, geometry.triangles.size(), 4096), Survey{}, visit, merge);
}

/// Adding zero turns -0 into +0, so that equal values have equal bits and weld.
void repair(VertexAttributes& vertex, UpAxis up) {
    const float length = glm::length(vertex.normal);
    vertex.normal =
        std::isnormal(length) ? turn_upright(vertex.normal, up) / length + 0.0F : glm::vec3(0);
    if (!std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {0, 0};
    const bool has_colour = std::isfinite(vertex.colour.x + vertex.colour.y + vertex.colour.z);
    vertex.colour = has_colour ? glm::clamp(vertex.colour, 0.0F, 1.0F) : glm::vec3(1);
}

}  // namespace

CleanMesh clean(Geometry geometry, UpAxis up) {
    const auto [low, high, bad_triangles] = survey(geometry);
    if (bad_triangles == geometry.triangles.size()) {
        fail("all its {} triangles have no area or are not finite", bad_triangles);
    }
    if (bad_triangles > 0) {
        std::erase_if(geometry.triangles, [](const Triangle& t) { return t.material == to_drop; });
    }

    const glm::dvec3 sides = high - low;
    const glm::dvec3 centre = low + sides / 2.0;
    // A power of two, so that scaling rounds nothing.
    const double scale = std::exp2(-std::logb(std::max({sides.x, sides.y, sides.z})));
    Mesh mesh;
    mesh.positions.resize(geometry.positions.size());
    for_each_index(mesh.positions.size(), [&](std::size_t i) {
        const glm::vec3 centred = (geometry.positions[i] - centre) * scale;
        mesh.positions[i] = turn_upright(centred, up) + 0.0F;
    });
    mesh.attributes = std::move(geometry.attributes);
    for_each_index(mesh.attributes.size(), [&](std::size_t i) { repair(mesh.attributes[i], up); });
    mesh.triangles = std::move(geometry.triangles);
    return {std::move(mesh), glm::abs(turn_upright(sides, up)), bad_triangles};
}

}  // namespace twinray::importer
