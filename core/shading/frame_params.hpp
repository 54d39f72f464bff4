#pragma once

#include "core/bvh/tolerances.hpp"
#include "core/bvh/triangle_tag.hpp"
#include "core/frame/request.hpp"
#include "core/scene/pose.hpp"
#include "core/scene/scene.hpp"
#include "core/shading/bsdf/albedo_tables.hpp"
#include "core/shading/environment.hpp"
#include "core/shading/lights/local_lights.hpp"

namespace twinray {

/// A scene's arrays, in the memory of the engine that reads them.
struct SceneView {
    const glm::vec3* positions;
    const VertexAttributes* attributes;
    /// Null if the scene has none.
    const VertexExtras* extras;
    const Face* faces;
    const Material* materials;
    const TextureLayout* textures;
    const Pixel* texels;
    /// These two are the pose's. The second is null if no BVH in use holds a hidden face.
    const InstanceTransform* transforms;
    const std::uint32_t* hidden_faces;
    /// Those of `TriangleTag`'s flags that some material has.
    std::uint32_t tag_flags;
    /// The last of `materials`, which no face has.
    std::uint32_t plain_material;
    bool lets_light_through;
    bool has_layered_materials;
};

/// `place(array)` returns where the engine keeps a copy of the array.
template <class Place>
SceneView view_of(const Scene& scene, Place place) {
    SceneView view{};
    view.positions = place(scene.positions);
    view.attributes = place(scene.attributes);
    view.extras = scene.extras.empty() ? nullptr : place(scene.extras);
    view.faces = place(scene.faces);
    view.materials = place(scene.shaded_materials);
    view.plain_material = scene.materials.size();
    view.textures = place(scene.textures);
    view.texels = place(scene.texels);
    for (const Material& material : scene.materials) {
        view.tag_flags |= TriangleTag::flags_of(material);
        view.lets_light_through |= material.lets_light_through();
        view.has_layered_materials |= material.is_layered();
    }
    return view;
}

/// A vector that changes evenly across the picture.
struct PixelGrid {
    glm::vec3 corner;
    glm::vec3 right;
    glm::vec3 down;
};

/// Which compiled form of the integrator draws a frame.
enum class ShaderKind {
    classic,
    teaching,
    occlusion,
    cost,
    surface,
    selection,
    preview,
    layered_preview,
    paths,
    layered_paths
};

/// A `Section`, in scene space.
struct SectionPlane {
    static constexpr int probes = 3;

    bool exists;
    bool caps;
    glm::vec3 normal;
    float offset;
    /// Spread evenly within the plane.
    std::array<glm::vec3, probes> probe_directions;
};

/// See `Pose::bits_of`.
struct SelectionView {
    /// Null if nothing is selected.
    const std::uint32_t* bits;
    std::uint32_t first_transform;
};

/// The studio look's settings.
struct Studio {
    Sky sky;
    /// These three are in the engine's memory: see `FrameArrays`.
    const Pixel* sky_texels;
    AlbedoTables albedo;
    LocalLightsView lights;
    float fill;
    /// Factors: the automatic exposure, and what the user adds to it.
    float exposure;
    float compensation;
    /// The share of the open floor's light that comes from the key light.
    glm::vec3 floor_key_share;
    /// The luminance of the sky over the floor, averaged as a matt surface does.
    float floor_sky_luminance;
    float floor_height;
    bool floor;
    bool transparent_background;
};

/// A request, worked out into plain values in scene space. CUDA kernels take it by value.
struct FrameParams {
    SceneView scene;
    ShaderKind shader;
    Mode mode;
    Size size;
    glm::vec3 eye;
    /// Each ray's direction or, in an orthographic view, its offset from the eye.
    PixelGrid grid;
    bool orthographic;
    /// The exposure meter's view of all directions, in place of the grid.
    bool panoramic;
    glm::vec3 forward;
    /// Camera rays start this far from the eye, near the model, where floats are fine enough.
    float start;
    /// A pixel's width at distance 1.
    float pixel_angle;
    glm::vec3 light;
    /// The sphere around what a first view shows.
    glm::vec3 centre;
    float radius;
    /// The bits of a `TriangleTag` that count: only the studio look has cut-outs and sides.
    std::uint32_t tag_bits;
    float tie_distance;
    bool flat_normals;
    /// At least one sample.
    Samples samples;
    /// Whether it is a moving frame of the realistic look.
    bool is_live;
    Studio studio;

    SectionPlane section;
    SurfaceView surface;
    /// Whether some surfaces are clay or caps.
    bool repaints;
    /// For that view only: see `find_open_edges`.
    const std::uint32_t* open_edges;
    SelectionView selection;
    /// What `Overpaint` puts behind the picture; 0 for nothing.
    Pixel background;

    /// In an instance's own space, rays start near the origin wherever the camera is.
    [[nodiscard]] TWINRAY_SHARED float tie_within(std::uint32_t transform) const {
        return transform == 0 ? tie_distance : twinray::tie_distance;
    }

    [[nodiscard]] TWINRAY_SHARED std::uint32_t rank_bits() const {
        return tag_bits & ~TriangleTag::single_sided;
    }

    [[nodiscard]] bool traces_paths() const {
        return shader == ShaderKind::paths || shader == ShaderKind::layered_paths;
    }

    [[nodiscard]] TWINRAY_SHARED bool filters_hits() const {
        return scene.hidden_faces != nullptr || tag_bits != TriangleTag::face || section.caps;
    }
};

/// The environment that lights a request.
const std::shared_ptr<const Environment>& environment_of(const FrameRequest& request);

/// Throws if a picture cannot have this size.
void check_size(Size size);

class FrameArrays;

FrameParams make_frame_params(const FrameRequest& request, const Scene& scene, const Pose& pose,
                              const SceneView& view, FrameArrays& arrays);

}  // namespace twinray
