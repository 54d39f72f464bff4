#include "tests/peer/embree_peer.hpp"

#include <algorithm>

namespace twinray::peer {

EmbreeScene::EmbreeScene(const Scene& scene, cpu::InstructionSet instructions)
    : device_(rtcNewDevice(instructions == cpu::InstructionSet::avx512
                               ? "max_isa=avx512,frequency_level=simd512"
                               : "max_isa=avx2"),
              rtcReleaseDevice),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_HIGH);
    auto* positions = static_cast<glm::vec3*>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(glm::vec3), scene.positions.size()));
    auto* corners = static_cast<glm::uvec3*>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                sizeof(glm::uvec3), scene.faces.size()));
    std::copy(scene.positions.begin(), scene.positions.end(), positions);
    std::transform(scene.faces.begin(), scene.faces.end(), corners,
                   [](const Face& face) { return face.corners; });
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
}

}  // namespace twinray::peer
