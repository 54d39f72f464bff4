#include "core/shading/studio_arrays.hpp"

namespace twinray {

void StudioArrays::supply(const FrameRequest& request, const Scene& scene, const Pose& pose,
                          Studio& studio) {
    if (const auto& wanted = environment_of(request); environment_ != wanted) {
        sky_texels_ = place(sky, wanted->texels);
        environment_ = wanted;
    }
    if (!lights_) {
        albedo_cells_ = integrate_albedo_tables(scene.materials);
        albedo_ = {place(albedo, albedo_cells_)};
        lights_.emplace(scene);
    }
    if (lit_pose_ != pose.request) {
        lights_->update(scene, pose);
        lights_view_ = {place(emitters, lights_->emitters),
                        static_cast<std::uint32_t>(lights_->emitters.size()),
                        lights_->emitters.empty() ? 0 : 1 / lights_->total_weight,
                        scene.deformed_faces,
                        place(punctual, lights_->punctual),
                        static_cast<std::uint32_t>(lights_->punctual.size())};
        lit_pose_ = pose.request;
    }
    studio.sky_texels = sky_texels_;
    studio.albedo = albedo_;
    studio.lights = lights_view_;
}

}  // namespace twinray
