#pragma once

#include <deque>

#include "core/bvh/bottom_levels.hpp"
#include "gpu/launch.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// A BVH for each of some sets of faces, in device memory.
class DeviceForest {
public:
    DeviceForest(const Scene& scene, std::span<const FaceSet> sets, cudaStream_t stream,
                 const std::stop_token& stop);

    [[nodiscard]] PackedBlas blas(std::size_t set) const {
        return {nodes_.as<Node>(), pairs_.as<TrianglePair>(), frames_.as<Frame>(), roots_[set]};
    }

    [[nodiscard]] std::size_t bytes() const {
        return nodes_.bytes() + pairs_.bytes() + frames_.bytes();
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
class PosedScene {
public:
    /// Starts in the saved pose. The scene must outlive this.
    PosedScene(const Scene& scene, cudaStream_t stream, const std::stop_token& stop);

    /// Returns whether the pose is new. If it is stopped, the last pose stays.
    bool update(const PoseRequest& request, const std::stop_token& stop);

    [[nodiscard]] const Pose& pose() const { return *pose_; }
    [[nodiscard]] const SceneView& view() const { return view_; }
    [[nodiscard]] const BvhView& bvh() const { return bvh_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    template <class Array>
    auto* upload(Buffer& buffer, const Array& array) {
        return buffer.upload(std::span(array), stream_);
    }

    const Scene& scene_;
    cudaStream_t stream_;
    BottomLevels<DeviceForest> bottom_;
    std::deque<Buffer> arrays_;
    DeformedArrays deformed_{};
    SceneView view_{};

    std::optional<Pose> pose_;
    Buffer transforms_, hidden_faces_, joints_, morph_weights_, tlas_, instances_;
    BvhView bvh_{};
};

}  // namespace twinray::gpu
