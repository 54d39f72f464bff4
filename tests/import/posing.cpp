#include "tests/import/posing.hpp"

#include <fmt/core.h>

namespace twinray::test {

std::vector<glm::dvec3> corners_at(const Model& model, double seconds, int clip) {
    const Scene& scene = *model.scene;
    std::vector<glm::dvec3> corners;
    const auto add = [&](IndexRange faces, const auto& place_of) {
        for (std::uint32_t face = faces.first; face < faces.end(); ++face) {
            for (int k = 0; k < 3; ++k) corners.push_back(place_of(scene.faces[face].corners[k]));
        }
    };
    const auto add_rigid = [&](IndexRange faces, const glm::dmat4& map) {
        add(faces, [&](std::uint32_t vertex) { return apply(map, scene.positions[vertex]); });
    };
    for (const BakedRun& run : scene.baked)
        add_rigid(run.faces, glm::inverse(scene.world_to_scene));

    const NodeStates states(scene, clip < 0 ? nullptr : &scene.clips.at(clip), seconds);
    const RigPose pose = scene.rig.pose(scene, states, glm::dmat4(1));
    for (const Instance& instance : scene.instances) {
        const IndexRange faces = scene.geometries[instance.geometry].faces;
        if (instance.deformer < 0) {
            add_rigid(faces, states.to_world[instance.node] * instance.to_node);
            continue;
        }
        const Deformer& deformer = scene.rig.deformers[instance.deformer];
        const std::uint32_t first = scene.deformed_vertices.first + deformer.first_output;
        add(faces, [&](std::uint32_t vertex) {
            return deform(scene.rig.view(pose), deformer, vertex - first).position;
        });
    }
    return corners;
}

Bounds bounds_at(const Model& model, double seconds, int clip) {
    Bounds bounds;
    for (const glm::dvec3& corner : corners_at(model, seconds, clip)) bounds.grow(corner);
    return bounds;
}

std::vector<std::string> parts_of(const Model& model) {
    const std::vector<Part>& parts = model.scene->parts;
    std::vector<std::string> paths;
    std::vector<std::string> lines;
    for (const Part& part : parts) {
        paths.push_back(part.parent < 0 ? part.name : paths[part.parent] + '/' + part.name);
        lines.push_back(fmt::format("{}: {}{}", paths.back(), part.triangles,
                                    part.starts_hidden ? " hidden" : ""));
    }
    return lines;
}

}  // namespace twinray::test
