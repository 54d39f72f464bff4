#include "cpu/posed_scene.hpp"

#include <tbb/parallel_for.h>

namespace twinray::cpu {

template <int width>
PosedScene<width>::PosedScene(const Scene& scene, const std::stop_token& stop)
    : scene_(scene),
      bottom_(
          scene,
          [&scene](auto sets, const auto& token) { return WideForest<width>(scene, sets, token); },
          stop),
      view_(view_of(scene, [](const auto& array) { return array.data(); })) {
    if (bottom_.deformed) {
        view_.positions = (positions_ = scene.positions).data();
        view_.attributes = (attributes_ = scene.attributes).data();
        view_.extras = (extras_ = scene.extras).data();
        view_.faces = (faces_ = scene.faces).data();
    }
    update({}, stop);
}

template <int width>
void PosedScene<width>::update(const PoseRequest& request, const std::stop_token& stop) {
    if (pose_ && pose_->request == request) return;
    Pose pose(scene_, request);
    top_ = bottom_.arrange(pose, stop);
    pose_ = std::move(pose);
    if (bottom_.deformed) deform();
    if (!top_.is_flat()) tlas_ = build_tlas<width>(top_.bounds);
    bvh_ = {top_.is_flat() ? nullptr : tlas_.data(), top_.instances.data(), pose_->bounds.reach()};
    view_.transforms = pose_->transforms.data();
    view_.hidden_faces = top_.holds_hidden_faces ? pose_->hidden_faces.data() : nullptr;
}

template <int width>
void PosedScene<width>::deform() {
    const Rig& rig = scene_.rig;
    const DeformedArrays arrays{rig.view(pose_->rig),
                                rig.deformers.data(),
                                static_cast<std::uint32_t>(rig.deformers.size()),
                                scene_.deformed_vertices,
                                positions_.data(),
                                attributes_.data(),
                                extras_.data(),
                                faces_.data()};
    constexpr std::uint32_t vertices_per_task = 512;
    tbb::parallel_for(
        tbb::blocked_range<std::uint32_t>(0, arrays.vertices.count, vertices_per_task),
        [&](auto range) {
            for (std::uint32_t i = range.begin(); i != range.end(); ++i) arrays.pose_vertex(i);
        });
    bottom_.deformed->refit(arrays);
}

template <int width>
std::size_t PosedScene<width>::bytes() const {
    return bottom_.bytes() + total_bytes(tlas_, top_.instances, pose_->transforms, positions_,
                                         attributes_, extras_, faces_);
}

template class PosedScene<4>;
template class PosedScene<8>;
template class PosedScene<16>;

}  // namespace twinray::cpu
