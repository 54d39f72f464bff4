#include "core/shading/frame_arrays.hpp"
#include "core/scene/open_edges.hpp"

namespace twinray {

void FrameArrays::supply(const FrameRequest& request, const Scene& scene, const Pose& pose,
                         FrameParams& frame) {
    if (request.is_studio()) supply_studio(request, scene, pose, frame.studio);
    if (request.surface == SurfaceView::open_edges && open_edge_words_ == nullptr) {
        open_edges_ = find_open_edges(scene);
        open_edge_words_ = reinterpret_cast<const std::uint32_t*>(place(open_edges, open_edges_));
    }
    frame.open_edges = open_edge_words_;
    if (!request.selected) return;
    if (selected_ != request.selected || selected_pose_ != pose.request) {
        selection_bits_ = pose.bits_of(scene, *request.selected);
        selection_ = {place(selection, selection_bits_),
                      static_cast<std::uint32_t>(scene.faces.size())};
        selected_ = request.selected;
        selected_pose_ = pose.request;
    }
    frame.selection = selection_;
}

void FrameArrays::supply_studio(const FrameRequest& request, const Scene& scene, const Pose& pose,
                                Studio& studio) {
    if (const auto& wanted = environment_of(request); environment_ != wanted) {
        sky_texels_ = place(sky, wanted->texels);
        environment_ = wanted;
    }
    if (!lights_) {
        albedo_cells_ = integrate_albedo_tables(scene.shaded_materials);
        albedo_ = {place(albedo, albedo_cells_)};
        lights_.emplace(scene);
    }
    if (lit_pose_ != pose.request || lit_section_ != request.section) {
        lights_->update(scene, pose, request.section);
        lights_view_ = {place(emitters, lights_->emitters),
                        static_cast<std::uint32_t>(lights_->emitters.size()),
                        lights_->emitters.empty() ? 0 : 1 / lights_->total_weight,
                        scene.deformed_faces,
                        place(punctual, lights_->punctual),
                        static_cast<std::uint32_t>(lights_->punctual.size())};
        lit_pose_ = pose.request;
        lit_section_ = request.section;
    }
    studio.sky_texels = sky_texels_;
    studio.albedo = albedo_;
    studio.lights = lights_view_;
    if (request.surface != SurfaceView::clay) return;
    studio.lights.emitter_count = 0;
    studio.lights.per_emitter_weight = 0;
}

}  // namespace twinray
