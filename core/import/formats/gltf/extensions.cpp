#include "core/import/formats/gltf/extensions.hpp"

#include <algorithm>
#include <array>

#include "core/import/io/text_encoding.hpp"

namespace twinray::importer::gltf {
namespace {

constexpr std::array known_extensions{
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_anisotropy",
    "KHR_materials_clearcoat", "KHR_materials_dispersion", "KHR_materials_emissive_strength",
    "KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_transmission",
    "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume",
    "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility",
    "KHR_texture_transform",
    // Metadata, which has nothing to draw.
    "KHR_xmp", "KHR_xmp_json_ld"};

}  // namespace

void check_required_extensions(const Json& root) {
    constexpr std::array harmless_topics{"_animation_", "_lights_", "_materials_",
                                         "_technique",  "_texture", "CESIUM_RTC"};
    for (const Json& entry : member(root, "extensionsRequired")) {
        const auto name = entry.get<std::string>();
        const auto is_its_topic = [&](const char* topic) { return name.find(topic) != name.npos; };
        if (std::ranges::count(known_extensions, name) == 0 &&
            std::ranges::none_of(harmless_topics, is_its_topic)) {
            fail("it requires the extension {:.100}, which Twinray does not read", name);
        }
    }
}

std::set<std::string> unknown_extensions(const Document& document) {
    std::set<std::string> names;
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Json& name : member(document.root(), list)) {
            if (name.is_string()) names.insert(printable(name.get<std::string>()));
        }
    }
    for (const Json& material : member(document.root(), "materials")) {
        for (const auto& item : member(material, "extensions").items()) {
            names.insert(printable(item.key()));
        }
    }
    for (const char* name : known_extensions) names.erase(name);
    return names;
}

}  // namespace twinray::importer::gltf
