#include "core/import/geometry/clean.hpp"

#include <tbb/parallel_reduce.h>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer {
namespace {

constexpr std::uint32_t to_drop = ~0U;

struct Survey {
    /// The largest size of a coordinate.
    double reach = 0;
    std::size_t bad_triangles = 0;
};

/// Whether some morph target moves the triangle's corners apart.
bool can_open(const Geometry& geometry, glm::uvec3 corners) {
    const auto move_alike = [&](std::uint32_t a, std::uint32_t b) {
        return std::ranges::equal(items_of(geometry, geometry.morph_offsets, a),
                                  items_of(geometry, geometry.morph_offsets, b), {},
                                  &MorphOffset::position, &MorphOffset::position);
    };
    const bool distinct =
        corners.x != corners.y && corners.y != corners.z && corners.z != corners.x;
    return distinct && !(move_alike(corners.x, corners.y) && move_alike(corners.x, corners.z));
}

/// Measures the good triangles, and sets the material of the others to `to_drop`.
Survey survey(Geometry& geometry) {
    using Range = tbb::blocked_range<std::size_t>;
    const auto visit = [&](const Range& range, Survey found) {
        glm::dvec3 reach(found.reach);
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            Triangle& triangle = geometry.triangles[i];
            const glm::dvec3 a = geometry.positions[triangle.corners.x];
            const glm::dvec3 b = geometry.positions[triangle.corners.y];
            const glm::dvec3 c = geometry.positions[triangle.corners.z];
            const glm::dvec3 across = glm::abs(glm::cross(b - a, c - a));
            const double area = across.x + across.y + across.z;
            if (std::isnormal(area) || (area == 0 && can_open(geometry, triangle.corners))) {
                reach = glm::max(glm::max(reach, glm::abs(a)), glm::max(glm::abs(b), glm::abs(c)));
            } else {
                triangle.material = to_drop;
                ++found.bad_triangles;
            }
        }
        return Survey{std::max({reach.x, reach.y, reach.z}), found.bad_triangles};
    };
    const auto merge = [](const Survey& a, const Survey& b) {
        return Survey{std::max(a.reach, b.reach), a.bad_triangles + b.bad_triangles};
    };
    return tbb::parallel_reduce(Range(0, geometry.triangles.size(), 4096), Survey{}, visit, merge);
}

void drop_marked_triangles(MeshData& mesh) {
    auto run = mesh.runs.begin();
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        for (; run != mesh.runs.end() && run->first == i; ++run) run->first = kept;
        if (mesh.triangles[i].material != to_drop) mesh.triangles[kept++] = mesh.triangles[i];
    }
    mesh.runs.erase(run, mesh.runs.end());
    mesh.triangles.resize(kept);
}

struct Bulk {
    glm::dvec3 centre{0};
    double radius = 0;
};

/// By the medians of some corners, which neither a far speck nor a vast ground plane can move.
Bulk find_bulk(const Geometry& geometry) {
    constexpr std::size_t most_triangles = 256;
    std::vector<glm::dvec3> corners;
    const std::size_t count = geometry.triangles.size();
    for (std::size_t i = 0; i < count; i += count / most_triangles + 1) {
        const glm::uvec3 triangle = geometry.triangles[i].corners;
        for (int k = 0; k < 3; ++k) corners.push_back(geometry.positions[triangle[k]]);
    }
    const auto median = [&](const auto& measure) {
        const auto middle = corners.begin() + corners.size() / 2;
        std::ranges::nth_element(corners, middle, {}, measure);
        return measure(*middle);
    };
    Bulk bulk;
    for (int axis = 0; axis < 3; ++axis) {
        bulk.centre[axis] = median([=](const glm::dvec3& p) { return p[axis]; });
    }
    bulk.radius = median([&](const glm::dvec3& p) { return glm::distance(p, bulk.centre); });
    return bulk;
}

/// Whether the position needs no more digits than single precision has.
bool fits_floats(const glm::dvec3& position) {
    const auto [x, y, z] = std::bit_cast<std::array<std::uint64_t, 3>>(position);
    return std::countr_zero(x | y | z) >= DBL_MANT_DIG - FLT_MANT_DIG;
}

/// The vector, or `otherwise` if it is not finite. Adding zero turns -0 into +0, so that equal
/// values have equal bits and weld.
template <class Vector>
Vector finite_or(const Vector& vector, const Vector& otherwise) {
    return std::isfinite(glm::dot(vector, Vector(1))) ? vector + 0.0F : otherwise;
}

glm::vec3 unit_or_zero(const glm::vec3& vector) {
    const float length = glm::length(vector);
    return std::isnormal(length) ? vector / length + 0.0F : glm::vec3(0);
}

void repair(VertexAttributes& vertex) {
    vertex.normal = unit_or_zero(vertex.normal);
    vertex.uv = finite_or(vertex.uv, {0, 0});
    vertex.colour = glm::clamp(finite_or(vertex.colour, {1, 1, 1}), 0.0F, 1.0F);
}

void repair(VertexExtras& vertex) {
    vertex.tangent = {unit_or_zero(vertex.tangent), vertex.tangent.w < 0 ? -1 : 1};
    vertex.second_uv = finite_or(vertex.second_uv, {0, 0});
    vertex.alpha = vertex.alpha < 1 ? std::max(vertex.alpha, 0.0F) : 1;
}

/// A vertex that no joint pulls follows the mesh's node.
void repair(std::span<JointWeight> pulls) {
    double sum = 0;
    for (JointWeight& pull : pulls) {
        if (!std::isnormal(pull.weight) || pull.weight < 0) pull = {};
        sum += pull.weight;
    }
    if (sum == 0) sum = pulls.front().weight = 1;
    for (JointWeight& pull : pulls) pull.weight = static_cast<float>(pull.weight / sum);
}

void repair_vertex_data(Mesh& mesh) {
    if (has_side_data(mesh)) mesh.attributes.resize(mesh.positions.size());
    for_each_index(mesh.attributes.size(), [&](std::size_t i) { repair(mesh.attributes[i]); });
    for_each_index(mesh.extras.size(), [&](std::size_t i) { repair(mesh.extras[i]); });
    for_each_index(mesh.joint_weights.empty() ? 0 : mesh.positions.size(),
                   [&](std::size_t i) { repair(items_of(mesh, mesh.joint_weights, i)); });
    for_each_index(mesh.morph_offsets.size(), [&](std::size_t i) {
        auto& [position, normal] = mesh.morph_offsets[i];
        position = finite_or<glm::vec3>(glm::dvec3(position) / mesh.scale, {0, 0, 0});
        normal = finite_or(normal, {0, 0, 0});
    });
}

}  // namespace

Mesh clean(Geometry geometry) {
    const auto [reach, bad_triangles] = survey(geometry);
    if (bad_triangles == geometry.triangles.size()) return {};
    if (bad_triangles > 0) drop_marked_triangles(geometry);

    Mesh mesh;
    const Bulk bulk = find_bulk(geometry);
    if (!std::ranges::all_of(geometry.positions, fits_floats)) mesh.origin = bulk.centre;
    // A power of two rounds nothing. The farthest vertex has to stay finite.
    const double size = bulk.radius > 0 ? std::max(bulk.radius, reach * 0x1p-100) : reach;
    if (std::isnormal(size)) mesh.scale = std::exp2(std::logb(size));
    mesh.positions.resize(geometry.positions.size());
    for_each_index(mesh.positions.size(), [&, shrink = 1 / mesh.scale](std::size_t i) {
        mesh.positions[i] = glm::vec3((geometry.positions[i] - mesh.origin) * shrink) + 0.0F;
    });
    static_cast<MeshData&>(mesh) = std::move(geometry);
    repair_vertex_data(mesh);
    return mesh;
}

}  // namespace twinray::importer
