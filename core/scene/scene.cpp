#include "core/scene/scene.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <set>

#include "core/cancel.hpp"
#include "core/scene/placement.hpp"

namespace twinray {
namespace {

using Range = tbb::blocked_range<std::size_t>;
using Motion = Placement::Motion;

/// Squares of coordinates have to stay finite.
constexpr double farthest_coordinate = 1e9;

/// The meshes whose still copies are worth baking: all if they fit, and otherwise those that add
/// least.
std::set<const Mesh*> meshes_to_bake(std::span<const Placement> placements,
                                     std::size_t most_baked) {
    std::map<const Mesh*, std::size_t> copies;
    std::size_t total = 0;
    for (const Placement& placement : placements) {
        if (placement.motion != Motion::none) continue;
        ++copies[placement.mesh];
        total += placement.mesh->triangles.size();
    }
    std::vector<std::pair<std::size_t, const Mesh*>> by_cost;
    by_cost.reserve(copies.size());
    for (const auto& [mesh, count] : copies)
        by_cost.emplace_back((count - 1) * mesh->triangles.size(), mesh);
    std::ranges::sort(by_cost);
    const std::size_t allowance = total <= most_baked ? total : most_baked / 12;
    std::set<const Mesh*> chosen;
    for (std::size_t added = 0; const auto& [cost, mesh] : by_cost) {
        if ((added += cost) <= allowance) chosen.insert(mesh);
    }
    return chosen;
}

/// Fills a scene's arrays and its lists of what is where.
class Assembler {
public:
    Assembler(SceneGraph& graph, Scene& scene, std::span<const Placement> placements)
        : graph_(graph), scene_(scene), part_of_(graph.nodes.size(), -1) {
        list_parts(placements);
    }

    void bake(const Placement& placement) {
        const Mesh* mesh = placement.mesh;
        glm::dmat4 map = scene_.world_to_scene * placement.to_world;
        if (auto cut = scene_.unit < 1 ? subdivide_toward_origin(*mesh, map) : std::nullopt) {
            mesh = &subdivided_.emplace_back(std::move(*cut));
            map = glm::dmat4(1);
        }
        const IndexRange faces = append(*mesh, map);
        for_each_run(*mesh, placement.node, [&](IndexRange run, std::uint32_t node) {
            scene_.baked.push_back({{{faces.first + run.first, run.count}, {}}, part_of(node)});
        });
    }

    void deform(const Placement& placement) {
        if (scene_.deformed_faces.count == 0) {
            scene_.deformed_faces.first = faces_;
            scene_.deformed_vertices.first = vertices_;
        }
        const int deformer =
            static_cast<int>(scene_.rig.add(graph_, placement.node, placement.copy));
        scene_.instances.push_back(
            {add_geometry(*placement.mesh, scene_.world_to_scene * placement.to_world),
             part_of(placement.node), placement.node, glm::dmat4(1), deformer});
        scene_.deformed_faces.count += placement.mesh->triangles.size();
        scene_.deformed_vertices.count += placement.mesh->positions.size();
    }

    /// A shared geometry has the radius 1 too, so that the same tolerances suit it.
    void share(const Placement& placement) {
        const Mesh& mesh = *placement.mesh;
        const auto [entry, is_new] = shared_.try_emplace(&mesh);
        auto& [geometry, to_mesh] = entry->second;
        if (is_new) {
            Bounds bounds;
            for (const glm::vec3& position : mesh.positions) bounds.grow(position);
            const glm::dmat4 map = normalising(bounds.centre(), std::max(bounds.radius(), 1e-30));
            geometry = add_geometry(mesh, map);
            to_mesh = glm::inverse(map);
        }
        scene_.instances.push_back({geometry, part_of(placement.node), placement.node,
                                    placement.copy * mesh.to_node() * to_mesh});
    }

    /// Empties the graph's meshes as it goes, so that little is held twice.
    void fill_arrays(const std::stop_token& stop) {
        scene_.positions.resize(vertices_);
        scene_.attributes.resize(vertices_);
        if (std::ranges::any_of(copies_, [](const Copy& c) { return !c.mesh->extras.empty(); })) {
            scene_.extras.resize(vertices_);
        }
        tbb::parallel_for(std::size_t{0}, copies_.size(),
                          [&](std::size_t i) { copy_vertices(copies_[i], stop); });
        for (Mesh& mesh : graph_.meshes) mesh = {{.triangles = std::move(mesh.triangles)}};

        scene_.faces.resize(faces_);
        tbb::parallel_for(std::size_t{0}, copies_.size(),
                          [&](std::size_t i) { copy_faces(copies_[i], stop); });
        graph_.meshes.clear();

        const auto measure_each = [this](auto& list) {
            tbb::parallel_for(std::size_t{0}, list.size(),
                              [&](std::size_t i) { measure(list[i]); });
        };
        measure_each(scene_.baked);
        measure_each(scene_.geometries);
    }

private:
    struct Copy {
        const Mesh* mesh;
        glm::dmat4 map;
        std::uint32_t first_vertex;
        std::uint32_t first_face;
    };

    template <class Visit>
    static void for_each_run(const Mesh& mesh, std::uint32_t node, const Visit& visit) {
        TriangleRun run{0, node};
        const auto end_at = [&](std::uint32_t end) {
            if (end > run.first) visit(IndexRange{run.first, end - run.first}, run.node);
        };
        for (const TriangleRun& next : mesh.runs) {
            end_at(next.first);
            run = next;
        }
        end_at(mesh.triangles.size());
    }

    void list_parts(std::span<const Placement> placements) {
        const std::vector<Node>& nodes = graph_.nodes;
        std::vector<std::size_t> triangles(nodes.size());
        std::vector<bool> has_own(nodes.size());
        for (const Placement& placement : placements) {
            for_each_run(*placement.mesh, placement.node, [&](IndexRange run, std::uint32_t node) {
                triangles[node] += run.count;
                has_own[node] = true;
            });
            scene_.triangles += placement.mesh->triangles.size();
        }
        for (std::size_t i = nodes.size(); i-- > 0;) {
            if (nodes[i].parent >= 0) triangles[nodes[i].parent] += triangles[i];
        }
        std::vector<bool> hidden(nodes.size());
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Node& node = nodes[i];
            hidden[i] = node.hidden || (node.parent >= 0 && hidden[node.parent]);
            part_of_[i] = node.parent < 0 ? -1 : part_of_[node.parent];
            if (triangles[i] == 0 || (node.name.empty() && (!has_own[i] || part_of_[i] >= 0)))
                continue;
            scene_.parts.push_back({node.name.empty() ? fmt::format("node {}", i) : node.name,
                                    part_of_[i], triangles[i], hidden[i]});
            part_of_[i] = static_cast<int>(scene_.parts.size()) - 1;
        }
    }

    [[nodiscard]] std::uint32_t part_of(std::uint32_t node) const { return part_of_[node]; }

    IndexRange append(const Mesh& mesh, const glm::dmat4& map) {
        if (faces_ + mesh.triangles.size() > max_triangles) {
            throw std::runtime_error(
                fmt::format("it stores more than {} triangles", max_triangles));
        }
        copies_.push_back({&mesh, map, vertices_, faces_});
        vertices_ += mesh.positions.size();
        faces_ += mesh.triangles.size();
        return {copies_.back().first_face, static_cast<std::uint32_t>(mesh.triangles.size())};
    }

    std::uint32_t add_geometry(const Mesh& mesh, const glm::dmat4& map) {
        scene_.geometries.push_back({append(mesh, map), {}});
        return scene_.geometries.size() - 1;
    }

    template <class Body>
    static void for_each_index(std::size_t count, const std::stop_token& stop, const Body& body) {
        tbb::parallel_for(
            Range(0, count, 16384),
            [&](Range range) {
                throw_if_stopped(stop);
                for (std::size_t i = range.begin(); i != range.end(); ++i) body(i);
            },
            tbb::simple_partitioner());
    }

    void copy_vertices(const Copy& copy, const std::stop_token& stop) {
        const Mesh& mesh = *copy.mesh;
        const glm::dmat3 linear(copy.map);
        const double size = std::max(
            {glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]), 1e-300});
        const glm::mat3 turn = linear / size;
        const glm::mat3 turn_normal = normal_matrix(linear / size);
        const float handedness = glm::determinant(linear) < 0 ? -1 : 1;
        for_each_index(mesh.positions.size(), stop, [&](std::size_t i) {
            const std::size_t to = copy.first_vertex + i;
            scene_.positions[to] = glm::clamp(apply(copy.map, mesh.positions[i]),
                                              -farthest_coordinate, farthest_coordinate);
            scene_.attributes[to] = mesh.attributes[i];
            scene_.attributes[to].normal = unit_or_zero(turn_normal * mesh.attributes[i].normal);
            if (scene_.extras.empty()) return;
            VertexExtras extras = mesh.extras.empty() ? VertexExtras() : mesh.extras[i];
            extras.tangent = {normalize(turn * glm::vec3(extras.tangent)),
                              extras.tangent.w * handedness};
            scene_.extras[to] = extras;
        });
    }

    /// A map that mirrors keeps the outside outside.
    void copy_faces(const Copy& copy, const std::stop_token& stop) {
        const bool mirrors = glm::determinant(glm::dmat3(copy.map)) < 0;
        for_each_index(copy.mesh->triangles.size(), stop, [&](std::size_t i) {
            const auto [c, material] = copy.mesh->triangles[i];
            scene_.faces[copy.first_face + i] =
                make_face((mirrors ? glm::uvec3(c.x, c.z, c.y) : c) + copy.first_vertex, material);
        });
    }

    [[nodiscard]] Face make_face(glm::uvec3 c, std::uint32_t material) const {
        const glm::dvec3 a = scene_.positions[c.x];
        const glm::dvec3 across = glm::cross(glm::dvec3(scene_.positions[c.y]) - a,
                                             glm::dvec3(scene_.positions[c.z]) - a);
        const double area = glm::length(across);
        if (area == 0) return {c, material, {0, 1, 0}, 0};
        if (graph_.images.empty()) return {c, material, across / area, 0};
        const glm::dvec2 s = scene_.attributes[c.y].uv - scene_.attributes[c.x].uv;
        const glm::dvec2 t = scene_.attributes[c.z].uv - scene_.attributes[c.x].uv;
        const double uv_area = std::abs(s.x * t.y - s.y * t.x);
        return {c, material, across / area, static_cast<float>(std::sqrt(uv_area / area))};
    }

    void measure(Geometry& geometry) const {
        const auto grow = [this](Range range, const Bounds& so_far) {
            glm::vec3 low(farthest_coordinate);
            glm::vec3 high(-farthest_coordinate);
            for (std::size_t i = range.begin(); i != range.end(); ++i) {
                for (const glm::vec3& p : scene_.corners_of(i)) {
                    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
                    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
                }
            }
            return merged(so_far, {low, high});
        };
        geometry.bounds = tbb::parallel_reduce(
            Range(geometry.faces.first, geometry.faces.end(), 16384), Bounds(), grow, merged);
    }

    SceneGraph& graph_;
    Scene& scene_;
    std::vector<int> part_of_;
    std::vector<Copy> copies_;
    std::deque<Mesh> subdivided_;
    std::map<const Mesh*, std::pair<std::uint32_t, glm::dmat4>> shared_;
    std::uint32_t vertices_ = 0;
    std::uint32_t faces_ = 0;
};

void choose_spaces(std::span<const Placement> placements, Scene& scene) {
    const auto [whole, framed, outliers, detail] = measure(placements);
    if (!std::isnormal(whole.radius())) throw std::runtime_error("the model has no extent");
    scene.world_bounds = whole;
    scene.world_to_model = normalising(whole.centre(), whole.radius());
    scene.world_to_scene = normalising(detail.centre(), detail.radius());
    scene.origin = (detail.centre() - whole.centre()) / whole.radius();
    scene.unit = detail.radius() / whole.radius();
    scene.outliers = outliers;
    scene.profile = profile_of(placements, framed, scene.world_to_model);
}

}  // namespace

Scene::Scene(SceneGraph graph, const SceneOptions& options) {
    animated = options.animated && !graph.clips.empty();
    const Placements placements(graph, animated);
    dropped_triangles = placements.dropped_triangles;
    choose_spaces(placements.all, *this);

    const std::set<const Mesh*> to_bake = meshes_to_bake(placements.all, options.most_baked);
    const auto is_baked = [&](const Placement& p) {
        // A flattened copy has no inverse for rays to go through.
        return p.motion == Motion::none &&
               (to_bake.contains(p.mesh) || glm::determinant(p.to_world) == 0);
    };
    Assembler assembler(graph, *this, placements.all);
    for (const Placement& placement : placements.all) {
        if (is_baked(placement)) assembler.bake(placement);
    }
    for (const Placement& placement : placements.all) {
        if (placement.motion == Motion::deforming) assembler.deform(placement);
    }
    for (const Placement& placement : placements.all) {
        if (placement.motion != Motion::deforming && !is_baked(placement))
            assembler.share(placement);
    }
    assembler.fill_arrays(options.stop);

    materials = std::move(graph.materials);
    for (Material& material : materials)
        material.absorption /= static_cast<float>(world_to_scene[0][0]);
    build_textures(graph.images, materials, textures, texels, options.stop);
    shaded_materials = materials;
    shaded_materials.push_back({.base_colour = glm::vec3(1), .roughness = 0.8F});
    for (Node& node : graph.nodes) node.copies = {};
    static_cast<Hierarchy&>(*this) = std::move(graph);
}

std::size_t Scene::bytes() const {
    return total_bytes(positions, attributes, extras, faces, materials, shaded_materials, textures,
                       texels, instances, baked, nodes) +
           rig.bytes();
}

}  // namespace twinray
