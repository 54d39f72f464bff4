#include "core/shading/lights/local_lights.hpp"

#include <algorithm>
#include <numeric>

#include "core/shading/bsdf/material_inputs.hpp"

namespace twinray {
namespace {

/// Beyond this many, what glows is a large part of the scene, which paths find by themselves.
constexpr std::size_t most_emitters = 1 << 20;

/// Takes slots that hold their own emitters, with their weights as shares.
void make_alias_table(std::vector<EmitterSlot>& slots, double total) {
    std::vector<std::uint32_t> poor;
    std::vector<std::uint32_t> rich;
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
        slots[i].own_share *= static_cast<float>(static_cast<double>(slots.size()) / total);
        (slots[i].own_share < 1 ? poor : rich).push_back(i);
    }
    while (!poor.empty() && !rich.empty()) {
        EmitterSlot& taker = slots[poor.back()];
        EmitterSlot& giver = slots[rich.back()];
        poor.pop_back();
        taker.alias = giver.own;
        if ((giver.own_share -= 1 - taker.own_share) >= 1) continue;
        poor.push_back(rich.back());
        rich.pop_back();
    }
}

PunctualLight place(const FileLight& light, const glm::dmat4& to_scene,
                    double units_per_file_unit) {
    const bool directional = light.kind == FileLight::Kind::directional;
    const double range = light.range * units_per_file_unit;
    const bool spot = light.kind == FileLight::Kind::spot;
    const float cone_scale =
        spot ? 1 / std::max(std::cos(light.inner_angle) - std::cos(light.outer_angle), 1e-3F) : 0;
    return {.position = to_scene[3],
            .direction = direction_of(glm::normalize(-glm::dvec3(to_scene[2]))),
            .intensity =
                light.intensity * static_cast<float>(directional ? 1 : square(units_per_file_unit)),
            .directional = directional,
            .per_range2 = range > 0 && !directional ? static_cast<float>(1 / square(range)) : 0,
            .cone_scale = cone_scale,
            .cone_offset = spot ? -std::cos(light.outer_angle) * cone_scale : 1};
}

}  // namespace

LocalLights::LocalLights(const Scene& scene) {
    if (std::ranges::none_of(scene.materials,
                             [](const Material& m) { return emitter_weight_of(m) > 0; }))
        return;
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        const bool deforms = face - scene.deformed_faces.first < scene.deformed_faces.count;
        if (!deforms && emitter_weight_of(scene.materials[scene.faces[face].material]) > 0)
            emissive_faces_.push_back(face);
    }
}

void LocalLights::update(const Scene& scene, const Pose& pose,
                         const std::optional<Section>& section) {
    find_emitters(scene, pose, section);
    punctual.clear();
    if (scene.lights.empty()) return;
    const NodeStates states = node_states(scene, pose.request);
    for (const FileLight& light : scene.lights) {
        punctual.push_back(place(light, scene.world_to_scene * states.to_world[light.node],
                                 scene.world_to_scene[0][0]));
    }
    std::ranges::stable_sort(punctual, std::greater(),
                             [](const PunctualLight& light) { return luminance(light.intensity); });
}

void LocalLights::find_emitters(const Scene& scene, const Pose& pose,
                                const std::optional<Section>& section) {
    emitters.clear();
    double total = 0;
    const auto add = [&](IndexRange faces, std::uint32_t transform) {
        const MatrixRows& to_scene = pose.transforms[transform].to_scene;
        for (auto face = std::ranges::lower_bound(emissive_faces_, faces.first);
             face != emissive_faces_.end() && *face < faces.end() &&
             emitters.size() <= most_emitters;
             ++face) {
            const auto [a, b, c] = scene.corners_of(*face);
            const glm::vec3 middle = transformed(to_scene, (a + b + c) / 3.0F, 1);
            if (section && section->height_of(scene.scene_to_model(middle)) > 0) continue;
            const float area = glm::length(cross(transformed(to_scene, b - a, 0),
                                                 transformed(to_scene, c - a, 0))) /
                               2;
            const float weight =
                area * emitter_weight_of(scene.materials[scene.faces[*face].material]);
            if (weight > 0) emitters.push_back({{*face, transform}, {*face, transform}, weight});
            total += weight;
        }
    };
    for (const VisibleGeometry& run : pose.baked) add(scene.baked[run.index].faces, run.transform);
    for (const VisibleGeometry& copy : pose.instances)
        add(scene.geometries[copy.index].faces, copy.transform);
    if (emitters.size() > most_emitters) emitters.clear();
    total_weight = static_cast<float>(total);
    make_alias_table(emitters, total);
}

}  // namespace twinray
