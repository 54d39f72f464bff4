#pragma once

#include "core/big_array.hpp"
#include "core/scene/deformed_arrays.hpp"

namespace twinray {

/// Copies in host memory of the scene's arrays that a pose changes.
struct DeformedCopies {
    explicit DeformedCopies(const Scene& scene);

    /// Poses the vertices in parallel, and leaves the faces to `DeformedArrays::pose_face`.
    DeformedArrays pose_vertices(const Scene& scene, const RigPose& pose);

    /// Points a `SceneView` at the copies.
    template <class View>
    void show_in(View& view) const {
        view.positions = positions.data();
        view.attributes = attributes.data();
        view.extras = extras.empty() ? nullptr : extras.data();
        view.faces = faces.data();
    }

    [[nodiscard]] std::size_t bytes() const {
        return total_bytes(positions, attributes, extras, faces);
    }

    BigArray<glm::vec3> positions;
    BigArray<VertexAttributes> attributes;
    BigArray<VertexExtras> extras;
    BigArray<Face> faces;
};

}  // namespace twinray
