#include "core/shading/frame_params.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <stdexcept>

#include <numbers>
#include "core/bvh/tolerances.hpp"
#include "core/lanes/colour.hpp"
#include "core/shading/frame_arrays.hpp"
#include "core/shading/lights/sky.hpp"

namespace twinray {
namespace {

ShaderKind shader_for(const FrameRequest& request, bool layered) {
    if (request.is_studio()) {
        if (request.samples.count > 0 || request.look == Look::realistic)
            return layered ? ShaderKind::layered_paths : ShaderKind::paths;
        return layered ? ShaderKind::layered_preview : ShaderKind::preview;
    }
    if (request.surface > SurfaceView::clay) return ShaderKind::surface;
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

Studio studio_for(const FrameRequest& request, const Scene& scene, const Pose& pose) {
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
    double lowest = bulk.centre.y - bulk.half_extent.y;
    if (pose.request.explosion > 0)
        lowest = std::min(lowest, scene.scene_to_model(pose.bounds.low).y);
    const double floor_height = lowest - floor_gap * bulk.radius();
    studio.floor_height = static_cast<float>(scene.model_to_scene({0, floor_height, 0}).y);
    const Camera& camera = request.camera;
    studio.floor =
        request.floor && camera.eye.y > (camera.orthographic ? camera.target.y : floor_height);
    studio.transparent_background = request.transparent_background || request.background;
    return studio;
}

SectionPlane plane_of(const Section& section) {
    // What lies in the plane is kept.
    const double lift = surface_offset / 2 * std::max(std::abs(section.offset), 1.0);
    SectionPlane plane{
        true, section.caps, section.normal, static_cast<float>(section.offset + lift), {}};
    for (int i = 0; i < SectionPlane::probes; ++i) {
        // Along no axis or diagonal, which models' own faces follow.
        const float angle =
            0.7F + 2 * std::numbers::pi_v<float> * static_cast<float>(i) / SectionPlane::probes;
        plane.probe_directions.at(i) =
            to_world_around(plane.normal, {std::cos(angle), std::sin(angle), 0});
    }
    return plane;
}

void place_camera(const FrameRequest& request, const Scene& scene, const Pose& pose,
                  FrameParams& frame) {
    const Camera& camera = request.camera;
    const CameraAxes axes(camera);
    glm::dvec3 eye = scene.model_to_scene(camera.eye);
    const glm::dvec3 middle = pose.bounds.empty() ? eye : pose.bounds.centre();
    double pixel_angle = 2 * camera.half_height() / request.size.height;
    double step = pixel_angle;
    double start = pose.empty_distance(eye);
    if (camera.orthographic) {
        // Parallel rays are traced from outside the model, and their cones are a pixel wide in it.
        // Where the model is vast, they start no farther from the view than floats allow.
        const double precise = 50 * std::max(camera.distance() / scene.unit, 1.0);
        const double reach = std::clamp(pose.clearance(), 1e-6, precise);
        const glm::dvec3 focus = reach < precise ? middle : scene.model_to_scene(camera.target);
        const double depth = 2 * reach;
        eye += axes.forward * (glm::dot(focus - eye, axes.forward) - depth);
        step = camera.height() / scene.unit / request.size.height;
        pixel_angle = step / depth;
        start = depth - reach;
    }
    const glm::dvec3 to_corner =
        (axes.right * (-0.5 * request.size.width) + axes.down * (-0.5 * request.size.height)) *
        step;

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
        std::min(glm::length(eye), glm::length(middle) + pose.clearance());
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
                              const SceneView& view, FrameArrays& arrays) {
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
        frame.studio = studio_for(request, scene, pose);
        frame.background = request.background.value_or(0);
    }
    if (request.section) frame.section = plane_of(scene.model_to_scene(*request.section));
    frame.surface = request.surface;
    frame.repaints = frame.section.caps || request.surface == SurfaceView::clay;
    arrays.supply(request, scene, pose, frame);
    return frame;
}

}  // namespace twinray
