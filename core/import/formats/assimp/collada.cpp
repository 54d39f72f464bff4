#include "core/import/formats/assimp/rewrite.hpp"

#include <assimp/material.h>

#include <pugixml.hpp>
#include <sstream>

namespace twinray::importer {
namespace {

/// Assimp gives a mesh that has no material the one whose id sorts first, so that has to be plain.
/// A file that binds no material at all relies on that choice.
void add_plain_material(pugi::xml_node root) {
    if (!root.select_node("//instance_material")) return;
    root.append_child("library_effects").append_child("effect").append_attribute("id") = "!";
    auto material = root.append_child("library_materials").append_child("material");
    material.append_attribute("id") = "!";
    material.append_attribute("name") = AI_DEFAULT_MATERIAL_NAME;
    material.append_child("instance_effect").append_attribute("url") = "#!";
}

/// Assimp crashes on an image that names no file.
void remove_empty_images(pugi::xml_node root) {
    for (const auto& image : root.select_nodes("library_images/image[init_from = '']")) {
        image.parent().remove_child(image.node());
    }
}

}  // namespace

std::string repair_dae(std::string_view file) {
    pugi::xml_document xml;
    // Blanks around a value make Assimp refuse a colour, miss the up axis or crash on a skin.
    if (!xml.load_buffer(file.data(), file.size(), pugi::parse_default | pugi::parse_trim_pcdata)) {
        return std::string(file);
    }
    add_plain_material(xml.document_element());
    remove_empty_images(xml.document_element());
    std::ostringstream out;
    xml.save(out, "", pugi::format_raw);
    return std::move(out).str();
}

}  // namespace twinray::importer
