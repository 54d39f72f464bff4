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

void include_upright_edges(SweptProfile& profile, const Bounds& box) {
    const double slice = 2 * profile.half_extent.y / SweptProfile::slices;
    const int steps = slice > 0 ? static_cast<int>((box.high.y - box.low.y) / slice) + 1 : 1;
    for (int i = 0; i <= steps; ++i) {
        const double y = std::lerp(box.low.y, box.high.y, 1.0 * i / steps);
        for (const double x : {box.low.x, box.high.x}) {
            profile.include({x, y, box.low.z});
            profile.include({x, y, box.high.z});
        }
    }
}

}  // namespace

Pose::Pose(const Scene& scene, const PoseRequest& asked)
    : request(asked), transforms{*transform_of(glm::dmat4(1))}, part_of_transform_{0} {
    for (std::uint32_t i = 0; i < scene.baked.size(); ++i) {
        const BakedRun& run = scene.baked[i];
        if (!hides(scene, run.part)) {
            baked.push_back({i, 0, run.bounds});
            bounds.grow(run.bounds);
            continue;
        }
        hidden_faces.resize(scene.faces.size() / 32 + 1);
        set_bits(hidden_faces, run.faces);
    }
    if (!scene.instances.empty()) place_instances(scene);
    if (request.explosion > 0) explode(scene);
}

bool Pose::hides(const Scene& scene, std::uint32_t part) const {
    return request.hidden ? (*request.hidden)[part] : scene.parts[part].starts_hidden;
}

void Pose::place_instances(const Scene& scene) {
    const NodeStates states = node_states(scene, request);
    rig = scene.rig.pose(scene, states, scene.world_to_scene);
    for (const Instance& instance : scene.instances) {
        if (hides(scene, instance.part)) continue;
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

/// Gives every geometry a transform, and moves those of a part together.
void Pose::explode(const Scene& scene) {
    const auto give_transform = [&](VisibleGeometry& shown, std::uint32_t part) {
        shown.transform = transforms.size();
        transforms.push_back(transforms.front());
        part_of_transform_.push_back(part);
    };
    for (VisibleGeometry& run : baked) give_transform(run, scene.baked[run.index].part);
    // A deformer, its geometry and its instance have one number.
    for (VisibleGeometry& copy : instances) {
        if (copy.transform == 0) give_transform(copy, scene.instances[copy.index].part);
    }

    std::vector<Bounds> of_parts(scene.parts.size());
    for (const auto* list : {&baked, &instances}) {
        for (const VisibleGeometry& shown : *list)
            of_parts[part_of_transform_[shown.transform]].grow(shown.bounds);
    }
    const glm::dvec3 centre = scene.model_to_scene(scene.profile.centre);
    bounds = {};
    for (auto* list : {&baked, &instances}) {
        for (VisibleGeometry& shown : *list) {
            const glm::dvec3 shift =
                (of_parts[part_of_transform_[shown.transform]].centre() - centre) *
                request.explosion;
            auto& [to_scene, to_object] = transforms[shown.transform];
            for (int row = 0; row < 3; ++row) {
                to_scene[row].w += static_cast<float>(shift[row]);
                to_object[row].w -= static_cast<float>(glm::dot(glm::dvec3(to_object[row]), shift));
            }
            shown.bounds = {shown.bounds.low + shift, shown.bounds.high + shift};
            bounds.grow(shown.bounds);
        }
    }
}

std::array<glm::dvec3, 3> Pose::corners_of(const Scene& scene, std::uint32_t face,
                                           std::uint32_t transform) const {
    std::array<glm::dvec3, 3> corners;
    for (int i = 0; i < 3; ++i) {
        const std::uint32_t vertex = scene.faces[face].corners[i];
        glm::dvec4 point(scene.positions[vertex], 1);
        if (const std::uint32_t output = vertex - scene.deformed_vertices.first;
            output < scene.deformed_vertices.count) {
            const std::vector<Deformer>& all = scene.rig.deformers;
            const Deformer& mesh = deformer_of(all.data(), all.size(), output);
            point = {deform(scene.rig.view(rig), mesh, output - mesh.first_output).position, 1};
        }
        for (int row = 0; row < 3; ++row)
            corners[i][row] = glm::dot(glm::dvec4(transforms[transform].to_scene[row]), point);
    }
    return corners;
}

std::vector<std::uint32_t> Pose::bits_of(const Scene& scene, const PartSet& parts) const {
    const auto faces = static_cast<std::uint32_t>(scene.faces.size());
    std::vector<std::uint32_t> bits((faces + transforms.size()) / 32 + 1);
    for (const BakedRun& run : scene.baked) {
        if (parts[run.part]) set_bits(bits, run.faces);
    }
    for (std::size_t i = 0; i < scene.rig.deformers.size(); ++i) {
        if (parts[scene.instances[i].part]) set_bits(bits, scene.geometries[i].faces);
    }
    for (std::uint32_t i = 1; i < transforms.size(); ++i) {
        if (parts[part_of_transform_[i]]) set_bits(bits, {faces + i, 1});
    }
    return bits;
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

Bounds exact_bounds(const Scene& scene, const Pose& pose) {
    Bounds whole;
    for (const VisibleGeometry& run : pose.baked) whole.grow(run.bounds);
    for (const VisibleGeometry& copy : pose.instances) {
        if (copy.index < scene.rig.deformers.size()) whole.grow(copy.bounds);
        if (whole.contains(copy.bounds)) continue;
        const IndexRange faces = scene.geometries[copy.index].faces;
        for (std::uint32_t face = faces.first; face < faces.end(); ++face) {
            for (const glm::dvec3& p : pose.corners_of(scene, face, copy.transform)) whole.grow(p);
        }
    }
    if (whole.empty()) return whole;
    return {scene.scene_to_model(whole.low), scene.scene_to_model(whole.high)};
}

SweptProfile profile_of(const Scene& scene, const PoseRequest& request) {
    constexpr int moments = 12;
    const bool plays = scene.animated && request.clip >= 0;
    if (!plays && !request.hidden && request.explosion == 0) return scene.profile;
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
    if (whole.empty() || (much_the_same && request.explosion == 0)) return scene.profile;

    SweptProfile profile(whole.centre(), whole.half_extent());
    profile.clear();
    for (const Bounds& box : boxes) include_upright_edges(profile, box);
    return profile;
}

}  // namespace twinray
