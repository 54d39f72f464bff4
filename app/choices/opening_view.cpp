#include "app/choices/opening_view.hpp"

#include "core/builtin/builtin.hpp"

namespace twinray {

std::optional<Camera> opening_view(const Model& model) {
    // In model radii. An orbit this small turns on the spot, and keeps clear of the walls.
    constexpr double target_distance = 0.05;
    const Scene& scene = *model.scene;
    if (model.name != room_name || scene.cameras.empty()) return std::nullopt;
    const glm::dmat4 to_model =
        scene.world_to_model * NodeStates(scene, nullptr, 0).to_world[scene.cameras.front().node];
    const glm::dvec3 eye(to_model[3]);
    return Camera{eye, eye - target_distance * glm::normalize(glm::dvec3(to_model[2]))};
}

}  // namespace twinray
