#include <algorithm>

#include <tuple>
#include "core/scene/deform.hpp"
#include "core/scene/placement.hpp"

namespace twinray {
namespace {

/// The squared length of an edge that has to be halved, or 0. It depends on the edge alone, so the
/// triangles on both sides agree and no crack opens.
double excess(glm::dvec3 a, glm::dvec3 b) {
    // A triangle around the origin has an edge that is 2√3 times its distance, or more.
    constexpr double most_length_per_distance = 3;
    if (std::tie(b.x, b.y, b.z) < std::tie(a.x, a.y, a.z)) std::swap(a, b);
    const glm::dvec3 edge = b - a;
    const double squared = glm::dot(edge, edge);
    const glm::dvec3 nearest = a + edge * std::clamp(-glm::dot(a, edge) / squared, 0.0, 1.0);
    const double allowed = most_length_per_distance * std::max(glm::length(nearest), 1.0);
    return squared > allowed * allowed ? squared : 0;
}

struct Subdivision {
    Mesh mesh;
    std::vector<glm::dvec3> points;

    [[nodiscard]] std::array<double, 3> excesses(glm::uvec3 c) const {
        return {excess(points[c.x], points[c.y]), excess(points[c.y], points[c.z]),
                excess(points[c.z], points[c.x])};
    }

    std::uint32_t add_midpoint(std::uint32_t a, std::uint32_t b) {
        points.push_back((points[a] + points[b]) / 2.0);
        const VertexAttributes p = mesh.attributes[a];
        const VertexAttributes q = mesh.attributes[b];
        mesh.attributes.push_back({unit_or_zero(p.normal + q.normal), (p.uv + q.uv) / 2.0F,
                                   (p.colour + q.colour) / 2.0F});
        if (!mesh.extras.empty()) {
            const VertexExtras r = mesh.extras[a];
            const VertexExtras s = mesh.extras[b];
            mesh.extras.push_back({(r.tangent + s.tangent) / 2.0F,
                                   (r.second_uv + s.second_uv) / 2.0F, (r.alpha + s.alpha) / 2});
        }
        return points.size() - 1;
    }

    void add(glm::uvec3 c, std::uint32_t material) {
        const auto lengths = excesses(c);
        const auto k = static_cast<int>(std::ranges::max_element(lengths) - lengths.begin());
        if (lengths[k] == 0) return mesh.triangles.push_back({c, material});
        const std::uint32_t middle = add_midpoint(c[k], c[(k + 1) % 3]);
        add({c[k], middle, c[(k + 2) % 3]}, material);
        add({middle, c[(k + 1) % 3], c[(k + 2) % 3]}, material);
    }
};

}  // namespace

std::optional<Mesh> subdivide_toward_origin(const Mesh& mesh, const glm::dmat4& map) {
    Subdivision cut;
    for (const glm::vec3& position : mesh.positions) cut.points.push_back(apply(map, position));
    const auto is_fine = [&](const Triangle& t) {
        return cut.excesses(t.corners) == std::array{0.0, 0.0, 0.0};
    };
    if (std::ranges::all_of(mesh.triangles, is_fine)) return std::nullopt;

    const glm::dmat3 linear(map);
    cut.mesh.attributes = mesh.attributes;
    cut.mesh.extras = mesh.extras;
    for (VertexAttributes& vertex : cut.mesh.attributes) {
        if (vertex.normal == glm::vec3(0)) continue;
        vertex.normal = glm::normalize(normal_matrix(linear) * glm::dvec3(vertex.normal));
    }
    for (VertexExtras& vertex : cut.mesh.extras) {
        vertex.tangent = {normalize(glm::vec3(linear * glm::dvec3(vertex.tangent))),
                          vertex.tangent.w};
    }
    const bool mirrors = glm::determinant(linear) < 0;
    auto run = mesh.runs.begin();
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        for (; run != mesh.runs.end() && run->first == i; ++run) {
            cut.mesh.runs.push_back(
                {static_cast<std::uint32_t>(cut.mesh.triangles.size()), run->node});
        }
        const auto [c, material] = mesh.triangles[i];
        cut.add(mirrors ? glm::uvec3(c.x, c.z, c.y) : c, material);
    }
    cut.mesh.positions.assign(cut.points.begin(), cut.points.end());
    return std::move(cut.mesh);
}

}  // namespace twinray
