#pragma once

#include "core/bvh/bottom_levels.hpp"
#include "core/scene/deformed_copies.hpp"
#include "core/shading/frame_params.hpp"
#include "cpu/wide_bvh.hpp"

namespace twinray::cpu {

/// A scene in one pose, as the CPU traces it. Defined for widths 4, 8 and 16.
template <int width>
class PosedScene {
public:
    /// Starts in the saved pose. The scene must outlive this.
    PosedScene(const Scene& scene, const std::stop_token& stop);

    /// If it is stopped, the last pose stays.
    void update(const PoseRequest& request, const std::stop_token& stop);

    [[nodiscard]] const Pose& pose() const { return *pose_; }
    [[nodiscard]] const SceneView& view() const { return view_; }
    [[nodiscard]] const WideBvh<width>& bvh() const { return bvh_; }
    [[nodiscard]] std::size_t tree_bytes() const { return bottom_.bytes() + total_bytes(tlas_); }
    [[nodiscard]] std::size_t bytes() const;

private:
    const Scene& scene_;
    BottomLevels<WideForest<width>> bottom_;
    std::optional<Pose> pose_;
    TopLevel<WideBlas<width>> top_;
    BigArray<WideNode<width>> tlas_;
    WideBvh<width> bvh_{};
    SceneView view_;

    /// If anything deforms.
    std::optional<DeformedCopies> copies_;
};

}  // namespace twinray::cpu
