#include "cpu/posed_scene.hpp"

namespace twinray::cpu {

template <int width>
PosedScene<width>::PosedScene(const Scene& scene, const std::stop_token& stop)
    : scene_(scene),
      bottom_(
          scene,
          [&scene](auto sets, const auto& token) { return WideForest<width>(scene, sets, token); },
          stop),
      view_(view_of(scene, [](const auto& array) { return array.data(); })) {
    if (bottom_.deformed) copies_.emplace(scene).show_in(view_);
    update({}, stop);
}

template <int width>
void PosedScene<width>::update(const PoseRequest& request, const std::stop_token& stop) {
    if (pose_ && pose_->request == request) return;
    Pose pose(scene_, request);
    top_ = bottom_.arrange(pose, stop);
    pose_ = std::move(pose);
    if (copies_) bottom_.deformed->refit(copies_->pose_vertices(scene_, pose_->rig));
    if (!top_.is_flat()) tlas_ = build_tlas<width>(top_.bounds);
    bvh_ = {top_.is_flat() ? nullptr : tlas_.data(), top_.instances.data(), pose_->bounds.reach()};
    view_.transforms = pose_->transforms.data();
    view_.hidden_faces = top_.holds_hidden_faces ? pose_->hidden_faces.data() : nullptr;
}

template <int width>
std::size_t PosedScene<width>::bytes() const {
    return tree_bytes() + total_bytes(top_.instances, pose_->transforms) +
           (copies_ ? copies_->bytes() : 0);
}

template class PosedScene<4>;
template class PosedScene<8>;
template class PosedScene<16>;

}  // namespace twinray::cpu
