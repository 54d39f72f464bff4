#include "core/import/formats/fbx/deformers.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

#include "core/import/formats/fbx/model.hpp"
#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer::fbx {
namespace {

/// The sum, over the corners of all polygons, of a target's offset times (x, y, z, 1).
using Moments = glm::dmat4x3;

double squared_distance(const Moments& a, const Moments& b) {
    double sum = 0;
    for (int i = 0; i < Moments::length(); ++i) sum += glm::dot(a[i] - b[i], a[i] - b[i]);
    return sum;
}

/// Assimp has one vertex for each corner.
std::vector<Moments> moments_of_targets(const Geometry& geometry, const glm::dvec3& origin) {
    std::vector<Moments> moments(width_of(geometry, geometry.morph_offsets), Moments(0));
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        const glm::dvec4 place(geometry.positions[vertex] - origin, 1);
        for (std::size_t i = 0;
             const auto& offset : items_of(geometry, geometry.morph_offsets, vertex)) {
            moments[i++] += glm::outerProduct(glm::dvec3(offset.position), place);
        }
    }
    return moments;
}

/// For each control point, the sum of (x, y, z, 1) over the corners that use it.
std::vector<glm::dvec4> corner_sums(const Record& mesh, const glm::dvec3& origin) {
    const std::vector<double> points = mesh.child("Vertices").value(0).numbers();
    std::vector<glm::dvec4> sums(points.size() / 3, glm::dvec4(0));
    for (const double written : mesh.child("PolygonVertexIndex").value(0).numbers()) {
        // A polygon's last corner is stored as its complement.
        const double index = written < 0 ? -1 - written : written;
        if (!(index >= 0 && index < sums.size())) continue;
        const auto point = static_cast<std::size_t>(index);
        sums[point] += glm::dvec4(glm::make_vec3(&points[3 * point]) - origin, 1);
    }
    return sums;
}

Moments moments_of_shape(const Record& shape, std::span<const glm::dvec4> corner_sums) {
    const std::vector<double> indices = shape.child("Indexes").value(0).numbers();
    const std::vector<double> offsets = shape.child("Vertices").value(0).numbers();
    Moments moments(0);
    for (std::size_t i = 0; i < std::min(indices.size(), offsets.size() / 3); ++i) {
        if (!(indices[i] >= 0 && indices[i] < corner_sums.size())) continue;
        moments += glm::outerProduct(glm::make_vec3(&offsets[3 * i]),
                                     corner_sums[static_cast<std::size_t>(indices[i])]);
    }
    return moments;
}

std::map<const Record*, const Record*> clusters_by_bone(const Objects& objects,
                                                        const Record& mesh) {
    std::map<const Record*, const Record*> clusters;
    for (const auto& deformer : objects.sources(mesh, "Deformer")) {
        for (const auto& cluster : objects.sources(*deformer.source, "Deformer")) {
            for (const auto& bone : objects.sources(*cluster.source, "Model")) {
                clusters.try_emplace(bone.source, cluster.source);
            }
        }
    }
    return clusters;
}

}  // namespace

void read_bind_matrices(const Objects& objects, const Record& model,
                        std::span<const Record* const> models, Skin& skin) {
    const auto meshes = objects.sources(model, "Geometry");
    if (meshes.empty()) return;
    const auto clusters = clusters_by_bone(objects, *meshes.front().source);
    for (Joint& joint : skin) {
        const auto cluster = clusters.find(models[joint.node]);
        if (cluster == clusters.end()) continue;
        const std::vector<double> matrix = cluster->second->child("Transform").value(0).numbers();
        if (matrix.size() == 16) joint.inverse_bind = glm::make_mat4(matrix.data());
    }
}

void order_morph_targets(const Objects& objects, const Record& model, Geometry& geometry) {
    const std::size_t targets = width_of(geometry, geometry.morph_offsets);
    if (targets < 2) return;
    std::vector<Objects::Link> shapes;
    for (const BlendChannel& channel : blend_channels(objects, model)) {
        std::ranges::copy(objects.sources(*channel.record, "Geometry"), std::back_inserter(shapes));
    }
    if (shapes.size() != targets) return;

    const glm::dvec3 origin = geometry.positions.front();
    const std::vector<Moments> moments = moments_of_targets(geometry, origin);
    const auto sums = corner_sums(*objects.sources(model, "Geometry").front().source, origin);
    std::vector<std::size_t> order(targets);
    std::iota(order.begin(), order.end(), 0);
    for (auto next = order.begin(); const Objects::Link& shape : shapes) {
        const Moments wanted = moments_of_shape(*shape.source, sums);
        const auto gap = [&](std::size_t target) {
            return squared_distance(moments[target], wanted);
        };
        std::iter_swap(next, std::ranges::min_element(next, order.end(), {}, gap));
        ++next;
    }

    std::vector<MorphOffset> before;
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        const auto offsets = items_of(geometry, geometry.morph_offsets, vertex);
        before.assign(offsets.begin(), offsets.end());
        for (std::size_t i = 0; i < targets; ++i) offsets[i] = before[order[i]];
    }
}

}  // namespace twinray::importer::fbx
