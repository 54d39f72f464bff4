#include "core/import/formats/gltf/attachments.hpp"

#include <algorithm>
#include <numbers>

namespace twinray::importer::gltf {
namespace {

FileCamera read_camera(const Json& description, const Json& owner, std::uint32_t node) {
    FileCamera camera{name_of(description), node};
    if (camera.name.empty()) camera.name = name_of(owner);
    if (description.at("type") == "orthographic") {
        camera.height = 2 * std::abs(description.at("orthographic").at("ymag").get<double>());
    } else {
        camera.field_of_view = description.at("perspective").at("yfov").get<double>();
    }
    return camera;
}

FileLight read_light(const Json& description, std::uint32_t node) {
    const glm::vec3 colour = value_or(description, "color", glm::vec3(1));
    FileLight light{.node = node,
                    .intensity = colour * value_or(description, "intensity", 1.0F),
                    .range = value_or(description, "range", 0.0F)};
    if (description.at("type") == "directional") {
        light.kind = FileLight::Kind::directional;
        light.range = 0;
    } else if (description.at("type") != "point") {
        if (description.at("type") != "spot") fail("it is no point, spot or directional light");
        const Json& cone = member(description, "spot");
        light.kind = FileLight::Kind::spot;
        light.inner_angle = value_or(cone, "innerConeAngle", 0.0F);
        light.outer_angle = value_or(cone, "outerConeAngle", std::numbers::pi_v<float> / 4);
    }
    for (const float number : {light.intensity.x, light.intensity.y, light.intensity.z, light.range,
                               light.inner_angle, light.outer_angle}) {
        if (!std::isfinite(number) || number < 0) fail("it has the impossible number {}", number);
    }
    light.outer_angle = std::min(light.outer_angle, std::numbers::pi_v<float> / 2);
    light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    return light;
}

}  // namespace

void read_attachments(const Document& document, const Nodes& nodes, Draft& draft) {
    const Json& lights = member(extension(document.root(), "KHR_lights_punctual"), "lights");
    for (std::uint32_t i = 0; i < nodes.all().size(); ++i) {
        const Json& node = *nodes.all()[i].description;
        read_optional("a camera", draft.warnings, [&] {
            if (!node.contains("camera")) return;
            draft.hierarchy.cameras.push_back(
                read_camera(document.entry("cameras", node.at("camera")), node, i));
        });
        read_optional("a light", draft.warnings, [&] {
            const Json& index = member(extension(node, "KHR_lights_punctual"), "light");
            if (index.is_null()) return;
            draft.hierarchy.lights.push_back(read_light(lights.at(whole(index)), i));
        });
    }
}

}  // namespace twinray::importer::gltf
