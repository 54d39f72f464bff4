#include "core/scene/deformed_copies.hpp"

#include <tbb/parallel_for.h>

namespace twinray {

DeformedCopies::DeformedCopies(const Scene& scene)
    : positions(scene.positions),
      attributes(scene.attributes),
      extras(scene.extras),
      faces(scene.faces) {}

DeformedArrays DeformedCopies::pose_vertices(const Scene& scene, const RigPose& pose) {
    const Rig& rig = scene.rig;
    const DeformedArrays arrays{rig.view(pose),
                                rig.deformers.data(),
                                static_cast<std::uint32_t>(rig.deformers.size()),
                                scene.deformed_vertices,
                                positions.data(),
                                attributes.data(),
                                extras.empty() ? nullptr : extras.data(),
                                faces.data()};
    constexpr std::uint32_t vertices_per_task = 512;
    tbb::parallel_for(
        tbb::blocked_range<std::uint32_t>(0, arrays.vertices.count, vertices_per_task),
        [&](auto range) {
            for (std::uint32_t i = range.begin(); i != range.end(); ++i) arrays.pose_vertex(i);
        });
    return arrays;
}

}  // namespace twinray
