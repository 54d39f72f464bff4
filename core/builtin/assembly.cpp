#include "core/builtin/assembly.hpp"

#include <algorithm>
#include <map>

#include "core/scene/bounds.hpp"

namespace twinray::builtin {
namespace {

/// A mesh is shared once its copies in one assembly have more triangles than this.
constexpr std::size_t most_merged_triangles = 50'000;

void append(Mesh& whole, const Mesh& shape, const glm::dmat4& place) {
    const glm::uvec3 first_vertex(whole.positions.size());
    const glm::mat3 turn = glm::dmat3(place) / glm::length(place[0]);
    for (const glm::vec3& position : shape.positions)
        whole.positions.emplace_back(apply(place, position));
    for (const VertexAttributes& attributes : shape.attributes)
        whole.attributes.emplace_back(attributes).normal = turn * attributes.normal;
    for (const auto& [corners, material] : shape.triangles)
        whole.triangles.push_back({corners + first_vertex, material});
}

void append(Assembly& whole, const Assembly& shape, const glm::dmat4& place) {
    for (const auto& [mesh, places] : shape.meshes) {
        auto known = std::ranges::find(whole.meshes, mesh, &Assembly::Copies::mesh);
        if (known == whole.meshes.end()) known = whole.meshes.insert(known, {mesh, {}});
        for (const glm::dmat4& inner : places) known->places.push_back(place * inner);
    }
}

}  // namespace

void add(Mesh& whole, const Mesh& shape, const Transform& place) {
    append(whole, shape, place.matrix());
}

Assembly::Assembly(Mesh mesh) {
    if (mesh.triangles.empty()) return;
    meshes.push_back({std::make_shared<Mesh>(std::move(mesh)), {glm::dmat4(1)}});
}

void add(Assembly& whole, const Assembly& shape, const Transform& place) {
    append(whole, shape, place.matrix());
}

void add_around(Assembly& whole, const Assembly& shape, int count, const Transform& first) {
    for (int i = 0; i < count; ++i) {
        const glm::dquat turn = about_y(glm::two_pi<double>() * i / count);
        append(whole, shape, glm::mat4_cast(turn) * first.matrix());
    }
}

Assembly merge_light_meshes(const Assembly& assembly) {
    Assembly result;
    Mesh merged;
    for (const Assembly::Copies& copies : assembly.meshes) {
        if (copies.places.size() * copies.mesh->triangles.size() > most_merged_triangles) {
            result.meshes.push_back(copies);
        } else {
            for (const glm::dmat4& place : copies.places) append(merged, *copies.mesh, place);
        }
    }
    add(result, std::move(merged));
    return result;
}

void add_group(SceneGraph& graph, std::string name, std::vector<NamedAssembly> parts) {
    const int group = static_cast<int>(graph.nodes.size());
    graph.nodes.push_back({.name = std::move(name)});
    std::map<const Mesh*, int> numbers;
    for (NamedAssembly& part : parts) {
        if (part.assembly.meshes.empty()) continue;
        const int parent = static_cast<int>(graph.nodes.size());
        graph.nodes.push_back({.name = std::move(part.name), .parent = group});
        for (auto& [mesh, places] : part.assembly.meshes) {
            const auto [entry, is_new] = numbers.try_emplace(mesh.get(), graph.meshes.size());
            if (is_new) graph.meshes.push_back(std::move(*mesh));
            graph.nodes.push_back(
                {.parent = parent, .mesh = entry->second, .copies = std::move(places)});
        }
    }
}

}  // namespace twinray::builtin
