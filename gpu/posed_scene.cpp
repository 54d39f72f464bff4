#include "gpu/posed_scene.hpp"

#include <tbb/task_arena.h>

#include "core/cancel.hpp"
#include "core/engine.hpp"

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
      view_(view_of(scene, [&](const auto& array) { return keep(array, stop); })),
      bottom_(
          scene,
          [&scene, stream](auto sets, const auto& token) {
              return DeviceForest(scene, sets, stream, token);
          },
          stop, build_quick_tree(stop)) {
    if (bottom_.deformed) {
        const Rig& rig = scene.rig;
        // The arrays are this engine's own, so it may write to them.
        deformed_ = {{keep(rig.rest, stop), keep(rig.joint_weights, stop),
                      keep(rig.morph_offsets, stop), nullptr, nullptr},
                     keep(rig.deformers, stop),
                     static_cast<std::uint32_t>(rig.deformers.size()),
                     scene.deformed_vertices,
                     const_cast<glm::vec3*>(view_.positions),
                     const_cast<VertexAttributes*>(view_.attributes),
                     const_cast<VertexExtras*>(view_.extras),
                     const_cast<Face*>(view_.faces)};
    }
    set_pose({}, stop);
}

std::optional<DeviceForest> PosedScene::build_quick_tree(const std::stop_token& stop) {
    std::optional<QuickBvh> quick = build_quick_bvh(scene_, view_, stream_, stop);
    if (!quick) return std::nullopt;
    tree_ = Tree::quick;
    return DeviceForest(std::move(*quick));
}

void PosedScene::start_finished_tree() {
    if (tree_ != Tree::quick || finished_tree_) return;
    int device = 0;
    check(cudaGetDevice(&device), "starting");
    finished_tree_.emplace([&scene = scene_, device](const std::stop_token& stop) {
        check(cudaSetDevice(device), "starting");
        const Stream stream = make_stream();
        const FaceSet baked = BottomLevels<DeviceForest>::baked_faces(scene);
        // Frames that the CPU draws meanwhile come first.
        tbb::task_arena arena(tbb::task_arena::automatic, 1, tbb::task_arena::priority::low);
        DeviceForest forest = arena.execute([&] {
            return DeviceForest(scene, {&baked, 1}, stream.get(), stop);
        });
        check(cudaStreamSynchronize(stream.get()), "copying a tree");
        return forest;
    });
}

void PosedScene::wait_for_finished_tree(const std::stop_token& stop) {
    start_finished_tree();
    if (finished_tree_) finished_tree_->wait(stop);
}

/// Where the host or the device lacks the memory for a second tree, the quick one stays.
void PosedScene::take_finished_tree() {
    tree_ = Tree::quick_for_good;
    try {
        bottom_.replace_baked(std::exchange(finished_tree_, std::nullopt)->get());
    } catch (const std::bad_alloc&) {
        return;
    } catch (const DeviceError& error) {
        if (error.permanent) throw;
        return;
    }
    tree_ = Tree::finished;
    set_pose(pose_->request, {});
}

bool PosedScene::update(const PoseRequest& request, const std::stop_token& stop) {
    const bool has_new_tree = finished_tree_ && finished_tree_->done();
    if (has_new_tree) take_finished_tree();
    if (pose_->request == request) return has_new_tree;
    set_pose(request, stop);
    return true;
}

void PosedScene::set_pose(const PoseRequest& request, const std::stop_token& stop) {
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
}

HostTrees PosedScene::download_trees() const {
    HostTrees trees{.forests = {},
                    .tlas = {tlas_.download<Node>(stream_), {}},
                    .tlas_root = bvh_.tlas_root,
                    .instances = instances_.download<Instance>(stream_)};
    bottom_.for_each_forest(
        [&](const DeviceForest& forest) { forest.download_to(trees, stream_); });
    return trees;
}

std::size_t PosedScene::bytes() const {
    std::size_t bytes = tree_bytes() + transforms_.bytes() + instances_.bytes();
    for (const Buffer& buffer : arrays_) bytes += buffer.bytes();
    return bytes;
}

}  // namespace twinray::gpu
