#include "core/shading/frame_params.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <stdexcept>

#include "core/bvh/tolerances.hpp"
#include "core/lanes/colour.hpp"
#include "core/shading/lights/sky.hpp"
#include "core/shading/studio_arrays.hpp"

namespace twinray {
namespace {

ShaderKind shader_for(const FrameRequest& request, bool layered) {
    if (request.is_studio()) {
        if (request.samples.count > 0 || request.look == Look::realistic)
            return layered ? ShaderKind::layered_paths : ShaderKind::paths;
        return layered ? ShaderKind::layered_preview : ShaderKind::preview;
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

Samples samples_for(const FrameRequest& request, const FrameParams& frame) {
    const int count = request.mode == Mode::supersampled ? 4 : 1;
    // Each live frame goes on where the last left off, in a sequence that repeats after days.
    constexpr int frame_bits = 0xFFFFFF;
    if (frame.is_live) return {(request.frame_number & frame_bits) * count, count};
    return frame.traces_paths() ? request.samples : Samples{0, count};
}

Studio studio_for(const FrameRequest& request, const Scene& scene) {
    constexpr float floor_gap = 1e-4F;
    Studio studio{};
    studio.sky = environment_of(request)->sky;
    const float turn = glm::radians(request.environment_turn);
    studio.sky.turn = {std::cos(turn), std::sin(turn)};
    studio.sky.key_direction =
        request.environment ? turned(studio.sky.key_direction, studio.sky.turn.x, studio.sky.turn.y)
                            : normalize(request.light);
    studio.fill = request.fill;
    studio.exposure = 1;
    studio.compensation = std::exp2(request.exposure);
    const glm::vec3 from_sky = sky_irradiance<float>(studio.sky, {0, 1, 0}) + 1e-6F;
    const glm::vec3 from_key = studio.sky.key_light * std::max(studio.sky.key_direction.y, 0.0F);
    studio.floor_key_share = from_key / (from_key + from_sky);
    studio.floor_sky_luminance = luminance(from_sky);
    const SweptProfile& bulk = scene.profile;
    const double floor_height = bulk.centre.y - bulk.half_extent.y - floor_gap * bulk.radius();
    studio.floor_height = static_cast<float>(scene.model_to_scene({0, floor_height, 0}).y);
    studio.floor = request.floor && request.camera.eye.y > floor_height;
    studio.transparent_background = request.transparent_background;
    return studio;
}

void place_camera(const FrameRequest& request, const Scene& scene, const Pose& pose,
                  FrameParams& frame) {
    const Camera& camera = request.camera;
    const CameraAxes axes(camera);
    const glm::dvec3 eye = scene.model_to_scene(camera.eye);
    const double pixel_angle = 2 * camera.half_height() / request.size.height;
    const double step = pixel_angle * (camera.orthographic ? camera.distance() / scene.unit : 1);
    const glm::dvec3 to_corner =
        (axes.right * (-0.5 * request.size.width) + axes.down * (-0.5 * request.size.height)) *
        step;
    // Parallel rays are as far ahead as the one that passes through the middle of the model.
    const glm::dvec3 middle = pose.bounds.empty() ? eye : pose.bounds.centre();
    const double depth = std::max(glm::dot(middle - eye, axes.forward), 0.0);
    const double start =
        pose.empty_distance(camera.orthographic ? middle - axes.forward * depth : eye);

    frame.eye = eye;
    frame.grid = {camera.orthographic ? to_corner : to_corner + axes.forward, axes.right * step,
                  axes.down * step};
    frame.orthographic = camera.orthographic;
    frame.forward = axes.forward;
    frame.start = static_cast<float>(start);
    frame.pixel_angle = static_cast<float>(pixel_angle);
    // In a model of the usual kind, rays start within this distance of the origin.
    constexpr double usual_start = 2.5;
    const double farthest_start =
        std::min(glm::length(eye), glm::length(middle) + 1.25 * pose.bounds.radius());
    frame.tie_distance =
        tie_distance * static_cast<float>(std::max(farthest_start / usual_start, 1.0));
}

}  // namespace

const std::shared_ptr<const Environment>& environment_of(const FrameRequest& request) {
    return request.environment ? request.environment : studio_environment();
}

void check_size(Size size) {
    if (std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > max_image_side) {
        throw std::invalid_argument(
            fmt::format("a picture's sides must be 1 to {}", max_image_side));
    }
}

FrameParams make_frame_params(const FrameRequest& request, const Scene& scene, const Pose& pose,
                              const SceneView& view, StudioArrays& arrays) {
    FrameParams frame{};
    frame.scene = view;
    frame.shader = shader_for(request, view.has_layered_materials);
    frame.mode = request.mode;
    frame.size = request.size;
    place_camera(request, scene, pose, frame);
    frame.light = scene.model_to_scene(request.light);
    frame.centre = scene.model_to_scene(scene.profile.centre);
    frame.radius = static_cast<float>(scene.profile.radius() / scene.unit);
    frame.tag_bits = TriangleTag::face | (request.is_studio() ? view.tag_flags : 0);
    frame.flat_normals = request.flat_normals;
    frame.is_live = frame.traces_paths() && request.samples.count == 0;
    frame.samples = samples_for(request, frame);
    if (request.is_studio()) {
        frame.studio = studio_for(request, scene);
        arrays.supply(request, scene, pose, frame.studio);
    }
    return frame;
}

}  // namespace twinray
