#include "core/shading/frame_params.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <stdexcept>

#include "core/lanes/colour.hpp"
#include "core/shading/looks/studio/sky.hpp"

namespace twinray {
namespace {

ShaderKind shader_for(const FrameRequest& request) {
    if (request.is_studio()) {
        return request.samples.count > 0 ? ShaderKind::studio_refined : ShaderKind::studio_moving;
    }
    switch (request.mode) {
        case Mode::plain:
        case Mode::mlaa: return ShaderKind::classic;
        case Mode::cost: return ShaderKind::cost;
        case Mode::occlusion: return ShaderKind::occlusion;
        case Mode::normals:
        case Mode::edges:
        case Mode::unlit:
        case Mode::lit:
        case Mode::shadows:
        case Mode::supersampled: break;
    }
    return ShaderKind::teaching;
}

Studio studio_for(const FrameRequest& request, const SceneView& scene, const Pixel* sky_texels) {
    constexpr float floor_gap = 1e-4F;
    Studio studio{};
    studio.sky = environment_of(request)->sky;
    if (!request.environment) studio.sky.key_direction = normalize(request.light);
    studio.sky_texels = sky_texels;
    const glm::vec3 from_sky = sky_irradiance<float>(studio.sky, {0, 1, 0}) + 1e-6F;
    const glm::vec3 from_key = studio.sky.key_light * std::max(studio.sky.key_direction.y, 0.0F);
    studio.floor_key_share = from_key / (from_key + from_sky);
    studio.floor_sky_luminance = luminance(from_sky);
    studio.floor_height = -scene.half_extent.y - floor_gap;
    studio.floor = request.floor && request.camera.eye.y > studio.floor_height;
    studio.transparent_background = request.transparent_background;
    return studio;
}

}  // namespace

const std::shared_ptr<const Environment>& environment_of(const FrameRequest& request) {
    return request.environment ? request.environment : studio_environment();
}

FrameParams make_frame_params(const FrameRequest& request, const SceneView& scene,
                              const Pixel* sky_texels) {
    const auto [shortest, longest] = std::minmax(request.size.width, request.size.height);
    if (shortest < 1 || longest > max_image_side) {
        throw std::invalid_argument(
            fmt::format("a picture's sides must be 1 to {}", max_image_side));
    }
    constexpr float nearest_start = 1.25F;
    FrameParams frame{};
    frame.scene = scene;
    frame.shader = shader_for(request);
    frame.mode = request.mode;
    frame.size = request.size;
    frame.eye = request.camera.eye;
    frame.grid = pixel_grid(request.camera, request.size);
    frame.start = std::max(glm::length(frame.eye) - nearest_start, 0.0F);
    frame.pixel_angle = glm::length(frame.grid.down);
    frame.light = request.light;
    frame.flat_normals = request.flat_normals;
    frame.samples = frame.shader == ShaderKind::studio_refined
                        ? request.samples
                        : Samples{0, request.mode == Mode::supersampled ? 4 : 1};
    if (request.is_studio()) frame.studio = studio_for(request, scene, sky_texels);
    return frame;
}

}  // namespace twinray
