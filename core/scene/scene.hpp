#pragma once

#include <stop_token>

#include <algorithm>
#include "core/frame/framing.hpp"
#include "core/frame/section.hpp"
#include "core/scene/rig.hpp"
#include "core/scene/texture.hpp"

namespace twinray {

/// What shading needs of one triangle. Eight words, so that one SIMD load reads it.
struct alignas(32) Face {
    glm::uvec3 corners;
    std::uint32_t material;
    /// The plane's unit normal, on the outside.
    glm::vec3 normal;
    /// Texture coordinates per unit of length, for choosing a mip level.
    float uv_density;
};

struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] constexpr std::uint32_t end() const { return first + count; }
    bool operator==(const IndexRange&) const = default;
};

/// A named node that has triangles in it or below it.
struct Part {
    std::string name;
    /// Parents come before their children.
    int parent = -1;
    /// Its own and those of the parts below it, in every copy.
    std::size_t triangles = 0;
    bool starts_hidden = false;
};

/// Faces that are traced together.
struct Geometry {
    IndexRange faces;
    /// In the space of their vertices, in the saved pose.
    Bounds bounds;
};

/// Still faces of one part, whose vertices are in scene space.
struct BakedRun : Geometry {
    std::uint32_t part = 0;
};

/// A geometry that is placed anew in each pose.
struct Instance {
    std::uint32_t geometry = 0;
    std::uint32_t part = 0;
    std::uint32_t node = 0;
    /// The geometry's place in the node, unless a deformer puts its vertices in scene space.
    glm::dmat4 to_node{1};
    int deformer = -1;
};

struct SceneOptions {
    /// Whether clips will be played. If not, everything is still, in its saved pose.
    bool animated = false;
    /// Copies are baked into one BVH, which is the quickest to trace, up to this many triangles.
    std::size_t most_baked = 12'000'000;
    std::stop_token stop = {};
};

/// A graph made ready to trace.
///
/// Users and requests speak in *model* space: +Y is up, the centre of the bounding box is the
/// origin and half its diagonal is 1. Engines trace in *scene* space, which is the same unless the
/// model's detail is far smaller than its box. Then that detail has the origin and the radius 1.
struct Scene : Hierarchy {
    /// Throws `Cancelled` soon after the stop.
    explicit Scene(SceneGraph graph, const SceneOptions& options = {});

    /// The memory that the arrays hold.
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] std::array<glm::vec3, 3> corners_of(std::uint32_t face) const {
        const glm::uvec3 c = faces[face].corners;
        return {positions[c.x], positions[c.y], positions[c.z]};
    }

    /// An index into `baked`, or its size for a face that is not baked.
    [[nodiscard]] std::size_t baked_run_of(std::uint32_t face) const {
        return std::ranges::upper_bound(baked, face, {},
                                        [](const BakedRun& run) { return run.faces.end(); }) -
               baked.begin();
    }

    /// The baked ones come first, in the order of the file, then the deformed, then the shared.
    BigArray<Face> faces;
    BigArray<glm::vec3> positions;
    BigArray<VertexAttributes> attributes;
    /// Empty unless some mesh has them.
    BigArray<VertexExtras> extras;
    IndexRange deformed_faces;
    IndexRange deformed_vertices;

    std::vector<BakedRun> baked;
    /// The first are those of the rig's deformers, in their order.
    std::vector<Geometry> geometries;
    std::vector<Instance> instances;
    Rig rig;
    std::vector<Part> parts;
    bool animated = false;

    /// Their `TextureUse::image` indexes `textures`.
    std::vector<Material> materials;
    /// Those, and last a plain white one for clay and the caps of a section.
    std::vector<Material> shaded_materials;
    std::vector<TextureLayout> textures;
    BigArray<Pixel> texels;

    /// In every copy.
    std::size_t triangles = 0;
    std::size_t dropped_triangles = 0;
    /// Triangles so far from the rest that `profile` leaves them out.
    std::size_t outliers = 0;

    /// The bounding box in the nodes' world, which has the file's units and +Y up.
    Bounds world_bounds;
    glm::dmat4 world_to_model{1};
    glm::dmat4 world_to_scene{1};
    /// The origin of scene space in model space, and the length of its unit there.
    glm::dvec3 origin{0};
    double unit = 1;
    /// What a first view shows, in model space.
    SweptProfile profile;

    [[nodiscard]] glm::dvec3 model_to_scene(const glm::dvec3& p) const {
        return (p - origin) / unit;
    }
    [[nodiscard]] Section model_to_scene(const Section& section) const {
        return section.transformed(normalising(origin, unit));
    }
    [[nodiscard]] glm::dvec3 scene_to_model(const glm::dvec3& p) const { return origin + p * unit; }
    [[nodiscard]] glm::dmat4 file_to_model() const { return world_to_model * upright(up); }
};

}  // namespace twinray
