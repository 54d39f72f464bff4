#pragma once

#include <embree4/rtcore.h>

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "core/scene/deformed_arrays.hpp"
#include "core/scene/deformed_copies.hpp"
#include "core/shading/frame_params.hpp"
#include "cpu/processor.hpp"

namespace twinray::peer {

/// One way to hand Embree a tile's rays. Camera rays and their shadow rays carry the coherent flag.
struct SetUp {
    std::string_view name;
    /// Rays in a packet, for those and for the rest; 1 traces them singly.
    int coherent_packet;
    int other_packet;
};

inline constexpr std::array set_ups{SetUp{"8, 8", 8, 8}, SetUp{"8, 1", 8, 1},
                                    SetUp{"16, 16", 16, 16}, SetUp{"16, 8", 16, 8},
                                    SetUp{"16, 1", 16, 1}};

/// What tracing reads of an `EmbreeScene`.
struct EmbreeView {
    RTCScene scene;
    /// For each geometry of the top scene. Both are null if the baked faces are all there is.
    const std::uint32_t* first_faces;
    const std::uint32_t* transforms;
};

/// A scene under Embree's high-quality BVHs, instanced and refitted where the engine's is.
class EmbreeScene {
public:
    /// Copies the meshes. The scene must outlive this, and may hide nothing.
    EmbreeScene(const Scene& scene, cpu::InstructionSet instructions);

    /// The first call builds the BVHs, and so can be timed alone.
    void update(const PoseRequest& request);

    [[nodiscard]] const Pose& pose() const { return *pose_; }
    [[nodiscard]] const SceneView& shading_view() const { return view_; }
    [[nodiscard]] EmbreeView view() const;

private:
    using SceneHandle = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;

    [[nodiscard]] SceneHandle new_scene() const;
    void attach_triangles(RTCScene to, IndexRange faces, RTCBuildQuality quality);
    void deform();

    const Scene& scene_;
    DeformedCopies copies_;
    SceneView view_;

    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
    std::vector<SceneHandle> shared_;
    /// It has each of the scene's instances in turn, and then the baked faces.
    SceneHandle top_;
    std::vector<std::uint32_t> first_faces_;
    std::vector<std::uint32_t> transforms_;
    std::optional<Pose> pose_;
};

/// Draws a block of a frame of mode 9 or 7 with Embree's traversal and our shading, in lanes of
/// this width.
template <int width>
void draw_block(const EmbreeView& scene, const SetUp& set_up, const FrameParams& frame,
                glm::ivec2 corner, ImageView target);

}  // namespace twinray::peer
