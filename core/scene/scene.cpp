#include "core/scene/scene.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <map>
#include <stdexcept>
#include <utility>

#include "core/cancel.hpp"

namespace twinray {
namespace {

using Range = tbb::blocked_range<std::size_t>;
using Bounds = std::pair<glm::vec3, glm::vec3>;

Bounds merge(const Bounds& a, const Bounds& b) {
    return {glm::min(a.first, b.first), glm::max(a.second, b.second)};
}

Bounds triangle_bounds(const Mesh& mesh) {
    const glm::vec3 huge(std::numeric_limits<float>::max());
    const auto grow = [&](Range range, const Bounds& so_far) {
        glm::vec3 low = so_far.first;
        glm::vec3 high = so_far.second;
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            const glm::uvec3 c = mesh.triangles[i].corners;
            for (const std::uint32_t corner : {c.x, c.y, c.z}) {
                const glm::vec3& p = mesh.positions[corner];
                low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
                high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
            }
        }
        return Bounds(low, high);
    };
    return tbb::parallel_reduce(Range(0, mesh.triangles.size()), Bounds{huge, -huge}, grow, merge);
}

/// Moves the mesh into scene units and returns half the sides of its box.
glm::vec3 normalise(Mesh& mesh) {
    const auto [low, high] = triangle_bounds(mesh);
    const glm::dvec3 centre = (glm::dvec3(low) + glm::dvec3(high)) / 2.0;
    const glm::dvec3 half = glm::dvec3(high) - centre;
    const double radius = glm::length(half);
    if (!(radius > 0)) throw std::runtime_error("the model has no extent");
    tbb::parallel_for(std::size_t{0}, mesh.positions.size(), [&](std::size_t i) {
        mesh.positions[i] = (glm::dvec3(mesh.positions[i]) - centre) / radius;
    });
    return half / radius;
}

Face make_face(const Mesh& mesh, const Triangle& triangle) {
    const glm::uvec3 c = triangle.corners;
    const glm::dvec3 a = mesh.positions[c.x];
    const glm::dvec3 across =
        glm::cross(glm::dvec3(mesh.positions[c.y]) - a, glm::dvec3(mesh.positions[c.z]) - a);
    const double area = glm::length(across);
    if (area == 0) return {c, triangle.material, {0, 1, 0}, 0};
    if (mesh.images.empty()) return {c, triangle.material, across / area, 0};
    const glm::dvec2 s = mesh.attributes[c.y].uv - mesh.attributes[c.x].uv;
    const glm::dvec2 t = mesh.attributes[c.z].uv - mesh.attributes[c.x].uv;
    const double uv_area = std::abs(s.x * t.y - s.y * t.x);
    return {c, triangle.material, across / area, static_cast<float>(std::sqrt(uv_area / area))};
}

/// Makes one texture for each image and colour space in use, and points the materials at them.
void build_textures(const std::vector<Image>& images, Scene& scene, const std::stop_token& stop) {
    std::map<std::pair<int, TexelEncoding>, std::vector<TextureUse*>> readers;
    for (Material& material : scene.materials) {
        for (auto [use, encoding] : {std::pair{&material.base_texture, TexelEncoding::colour},
                                     {&material.emission_texture, TexelEncoding::colour},
                                     {&material.metallic_roughness_texture, TexelEncoding::data},
                                     {&material.normal_texture, TexelEncoding::data}}) {
            if (use->present()) readers[{use->image, encoding}].push_back(use);
        }
    }
    std::size_t total = 0;
    for (const auto& [key, uses] : readers) total += mipmapped_texels(images[key.first].size);
    scene.texels.reserve(total);
    for (const auto& [key, uses] : readers) {
        throw_if_stopped(stop);
        for (TextureUse* use : uses) use->image = static_cast<int>(scene.textures.size());
        scene.textures.push_back(append_texture(images[key.first], key.second, scene.texels));
    }
}

template <class... Arrays>
std::size_t total_bytes(const Arrays&... arrays) {
    return ((arrays.size() * sizeof(typename Arrays::value_type)) + ...);
}

}  // namespace

Scene::Scene(Mesh mesh, const std::stop_token& stop) : profile(normalise(mesh), mesh.positions) {
    faces.resize(mesh.triangles.size());
    tbb::parallel_for(
        Range(0, faces.size(), 65536),
        [&](Range range) {
            throw_if_stopped(stop);
            for (std::size_t i = range.begin(); i != range.end(); ++i)
                faces[i] = make_face(mesh, mesh.triangles[i]);
        },
        tbb::simple_partitioner());
    positions = std::move(mesh.positions);
    attributes = std::move(mesh.attributes);
    materials = std::move(mesh.materials);
    build_textures(mesh.images, *this, stop);
}

std::size_t Scene::bytes() const {
    return total_bytes(positions, attributes, faces, materials, textures, texels);
}

}  // namespace twinray
