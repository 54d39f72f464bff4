#pragma once

#include <deque>

#include "core/background_task.hpp"
#include "core/bvh/bottom_levels.hpp"
#include "gpu/host_trees.hpp"
#include "gpu/launch.hpp"
#include "gpu/quick_bvh.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// A BVH for each of some sets of faces, in device memory.
class DeviceForest {
public:
    /// Builds them on the host, and copies them over.
    DeviceForest(const Scene& scene, std::span<const FaceSet> sets, cudaStream_t stream,
                 const std::stop_token& stop);

    explicit DeviceForest(QuickBvh bvh)
        : nodes_(std::move(bvh.nodes)), pairs_(std::move(bvh.pairs)), roots_{bvh.root} {}

    [[nodiscard]] PackedBlas blas(std::size_t set) const {
        return {nodes_.as<Node>(), pairs_.as<TrianglePair>(), frames_.as<Frame>(), roots_[set]};
    }

    [[nodiscard]] std::size_t bytes() const {
        return nodes_.bytes() + pairs_.bytes() + frames_.bytes();
    }

    void download_to(HostTrees& trees, cudaStream_t stream) const {
        trees.forests[nodes_.as<Node>()] = {nodes_.download<Node>(stream),
                                            frames_.download<Frame>(stream)};
    }

    /// Of sets that deform.
    [[nodiscard]] const RefitView& refit_view() const { return refit_; }

private:
    Buffer nodes_, pairs_, frames_;
    Buffer leaves_, parents_, arrivals_;
    std::vector<Link> roots_;
    RefitView refit_{};
};

/// A scene in one pose, as the device traces it. Its views hold once the stream has done its work.
///
/// The baked faces start in a quick BVH where that pays. The host builds their finished one in the
/// background.
class PosedScene {
public:
    /// Starts in the saved pose. The scene must outlive this.
    PosedScene(const Scene& scene, cudaStream_t stream, const std::stop_token& stop);

    /// Returns whether the pose or the tree is new. If it is stopped, the last pose stays. No
    /// kernel may be using the views.
    bool update(const PoseRequest& request, const std::stop_token& stop);

    /// Starts on the finished tree, unless that is needless. The first `update` after it is built
    /// puts it to use. Neither of these two changes the views.
    void start_finished_tree();
    void wait_for_finished_tree(const std::stop_token& stop);

    [[nodiscard]] bool has_quick_tree() const { return tree_ != Tree::finished; }

    [[nodiscard]] const Pose& pose() const { return *pose_; }
    [[nodiscard]] const SceneView& view() const { return view_; }
    [[nodiscard]] const BvhView& bvh() const { return bvh_; }
    [[nodiscard]] std::size_t tree_bytes() const { return bottom_.bytes() + tlas_.bytes(); }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] HostTrees download_trees() const;

private:
    enum class Tree { quick, quick_for_good, finished };

    std::optional<DeviceForest> build_quick_tree(const std::stop_token& stop);
    void take_finished_tree();
    void set_pose(const PoseRequest& request, const std::stop_token& stop);

    /// Copies an array to the device for good.
    template <class Array>
    auto* keep(const Array& array, const std::stop_token& stop) {
        throw_if_stopped(stop);
        return upload(arrays_.emplace_back(), array);
    }

    template <class Array>
    auto* upload(Buffer& buffer, const Array& array) {
        return buffer.upload(std::span(array), stream_);
    }

    const Scene& scene_;
    cudaStream_t stream_;
    std::deque<Buffer> arrays_;
    SceneView view_;
    Tree tree_ = Tree::finished;
    BottomLevels<DeviceForest> bottom_;
    DeformedArrays deformed_{};

    std::optional<Pose> pose_;
    Buffer transforms_, hidden_faces_, joints_, morph_weights_, tlas_, instances_;
    BvhView bvh_{};

    std::optional<BackgroundTask<DeviceForest>> finished_tree_;
};

}  // namespace twinray::gpu
