#include "app/choices/view_choice.hpp"

#include <fmt/format.h>

#include "app/choices/file_cameras.hpp"
#include "app/flights/camera_path.hpp"
#include "app/support/errors.hpp"

namespace twinray {
namespace {

void require_in_range(std::string_view option, const std::optional<glm::dvec3>& point) {
    if (!point || within_max_coordinate(*point)) return;
    throw UsageError(fmt::format("{} is more than {} model radii from the model's centre", option,
                                 max_coordinate));
}

ViewChoice in_model_space(ViewChoice view, const Scene& scene) {
    if (view.coordinates == Coordinates::model) return view;
    for (std::optional<glm::dvec3>* point : {&view.eye, &view.target, &view.light}) {
        if (*point) *point = apply(scene.file_to_model(), **point);
    }
    if (view.section) view.section = view.section->transformed(scene.file_to_model());
    // A file's origin may be anywhere, so it is no use as a default.
    if (view.eye && !view.target) view.target = scene.profile.centre;
    view.coordinates = Coordinates::model;
    view.check();
    return view;
}

}  // namespace

Camera ViewChoice::with_lens(Camera view) const {
    view.field_of_view = field_of_view.value_or(view.field_of_view);
    view.orthographic |= orthographic;
    view.roll = roll.value_or(view.roll);
    return view;
}

std::optional<Section> ViewChoice::section_in(const Scene& scene) const {
    std::optional<Section> plane = in_model_space(*this, scene).section;
    if (plane) plane->caps = caps.value_or(plane->caps);
    return plane;
}

std::optional<Camera> ViewChoice::camera_in(const Scene& scene) const {
    if (camera)
        return with_lens(file_camera(scene, find_camera(scene, *camera), pose.pose_in(scene)));
    const ViewChoice view = in_model_space(*this, scene);
    if (!view.eye) return std::nullopt;
    return with_lens({*view.eye, view.target.value_or(glm::dvec3(0))});
}

std::optional<glm::vec3> ViewChoice::light_in(const Scene& scene) const {
    return in_model_space(*this, scene).light;
}

void ViewChoice::check() const {
    refuse_if(target && !eye, "--target needs --eye");
    refuse_if(camera && eye, "--camera and --eye cannot both place the camera");
    refuse_if(caps && !section, "--caps needs --section");
    if (coordinates == Coordinates::file) return;
    if (section) require_in_range("--section", section->normal * section->offset);
    require_in_range("--eye", eye);
    require_in_range("--target", target);
    require_in_range("--light", light);
    refuse_if(eye == target.value_or(glm::dvec3(0)), "--eye must not be at its target");
    refuse_if(light == glm::dvec3(0), "--light must not be at the model's centre");
}

ViewChoice choice_of(const Scene& scene, const FrameRequest& request) {
    const Camera& camera = request.camera;
    ViewChoice view{.eye = camera.eye,
                    .target = camera.target,
                    .pose = choice_of(scene, request.pose),
                    .orthographic = camera.orthographic,
                    .section = request.section};
    if (camera.field_of_view != standard_field_of_view) view.field_of_view = camera.field_of_view;
    if (camera.roll != 0) view.roll = camera.roll;
    if (request.light != standard_light) view.light = request.light;
    return view;
}

}  // namespace twinray
