#include "app/choices/view_choice.hpp"

#include <fmt/format.h>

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
    // A file's origin may be anywhere, so it is no use as a default.
    if (view.eye && !view.target) view.target = scene.profile.centre;
    view.coordinates = Coordinates::model;
    view.check();
    return view;
}

}  // namespace

std::optional<Camera> ViewChoice::camera_in(const Scene& scene) const {
    const ViewChoice view = in_model_space(*this, scene);
    if (!view.eye) return std::nullopt;
    return Camera{*view.eye, view.target.value_or(glm::dvec3(0))};
}

std::optional<glm::vec3> ViewChoice::light_in(const Scene& scene) const {
    return in_model_space(*this, scene).light;
}

void ViewChoice::check() const {
    refuse_if(target && !eye, "--target needs --eye");
    if (coordinates == Coordinates::file) return;
    require_in_range("--eye", eye);
    require_in_range("--target", target);
    require_in_range("--light", light);
    refuse_if(eye == target.value_or(glm::dvec3(0)), "--eye must not be at its target");
    refuse_if(light == glm::dvec3(0), "--light must not be at the model's centre");
}

ViewChoice choice_of(const Scene& scene, const FrameRequest& request) {
    ViewChoice view{.eye = request.camera.eye,
                    .target = request.camera.target,
                    .pose = choice_of(scene, request.pose)};
    if (request.light != standard_light) view.light = request.light;
    return view;
}

}  // namespace twinray
