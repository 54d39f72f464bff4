#include "gpu/posed_scene.hpp"

#include "core/cancel.hpp"

namespace twinray::gpu {

DeviceForest::DeviceForest(const Scene& scene, std::span<const FaceSet> sets, cudaStream_t stream,
                           const std::stop_token& stop) {
    const PackedBvhs packed = pack_bvhs(scene, sets, stop);
    roots_ = packed.roots;
    refit_.nodes = nodes_.upload(std::span(packed.nodes), stream);
    refit_.pairs = pairs_.upload(std::span(packed.pairs), stream);
    frames_.upload(std::span(packed.frames), stream);
    if (!sets.front().deforms) return;
    const Ancestry ancestry(packed.nodes);
    refit_.leaves = leaves_.upload(std::span(ancestry.leaves), stream);
    refit_.leaf_count = ancestry.leaves.size();
    refit_.parents = parents_.upload(std::span(ancestry.parents), stream);
    refit_.arrivals = arrivals_.reserve<unsigned>(packed.nodes.size());
    arrivals_.clear(stream);
}

PosedScene::PosedScene(const Scene& scene, cudaStream_t stream, const std::stop_token& stop)
    : scene_(scene),
      stream_(stream),
      bottom_(
          scene,
          [&scene, stream](auto sets, const auto& token) {
              return DeviceForest(scene, sets, stream, token);
          },
          stop) {
    const auto keep = [&](const auto& array) {
        throw_if_stopped(stop);
        return upload(arrays_.emplace_back(), array);
    };
    view_ = view_of(scene, keep);
    if (bottom_.deformed) {
        const Rig& rig = scene.rig;
        // The arrays are this engine's own, so it may write to them.
        deformed_ = {
            {keep(rig.rest), keep(rig.joint_weights), keep(rig.morph_offsets), nullptr, nullptr},
            keep(rig.deformers),
            static_cast<std::uint32_t>(rig.deformers.size()),
            scene.deformed_vertices,
            const_cast<glm::vec3*>(view_.positions),
            const_cast<VertexAttributes*>(view_.attributes),
            const_cast<VertexExtras*>(view_.extras),
            const_cast<Face*>(view_.faces)};
    }
    update({}, stop);
}

bool PosedScene::update(const PoseRequest& request, const std::stop_token& stop) {
    if (pose_ && pose_->request == request) return false;
    Pose pose(scene_, request);
    const TopLevel<PackedBlas> top = bottom_.arrange(pose, stop);
    const Pose& now = pose_.emplace(std::move(pose));
    if (bottom_.deformed) {
        deformed_.rig.joints = upload(joints_, now.rig.joints);
        deformed_.rig.morph_weights = upload(morph_weights_, now.rig.morph_weights);
        launch_deform(deformed_, bottom_.deformed->refit_view(), stream_);
    }
    const PackedBvhs tlas = pack_tlas(top.bounds);
    bvh_ = {top.is_flat() ? top.instances[0].blas : PackedBlas{}, upload(tlas_, tlas.nodes),
            tlas.roots[0], upload(instances_, top.instances)};
    view_.transforms = top.is_flat() ? nullptr : upload(transforms_, now.transforms);
    view_.hidden_faces = top.holds_hidden_faces ? upload(hidden_faces_, now.hidden_faces) : nullptr;
    return true;
}

std::size_t PosedScene::bytes() const {
    std::size_t bytes = bottom_.bytes() + transforms_.bytes() + tlas_.bytes() + instances_.bytes();
    for (const Buffer& buffer : arrays_) bytes += buffer.bytes();
    return bytes;
}

}  // namespace twinray::gpu
