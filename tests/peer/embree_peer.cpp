#include "tests/peer/embree_peer.hpp"

#include <tbb/parallel_for.h>

#include <stdexcept>

namespace twinray::peer {

EmbreeScene::EmbreeScene(const Scene& scene, cpu::InstructionSet instructions)
    : scene_(scene),
      copies_(scene),
      view_(view_of(scene, [](const auto& array) { return array.data(); })),
      device_(rtcNewDevice(instructions == cpu::InstructionSet::avx512
                               ? "max_isa=avx512,frequency_level=simd512"
                               : "max_isa=avx2"),
              rtcReleaseDevice),
      top_(new_scene()) {
    // Embree reads 16 bytes at each position.
    copies_.positions.push_back(glm::vec3(0));
    copies_.show_in(view_);
    if (scene.animated) {
        // Only then does Embree keep a BVH for each geometry, and refit those that ask for it.
        rtcSetSceneFlags(top_.get(), RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(top_.get(), RTC_BUILD_QUALITY_LOW);
    }

    const std::size_t deformers = scene.rig.deformers.size();
    for (const Geometry& geometry : std::span(scene.geometries).subspan(deformers)) {
        attach_triangles(shared_.emplace_back(new_scene()).get(), geometry.faces,
                         RTC_BUILD_QUALITY_HIGH);
    }
    for (const Instance& instance : scene.instances) {
        const IndexRange faces = scene.geometries[instance.geometry].faces;
        first_faces_.push_back(faces.first);
        if (instance.deformer >= 0) {
            attach_triangles(top_.get(), faces, RTC_BUILD_QUALITY_REFIT);
            continue;
        }
        RTCGeometry copy = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(copy, shared_[instance.geometry - deformers].get());
        rtcAttachGeometry(top_.get(), copy);
        rtcReleaseGeometry(copy);
    }
    if (!scene.baked.empty())
        attach_triangles(top_.get(), {0, scene.baked.back().faces.end()}, RTC_BUILD_QUALITY_HIGH);
    first_faces_.push_back(0);
    transforms_.resize(first_faces_.size());
}

void EmbreeScene::update(const PoseRequest& request) {
    if (pose_ && pose_->request == request) return;
    if (!pose_) {
        for (const SceneHandle& geometry : shared_) rtcCommitScene(geometry.get());
    }
    const Pose& pose = pose_.emplace(scene_, request);
    if (pose.instances.size() != scene_.instances.size() || !pose.hidden_faces.empty()) {
        throw std::runtime_error("the comparison needs a scene with nothing hidden");
    }
    view_.transforms = pose.transforms.data();
    deform();
    for (unsigned i = 0; i < pose.instances.size(); ++i) {
        RTCGeometry geometry = rtcGetGeometry(top_.get(), i);
        transforms_[i] = pose.instances[i].transform;
        if (scene_.instances[i].deformer >= 0) {
            rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
        } else {
            rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR,
                                    pose.transforms[transforms_[i]].to_scene.data());
        }
        rtcCommitGeometry(geometry);
    }
    rtcCommitScene(top_.get());
}

EmbreeView EmbreeScene::view() const {
    if (scene_.instances.empty()) return {top_.get(), nullptr, nullptr};
    return {top_.get(), first_faces_.data(), transforms_.data()};
}

EmbreeScene::SceneHandle EmbreeScene::new_scene() const {
    SceneHandle scene(rtcNewScene(device_.get()), rtcReleaseScene);
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
    return scene;
}

void EmbreeScene::attach_triangles(RTCScene to, IndexRange faces, RTCBuildQuality quality) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, quality);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               copies_.positions.data(), 0, sizeof(glm::vec3),
                               scene_.positions.size());
    auto* corners = static_cast<glm::uvec3*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(glm::uvec3), faces.count));
    for (std::uint32_t i = 0; i < faces.count; ++i)
        corners[i] = scene_.faces[faces.first + i].corners;
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(to, geometry);
    rtcReleaseGeometry(geometry);
}

void EmbreeScene::deform() {
    const DeformedArrays arrays = copies_.pose_vertices(scene_, pose_->rig);
    tbb::parallel_for(scene_.deformed_faces.first, scene_.deformed_faces.end(),
                      [&](std::uint32_t i) { (void)arrays.pose_face(i); });
}

}  // namespace twinray::peer
