#pragma once

// The arrays that go wherever a vertex's position goes, in a `Mesh` or a `Geometry`.

#include <algorithm>
#include <span>

#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// Calls `visit` with a pointer to each such member.
template <class Visit>
void for_each_vertex_array(const Visit& visit) {
    visit(&MeshData::attributes);
    visit(&MeshData::extras);
    visit(&MeshData::joint_weights);
    visit(&MeshData::morph_offsets);
}

/// Whether vertices have more than a position and attributes.
inline bool has_side_data(const MeshData& mesh) {
    return !mesh.extras.empty() || !mesh.joint_weights.empty() || !mesh.morph_offsets.empty();
}

/// How many items of one of its arrays each vertex of a mesh has.
template <class AnyMesh, class Array>
std::size_t width_of(const AnyMesh& mesh, const Array& array) {
    return mesh.positions.empty() ? 0 : array.size() / mesh.positions.size();
}

/// One vertex's items in one of a mesh's arrays.
template <class AnyMesh, class Array>
auto items_of(const AnyMesh& mesh, Array& array, std::size_t vertex) {
    const std::size_t width = width_of(mesh, array);
    return std::span(array).subspan(vertex * width, width);
}

inline void copy_vertex(Mesh& mesh, std::size_t from, std::size_t to) {
    if (from == to) return;
    mesh.positions[to] = mesh.positions[from];
    for_each_vertex_array([&](auto member) {
        auto& array = mesh.*member;
        if (array.empty()) return;
        std::ranges::copy(items_of(mesh, array, from), items_of(mesh, array, to).begin());
    });
}

inline void resize_vertices(Mesh& mesh, std::size_t count) {
    for_each_vertex_array(
        [&](auto member) { (mesh.*member).resize(count * width_of(mesh, mesh.*member)); });
    mesh.positions.resize(count);
}

}  // namespace twinray::importer
