#pragma once

#include <embree4/rtcore.h>

#include <array>
#include <memory>
#include <string_view>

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

/// A scene under Embree's high-quality BVH.
class EmbreeScene {
public:
    /// Copies the mesh; `build` is apart so that it can be timed alone.
    EmbreeScene(const Scene& scene, cpu::InstructionSet instructions);
    void build() { rtcCommitScene(scene_.get()); }

    [[nodiscard]] RTCScene handle() const { return scene_.get(); }

private:
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

/// Draws a block of a classic frame with Embree's traversal and our shading, in lanes of this
/// width.
template <int width>
void draw_block(RTCScene scene, const SetUp& set_up, const FrameParams& frame, glm::ivec2 corner,
                ImageView target);

}  // namespace twinray::peer
