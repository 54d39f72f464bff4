#include "core/import/formats/dae/morphs.hpp"

#include <utility>

#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer::dae {
namespace {

/// Starts the id of a node that shows Assimp a target, whose own id follows.
constexpr std::string_view target_prefix = "!target ";

/// Fills in one target's offsets, unless its vertices do not match.
bool set_target(Geometry& geometry, std::size_t number, const Geometry& target, bool is_relative) {
    if (target.positions.size() != geometry.positions.size()) return false;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        MorphOffset& offset = items_of(geometry, geometry.morph_offsets, i)[number];
        offset.position =
            target.positions[i] - (is_relative ? glm::dvec3(0) : geometry.positions[i]);
        const glm::vec3 normal = target.attributes[i].normal;
        if (!is_relative && normal != glm::vec3(0))
            offset.normal = normal - geometry.attributes[i].normal;
    }
    return true;
}

}  // namespace

Morphs::Morphs(Document& document) : document_(document) {
    const Element root = document.root();
    for (const auto& found : root.select_nodes("//node/instance_controller")) {
        Element controller = document.follow(found.node(), "url");
        if (const Element skin = controller.child("skin"))
            controller = document.follow(skin, "source");
        if (controller.child("morph"))
            morph_of_node_.emplace(found.parent(), controller.child("morph"));
    }
    for (const auto& found :
         root.select_nodes("//node/instance_controller/@url | //skin/@source")) {
        const Element morph = document.find(found.attribute().value()).child("morph");
        if (morph) found.attribute() = morph.attribute("source").value();
    }
    Element scene = document.follow(root.child("scene").child("instance_visual_scene"), "url");
    for (const auto& found : root.select_nodes("library_controllers/controller/morph")) {
        found.parent().set_name("own_controller");
        for (const std::string& id :
             names_in(document.input(found.node().child("targets"), "MORPH_TARGET"))) {
            Element node = scene.append_child("node");
            node.append_attribute("id") = (std::string(target_prefix) + id).c_str();
            node.append_child("instance_geometry").append_attribute("url") = ('#' + id).c_str();
        }
    }
}

Element Morphs::weights_of(Element node) const {
    const auto found = morph_of_node_.find(node);
    if (found == morph_of_node_.end()) return {};
    return document_.input(found->second.child("targets"), "MORPH_WEIGHT");
}

void Morphs::apply(std::span<const Element> elements, Draft& draft) const {
    std::vector<Node>& nodes = draft.hierarchy.nodes;
    std::map<std::string, int> geometry_of;
    for (Node& node : nodes) {
        if (!node.name.starts_with(target_prefix) || node.mesh < 0) continue;
        geometry_of[node.name.substr(target_prefix.size())] = std::exchange(node.mesh, -1);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].mesh < 0 || !morph_of_node_.contains(elements[i])) continue;
        const Element morph = morph_of_node_.at(elements[i]);
        const bool is_relative = morph.attribute("method").value() == std::string_view("RELATIVE");
        const auto targets = names_in(document_.input(morph.child("targets"), "MORPH_TARGET"));
        Geometry geometry = draft.geometries[nodes[i].mesh];
        geometry.morph_offsets.resize(geometry.positions.size() * targets.size());
        for (std::size_t k = 0; k < targets.size(); ++k) {
            const auto target = geometry_of.find(targets[k]);
            if (target == geometry_of.end() ||
                !set_target(geometry, k, draft.geometries[target->second], is_relative)) {
                draft.warnings.emplace_back(
                    "a morph target is left out: it does not match its mesh");
            }
        }
        nodes[i].mesh = static_cast<int>(draft.geometries.size());
        draft.geometries.push_back(std::move(geometry));
        const std::vector<double> weights = numbers_in(weights_of(elements[i]));
        nodes[i].morph_weights.assign(weights.begin(), weights.end());
    }
}

}  // namespace twinray::importer::dae
