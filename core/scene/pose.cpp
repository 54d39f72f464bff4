#include "core/scene/pose.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace twinray {
namespace {

std::array<glm::vec4, 3> rows_of(const glm::dmat4& map) {
    const glm::dmat4 rows = glm::transpose(map);
    return {rows[0], rows[1], rows[2]};
}

/// A map with no inverse is given a little thickness, so that what it flattens stays in view.
std::optional<InstanceTransform> transform_of(glm::dmat4 map) {
    const double size = std::max({glm::length(map[0]), glm::length(map[1]), glm::length(map[2])});
    if (!(size > 1e-12 && size < 1e9 && glm::length(map[3]) < 1e9)) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::length(map[axis]) > 1e-6 * size) continue;
        const glm::dvec3 across =
            glm::cross(glm::dvec3(map[(axis + 1) % 3]), glm::dvec3(map[(axis + 2) % 3]));
        map[axis] = {across * (1e-6 / size), 0};
    }
    if (!(std::abs(glm::determinant(map)) > 1e-14 * size * size * size)) return std::nullopt;
    return InstanceTransform{rows_of(map), rows_of(glm::inverse(map))};
}

void set_bits(std::vector<std::uint32_t>& words, IndexRange range) {
    for (std::uint32_t bit = range.first; bit < range.end();) {
        const std::uint32_t count = std::min(32 - bit % 32, range.end() - bit);
        words[bit / 32] |= ~0U >> (32 - count) << bit % 32;
        bit += count;
    }
}

}  // namespace

Pose::Pose(const Scene& scene, const PoseRequest& asked)
    : request(asked), transforms{*transform_of(glm::dmat4(1))}, part_of_transform_{0} {
    const auto is_hidden = [&](std::uint32_t part) {
        return asked.hidden ? (*asked.hidden)[part] : scene.parts[part].starts_hidden;
    };
    for (std::uint32_t i = 0; i < scene.baked.size(); ++i) {
        const BakedRun& run = scene.baked[i];
        if (!is_hidden(run.part)) {
            baked.push_back({i, 0, run.bounds});
            bounds.grow(run.bounds);
            continue;
        }
        hidden_faces.resize(scene.faces.size() / 32 + 1);
        set_bits(hidden_faces, run.faces);
    }
    if (scene.instances.empty()) return;

    const NodeStates states = node_states(scene, asked);
    rig = scene.rig.pose(scene, states, scene.world_to_scene);
    for (const Instance& instance : scene.instances) {
        if (is_hidden(instance.part)) continue;
        VisibleGeometry shown{instance.geometry, 0, {}};
        if (instance.deformer >= 0) {
            shown.bounds = rig.bounds[instance.deformer];
            if (!(shown.bounds.radius() < 1e9)) continue;
        } else {
            const glm::dmat4 map =
                scene.world_to_scene * states.to_world[instance.node] * instance.to_node;
            const auto transform = transform_of(map);
            if (!transform) continue;
            shown.transform = transforms.size();
            shown.bounds = scene.geometries[instance.geometry].bounds.transformed(map);
            transforms.push_back(*transform);
            part_of_transform_.push_back(instance.part);
        }
        instances.push_back(shown);
        bounds.grow(shown.bounds);
    }
}

std::uint32_t Pose::part_of(const Scene& scene, std::uint32_t face, std::uint32_t transform) const {
    if (transform != 0) return part_of_transform_[transform];
    if (const std::size_t run = scene.baked_run_of(face); run < scene.baked.size())
        return scene.baked[run].part;
    return std::ranges::find_if(scene.instances,
                                [&](const Instance& instance) {
                                    const IndexRange faces =
                                        scene.geometries[instance.geometry].faces;
                                    return face >= faces.first && face < faces.end();
                                })
        ->part;
}

NodeStates node_states(const Scene& scene, const PoseRequest& request) {
    const bool plays = scene.animated && request.clip >= 0;
    return {scene, plays ? &scene.clips.at(request.clip) : nullptr, request.seconds};
}

SweptProfile profile_of(const Scene& scene, const PoseRequest& request) {
    constexpr int moments = 12;
    const bool plays = scene.animated && request.clip >= 0;
    if (!plays && !request.hidden) return scene.profile;
    Bounds whole;
    std::vector<Bounds> boxes;
    PoseRequest moment = request;
    for (int i = 0; i <= (plays ? moments : 0); ++i) {
        if (plays) moment.seconds = scene.clips.at(request.clip).seconds() * i / moments;
        const Pose pose(scene, moment);
        for (const auto* list : {&pose.baked, &pose.instances}) {
            for (const VisibleGeometry& shown : *list) {
                whole.grow(boxes.emplace_back(Bounds{scene.scene_to_model(shown.bounds.low),
                                                     scene.scene_to_model(shown.bounds.high)}));
            }
        }
    }
    const double change = whole.radius() / scene.profile.radius();
    const bool much_the_same = change > 0.95 && (change < 1.1 || scene.outliers > 0);
    if (whole.empty() || much_the_same) return scene.profile;

    SweptProfile profile(whole.centre(), whole.half_extent());
    profile.radii.fill(0);
    const double slice = 2 * profile.half_extent.y / SweptProfile::slices;
    for (const Bounds& box : boxes) {
        const glm::dvec3 outer =
            profile.centre + glm::max(profile.centre - box.low, box.high - profile.centre);
        const int steps = slice > 0 ? static_cast<int>((box.high.y - box.low.y) / slice) + 1 : 1;
        for (int i = 0; i <= steps; ++i) {
            profile.include({outer.x, std::lerp(box.low.y, box.high.y, 1.0 * i / steps), outer.z});
        }
    }
    return profile;
}

}  // namespace twinray
