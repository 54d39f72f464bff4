#include "core/import/formats/gltf/nodes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "core/import/formats/gltf/accessor.hpp"

namespace twinray::importer::gltf {
namespace {

constexpr glm::dvec4 no_rotation(0, 0, 0, 1);

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, glm::dvec3(rotation)));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

template <class Element>
glm::dmat4 matrix_of(const Element& element) {
    glm::dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = element(i);
    return matrix;
}

glm::dmat4 local_transform(const Json& node) {
    if (node.contains("matrix")) {
        return matrix_of([&](int i) { return node.at("matrix").at(i).get<double>(); });
    }
    return compose(value_or(node, "translation", glm::dvec3(0)),
                   value_or(node, "rotation", no_rotation), value_or(node, "scale", glm::dvec3(1)));
}

std::vector<const Json*> roots_of(const Document& document) {
    const Json& root = document.root();
    std::vector<const Json*> roots;
    if (!member(root, "scenes").empty()) {
        for (const Json& index :
             member(document.entry("scenes", whole(root, "scene", 0)), "nodes")) {
            roots.push_back(&document.entry("nodes", index));
        }
        return roots;
    }
    std::set<const Json*> children;
    for (const Json& node : member(root, "nodes")) {
        for (const Json& index : member(node, "children")) {
            children.insert(&document.entry("nodes", index));
        }
    }
    for (const Json& node : member(root, "nodes")) {
        if (!children.contains(&node)) roots.push_back(&node);
    }
    return roots;
}

}  // namespace

Nodes::Nodes(const Document& document) : document_(document) {
    // Some exporters give a node several parents, which works unless that closes a loop.
    const std::size_t count = member(document.root(), "nodes").size();
    const std::size_t most = 1'000'000 + count;
    for (const Json* root : roots_of(document)) placed_.push_back({root, local_transform(*root)});
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        if (placed_[i].depth > count || placed_.size() > most) fail("its nodes contain each other");
        place_of_[placed_[i].node] = i;
        for (const Json& index : member(*placed_[i].node, "children")) {
            const Json& child = document.entry("nodes", index);
            placed_.push_back(
                {&child, placed_[i].to_world * local_transform(child), placed_[i].depth + 1});
        }
    }
}

std::vector<glm::dmat4> Nodes::copies(const PlacedNode& placed) const {
    const Json& arrays = member(extension(*placed.node, "EXT_mesh_gpu_instancing"), "attributes");
    if (arrays.empty()) return {placed.to_world};
    const auto array = [&](const char* name) {
        return arrays.contains(name) ? Accessor(document_, arrays.at(name)) : Accessor();
    };
    const Accessor moves = array("TRANSLATION");
    const Accessor turns = array("ROTATION");
    const Accessor scales = array("SCALE");
    std::vector<glm::dmat4> copies(std::max({moves.size(), turns.size(), scales.size()}));
    for (std::size_t i = 0; i < copies.size(); ++i) {
        copies[i] =
            placed.to_world *
            compose(i < moves.size() ? moves.vec3(i) : glm::dvec3(0),
                    i < turns.size() ? glm::dvec4(turns.vec3(i), turns.get(i, 3)) : no_rotation,
                    i < scales.size() ? scales.vec3(i) : glm::dvec3(1));
    }
    return copies;
}

std::vector<glm::dmat4> Nodes::joints(const Json& node) const {
    if (!node.contains("skin")) return {};
    const Json& skin = document_.entry("skins", node.at("skin"));
    const Json& binds = member(skin, "inverseBindMatrices");
    const Accessor inverse_binds = binds.is_null() ? Accessor() : Accessor(document_, binds);
    std::vector<glm::dmat4> joints;
    for (const Json& index : skin.at("joints")) {
        const auto place = place_of_.find(&document_.entry("nodes", index));
        if (place == place_of_.end()) return {};
        const std::size_t i = joints.size();
        joints.push_back(placed_[place->second].to_world);
        if (i >= inverse_binds.size()) continue;
        joints.back() *= matrix_of([&](int k) { return inverse_binds.get(i, k); });
    }
    return joints;
}

}  // namespace twinray::importer::gltf
