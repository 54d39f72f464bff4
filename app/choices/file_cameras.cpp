#include "app/choices/file_cameras.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/choices/names.hpp"
#include "core/builtin/builtin.hpp"
#include "core/scene/pose.hpp"

namespace twinray {
namespace {

/// In model radii. An orbit this small turns on the spot, and keeps clear of a room's walls.
constexpr double near_target = 0.05;

}  // namespace

Camera file_camera(const Scene& scene, std::size_t index, const PoseRequest& pose) {
    const FileCamera& given = scene.cameras.at(index);
    const glm::dmat4 to_model =
        scene.world_to_model * node_states(scene, pose).to_world[given.node];
    const glm::dvec3 forward = -glm::normalize(glm::dvec3(to_model[2]));

    Camera camera{.eye = to_model[3], .orthographic = given.field_of_view == 0};
    double distance = glm::dot(scene.profile.centre - camera.eye, forward);
    if (camera.orthographic) {
        distance = given.height * scene.world_to_model[0][0] / 2 / camera.half_height();
    } else {
        camera.field_of_view =
            std::clamp(glm::degrees(given.field_of_view), least_field_of_view, most_field_of_view);
        distance = std::max(distance, near_target * scene.profile.radius());
    }
    camera.target = camera.eye + forward * distance;
    if (!std::isnormal(camera.distance())) {
        throw std::runtime_error(fmt::format("the camera '{}' looks nowhere", given.name));
    }

    const CameraAxes level(camera);
    const glm::dvec3 down = -glm::dvec3(to_model[1]);
    const double roll =
        glm::degrees(std::atan2(-glm::dot(down, level.right), glm::dot(down, level.down)));
    // A level camera's rotation is stored in single precision.
    camera.roll = std::abs(roll) < 1e-3 ? 0 : roll;
    return camera;
}

std::size_t find_camera(const Scene& scene, std::string_view name) {
    return require_named(scene.cameras, name, "camera");
}

std::optional<Camera> opening_view(const Model& model, Camera lens) {
    if (model.name != room_name || model.scene->cameras.empty() || lens.orthographic)
        return std::nullopt;
    const Camera own = file_camera(*model.scene, 0);
    lens.eye = own.eye;
    lens.target = own.eye + near_target * CameraAxes(own).forward;
    return lens;
}

}  // namespace twinray
