#include "core/import/cycles.hpp"
#include "core/import/formats/dae/clips.hpp"
#include "core/import/formats/dae/repair.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/transform.hpp"

// Assimp reads the nodes, meshes, materials and skins. The rest is read here, as it loses curves'
// kinds of interpolation and most cameras' angles.

namespace twinray::importer {
namespace {

using namespace dae;

void refuse_cycles(const Document& document) {
    std::multimap<Element, Element> children;
    for (const auto& use : document.root().select_nodes("//instance_node")) {
        children.emplace(use.parent(), document.node(use.node().attribute("url").value()));
    }
    if (children.empty()) return;
    for (const auto& node : document.root().select_nodes("//node/node")) {
        children.emplace(node.parent(), node.node());
    }
    if (has_cycle(children)) fail("its nodes contain each other");
}

FileCamera read_camera(Element description, const std::string& node_name, std::uint32_t node) {
    const Element optics = description.child("optics").child("technique_common").first_child();
    const auto number = [&](const char* name, double otherwise = 0) {
        return optics.child(name).text().as_double(otherwise);
    };
    const double aspect = number("aspect_ratio", 4.0 / 3);
    const double from_width = vertical_angle(glm::radians(number("xfov")), aspect);
    return {node_name.empty() ? name_of(description) : node_name, node,
            glm::radians(number("yfov", glm::degrees(from_width))),
            2 * number("ymag", number("xmag") / aspect)};
}

}  // namespace

Draft read_dae(const InputFile& input) {
    Document document(input.bytes);
    if (!document.root()) return read_with_assimp(input);
    refuse_cycles(document);
    repair(document);
    const Morphs morphs(document);
    const std::string text = document.text();
    InputFile repaired = input;
    repaired.bytes = text;
    Draft draft = read_assimp_draft(repaired, rewrite);

    // Assimp names nodes by their ids.
    Hierarchy& hierarchy = draft.hierarchy;
    std::vector<Element> elements;
    for (const Node& node : hierarchy.nodes) elements.push_back(document.node(node.name));
    morphs.apply(elements, draft);
    for (std::uint32_t i = 0; i < elements.size(); ++i) {
        Node& node = hierarchy.nodes[i];
        node.name = name_of(elements[i]);
        for (const Element use : elements[i].children("instance_camera")) {
            hierarchy.cameras.push_back(read_camera(document.follow(use, "url"), node.name, i));
        }
        if (node.name.empty() && node.mesh >= 0) {
            const auto use = elements[i].select_node("instance_geometry | instance_controller");
            node.name = name_of(document.follow(use.node(), "url"));
        }
    }
    // A root that Assimp has to turn keeps its scale to metres too.
    const Element unit = document.root().child("asset").child("unit");
    hierarchy.metres_per_unit =
        unit.attribute("meter").as_double() / glm::length(hierarchy.nodes.front().matrix[0]);
    read_clips(document, morphs, elements, input.budget, draft);
    return draft;
}

}  // namespace twinray::importer
