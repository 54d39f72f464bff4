#pragma once

#include "core/frame/request.hpp"
#include "core/scene/scene.hpp"
#include "core/shading/environment.hpp"

namespace twinray {

/// A scene's arrays, in the memory of the engine that reads them.
struct SceneView {
    const glm::vec3* positions;
    const VertexAttributes* attributes;
    const Face* faces;
    const Material* materials;
    const TextureLayout* textures;
    const Pixel* texels;
    glm::vec3 half_extent;
    bool lets_light_through;
};

/// `place(array)` returns where the engine keeps a copy of the array.
template <class Place>
SceneView view_of(const Scene& scene, Place place) {
    bool lets_light_through = false;
    for (const Material& m : scene.materials) lets_light_through |= m.lets_light_through();
    return {place(scene.positions),    place(scene.attributes), place(scene.faces),
            place(scene.materials),    place(scene.textures),   place(scene.texels),
            scene.profile.half_extent, lets_light_through};
}

/// Which compiled form of the integrator draws a frame.
enum class ShaderKind { classic, teaching, occlusion, cost, studio_moving, studio_refined };

/// The studio look's settings.
struct Studio {
    Sky sky;
    /// The environment's texels, in the engine's memory.
    const Pixel* sky_texels;
    /// The share of the open floor's light that comes from the key light.
    glm::vec3 floor_key_share;
    /// The luminance of the sky over the floor, averaged as a matt surface does.
    float floor_sky_luminance;
    float floor_height;
    bool floor;
    bool transparent_background;
};

/// A request, worked out into the plain values that shading reads. CUDA kernels take it by value.
struct FrameParams {
    SceneView scene;
    ShaderKind shader;
    Mode mode;
    Size size;
    glm::vec3 eye;
    PixelGrid grid;
    /// Camera rays start this far from the eye, near the model, where floats are fine enough.
    float start;
    /// A pixel's width at distance 1.
    float pixel_angle;
    glm::vec3 light;
    bool flat_normals;
    /// At least one sample.
    Samples samples;
    Studio studio;
};

/// The environment that lights a request; the engine passes its texels to `make_frame_params`.
const std::shared_ptr<const Environment>& environment_of(const FrameRequest& request);

/// Throws if the request is outside the limits. `sky_texels` is read only in the studio look.
FrameParams make_frame_params(const FrameRequest& request, const SceneView& scene,
                              const Pixel* sky_texels);

}  // namespace twinray
