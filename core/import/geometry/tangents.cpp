#include "core/import/geometry/tangents.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <span>

#include "core/cancel.hpp"
#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer {
namespace {

/// The texture whose directions a tangent gives. If it is absent, its axes are the vertices' own.
const TextureUse& oriented_texture(const Material& material) {
    if (material.normal_texture.present()) return material.normal_texture;
    if (material.coat_normal_texture.present()) return material.coat_normal_texture;
    return material.anisotropy_texture;
}

glm::vec3 unit_or_zero(glm::vec3 v) {
    const float squared = glm::dot(v, v);
    return std::isnormal(squared) ? v / std::sqrt(squared) : glm::vec3(0);
}

/// The directions on a triangle of an image's right and top. Zero if it covers none of the image.
struct ImageAxes {
    ImageAxes(const Mesh& mesh, glm::uvec3 corners, const TextureUse& use) {
        const auto in_image = [&](std::uint32_t vertex) {
            const glm::vec3 uv(
                use.second_uv ? mesh.extras[vertex].second_uv : mesh.attributes[vertex].uv, 0);
            return glm::vec2(glm::dot(use.to_u, uv), glm::dot(use.to_v, uv));
        };
        const glm::vec2 s = in_image(corners.y) - in_image(corners.x);
        const glm::vec2 t = in_image(corners.z) - in_image(corners.x);
        const glm::vec3 p = mesh.positions[corners.y] - mesh.positions[corners.x];
        const glm::vec3 q = mesh.positions[corners.z] - mesh.positions[corners.x];
        const float area = s.x * t.y - s.y * t.x;
        right = unit_or_zero((p * t.y - q * s.y) / area);
        top = unit_or_zero((p * t.x - q * s.x) / area);
    }

    glm::vec3 right;
    glm::vec3 top;
};

float angle_at(const Mesh& mesh, glm::uvec3 corners, int k) {
    const auto edge = [&](int to) {
        return unit_or_zero(mesh.positions[corners[to % 3]] - mesh.positions[corners[k]]);
    };
    return std::acos(std::clamp(glm::dot(edge(k + 1), edge(k + 2)), -1.0F, 1.0F));
}

/// The tangents around one vertex, apart by the sign of their bitangents.
struct TangentSums {
    glm::vec3 plain{0};
    glm::vec3 mirrored{0};
};

class TangentGenerator {
public:
    explicit TangentGenerator(Mesh& mesh)
        : mesh_(mesh), sums_(mesh.positions.size()), is_mirrored_(mesh.triangles.size()) {
        mesh.extras.resize(mesh.positions.size());
    }

    void add(std::size_t triangle, const TextureUse& use) {
        const glm::uvec3 corners = mesh_.triangles[triangle].corners;
        const ImageAxes axes(mesh_, corners, use);
        const glm::vec3 a = mesh_.positions[corners.x];
        const glm::vec3 flat = unit_or_zero(
            glm::cross(mesh_.positions[corners.y] - a, mesh_.positions[corners.z] - a));
        const auto normal = [&](int k) {
            const glm::vec3 own = mesh_.attributes[corners[k]].normal;
            return own == glm::vec3(0) ? flat : own;
        };
        const bool mirrored =
            glm::dot(glm::cross(normal(0) + normal(1) + normal(2), axes.right), axes.top) < 0;
        is_mirrored_[triangle] = mirrored;
        for (int k = 0; k < 3; ++k) {
            if (glm::vec3(mesh_.extras[corners[k]].tangent) != glm::vec3(0)) continue;
            TangentSums& sums = sums_[corners[k]];
            (mirrored ? sums.mirrored : sums.plain) +=
                unit_or_zero(axes.right - normal(k) * glm::dot(normal(k), axes.right)) *
                angle_at(mesh_, corners, k);
        }
    }

    /// A vertex with both kinds of triangle gives the mirrored ones a copy of itself.
    void finish() {
        std::vector<std::uint32_t> mirrored_vertex(sums_.size());
        std::uint32_t count = sums_.size();
        for (std::uint32_t i = 0; i < sums_.size(); ++i) {
            const bool splits = sums_[i].plain != glm::vec3(0) && sums_[i].mirrored != glm::vec3(0);
            mirrored_vertex[i] = splits ? count++ : i;
        }
        resize_vertices(mesh_, count);
        const auto set = [this](std::uint32_t vertex, glm::vec3 sum, float sign) {
            if (sum != glm::vec3(0)) mesh_.extras[vertex].tangent = {unit_or_zero(sum), sign};
        };
        for (std::uint32_t i = 0; i < sums_.size(); ++i) {
            copy_vertex(mesh_, i, mirrored_vertex[i]);
            set(i, sums_[i].plain, 1);
            set(mirrored_vertex[i], sums_[i].mirrored, -1);
        }
        for (std::size_t i = 0; i < mesh_.triangles.size(); ++i) {
            if (!is_mirrored_[i]) continue;
            glm::uvec3& c = mesh_.triangles[i].corners;
            c = {mirrored_vertex[c.x], mirrored_vertex[c.y], mirrored_vertex[c.z]};
        }
    }

private:
    Mesh& mesh_;
    std::vector<TangentSums> sums_;
    std::vector<bool> is_mirrored_;
};

void generate(Mesh& mesh, std::span<const Material> materials, const std::stop_token& stop) {
    const auto lacks_tangent = [&](const Triangle& triangle) {
        const auto is_bare = [&](int k) {
            return glm::vec3(mesh.extras[triangle.corners[k]].tangent) == glm::vec3(0);
        };
        return needs_tangents(materials[triangle.material]) &&
               (mesh.extras.empty() || is_bare(0) || is_bare(1) || is_bare(2));
    };
    if (std::ranges::none_of(mesh.triangles, lacks_tangent)) return;
    TangentGenerator generator(mesh);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        throw_if_stopped(stop);
        const Triangle& triangle = mesh.triangles[i];
        if (lacks_tangent(triangle))
            generator.add(i, oriented_texture(materials[triangle.material]));
    }
    generator.finish();
}

}  // namespace

bool needs_tangents(const Material& material) {
    return oriented_texture(material).present() || material.anisotropy > 0;
}

void generate_tangents(SceneGraph& graph, const std::stop_token& stop) {
    if (std::ranges::none_of(graph.materials, needs_tangents)) return;
    tbb::parallel_for_each(graph.meshes,
                           [&](Mesh& mesh) { generate(mesh, graph.materials, stop); });
}

}  // namespace twinray::importer
