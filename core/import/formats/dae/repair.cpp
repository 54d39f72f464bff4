#include "core/import/formats/dae/repair.hpp"

#include <assimp/material.h>
#include <fmt/format.h>

#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::dae {
namespace {

/// Assimp gives a mesh that has no material the one whose id sorts first, so that has to be plain.
/// A file that binds no material at all relies on that choice.
void add_plain_material(Element root) {
    if (!root.select_node("//instance_material")) return;
    root.append_child("library_effects").append_child("effect").append_attribute("id") = "!";
    auto material = root.append_child("library_materials").append_child("material");
    material.append_attribute("id") = "!";
    material.append_attribute("name") = AI_DEFAULT_MATERIAL_NAME;
    material.append_child("instance_effect").append_attribute("url") = "#!";
}

/// Assimp crashes on an image that names no file.
void remove_empty_images(Element root) {
    for (const auto& image : root.select_nodes("library_images/image[init_from = '']")) {
        image.parent().remove_child(image.node());
    }
}

/// Assimp looks for a joint's `sid` in the whole scene, so that two characters would share one
/// skeleton. Ids leave no doubt.
void name_joints_by_id(const Document& document) {
    for (const auto& found : document.root().select_nodes("//instance_controller[skeleton]")) {
        std::map<std::string, std::string> ids;
        for (const Element skeleton : found.node().children("skeleton")) {
            for (const auto& joint : document.node(skeleton.child_value())
                                         .select_nodes("descendant-or-self::node[@sid]")) {
                ids.emplace(joint.node().attribute("sid").value(),
                            joint.node().attribute("id").value());
            }
        }
        const Element skin = document.follow(found.node(), "url").child("skin");
        const Element source = document.input(skin.child("joints"), "JOINT");
        std::vector<std::string> names = names_in(source);
        for (std::string& name : names) {
            if (ids.contains(name) && ids[name].find(' ') == std::string::npos) name = ids[name];
        }
        source.child("Name_array").text() = fmt::format("{}", fmt::join(names, " ")).c_str();
    }
}

/// Assimp passes over an element that it does not know.
void hide_what_is_read_elsewhere(Element root) {
    for (const auto& found :
         root.select_nodes("library_animations | library_animation_clips | library_cameras")) {
        found.node().set_name(fmt::format("own_{}", found.node().name()).c_str());
    }
}

}  // namespace

void repair(Document& document) {
    add_plain_material(document.root());
    remove_empty_images(document.root());
    name_joints_by_id(document);
    hide_what_is_read_elsewhere(document.root());
}

std::string rewrite(std::string_view file, CoordinateMap map) {
    const Document document(file);
    if (!document.root()) fail("it is not valid XML");
    const auto map_every = [&](std::size_t period, const char* query) {
        for (const auto& found : document.root().select_nodes(query)) {
            std::vector<double> numbers = read_numbers(found.node().child_value());
            // The last row of a matrix holds no translation.
            const std::size_t count =
                period == 1 ? numbers.size() : std::min<std::size_t>(numbers.size(), 12);
            for (std::size_t i = period - 1; i < count; i += period) numbers[i] = map(numbers[i]);
            found.node().text() = fmt::format("{:.12f}", fmt::join(numbers, " ")).c_str();
        }
    };
    map_every(1,
              "//mesh/source[concat('#', @id) = ../vertices/input[@semantic = "
              "'POSITION']/@source]/float_array");
    map_every(1, "//node/translate");
    map_every(4, "//node/matrix");
    return document.text();
}

}  // namespace twinray::importer::dae
