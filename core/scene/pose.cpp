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
    // In an exploded view, each piece moves away from the middle as far again as it lies from it.
    const glm::dvec3 middle = scene.model_to_scene(scene.profile.centre);
    const auto add = [&](std::vector<VisibleGeometry>& list, std::uint32_t index,
                         std::uint32_t part, glm::dmat4 map, const Bounds& own,
                         const Bounds& piece) {
        map[3] += glm::dvec4((piece.transformed(map).centre() - middle) * double{asked.explode}, 0);
        std::uint32_t number = 0;
        if (map != glm::dmat4(1)) {
            const auto transform = transform_of(map);
            if (!transform) return;
            number = transforms.size();
            transforms.push_back(*transform);
            part_of_transform_.push_back(part);
        }
        bounds.grow(list.emplace_back(VisibleGeometry{index, number, own.transformed(map)}).bounds);
    };

    // A part that is split among runs stays together, but its copies part.
    std::vector<Bounds> pieces(asked.explode != 0 ? scene.parts.size() : 0);
    for (const BakedRun& run : pieces.empty() ? std::span<const BakedRun>() : scene.baked)
        pieces[run.part].grow(run.bounds);
    for (std::uint32_t i = 0; i < scene.baked.size(); ++i) {
        const BakedRun& run = scene.baked[i];
        if (!is_hidden(run.part)) {
            add(baked, i, run.part, glm::dmat4(1), run.bounds,
                pieces.empty() ? run.bounds : pieces[run.part]);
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
        const Bounds& own = instance.deformer < 0 ? scene.geometries[instance.geometry].bounds
                                                  : rig.bounds[instance.deformer];
        const glm::dmat4 map =
            instance.deformer < 0
                ? scene.world_to_scene * states.to_world[instance.node] * instance.to_node
                : glm::dmat4(1);
        if (own.radius() < 1e9) add(instances, instance.geometry, instance.part, map, own, own);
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

std::vector<Bounds> part_bounds(const Scene& scene, const Pose& pose) {
    std::vector<Bounds> bounds(scene.parts.size());
    for (const VisibleGeometry& run : pose.baked)
        bounds[scene.baked[run.index].part].grow(run.bounds);
    for (const auto& [geometry, transform, box] : pose.instances) {
        bounds[pose.part_of(scene, scene.geometries[geometry].faces.first, transform)].grow(box);
    }
    for (std::size_t i = bounds.size(); i-- > 0;) {
        if (scene.parts[i].parent >= 0) bounds[scene.parts[i].parent].grow(bounds[i]);
    }
    return bounds;
}

SweptProfile profile_of(const Scene& scene, const PoseRequest& request) {
    constexpr int moments = 12;
    const bool plays = scene.animated && request.clip >= 0;
    if (!plays && !request.hidden && request.explode == 0) return scene.profile;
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
