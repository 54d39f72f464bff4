#pragma once

#include "core/import/formats/fbx/objects.hpp"

namespace twinray::importer::fbx {

/// The properties that place a model in its parent. Angles are in degrees.
class ModelPlace {
public:
    ModelPlace(const Objects& objects, const Record& model, const Record& parent);

    /// With the pivots, offsets and fixed rotations folded in.
    [[nodiscard]] Transform transform() const;

    /// Curves may set these.
    glm::dvec3 translation;
    glm::dvec3 angles;
    glm::dvec3 scale;
    /// Whether it undoes its parent's scale, as Maya's joints do. That is exact if the scale is
    /// even.
    bool compensates;
    glm::dvec3 parent_scale;
    /// Places the model's mesh, and not its children.
    glm::dmat4 geometric;

private:
    double order_;
    glm::dquat before_;
    glm::dquat after_;
    glm::dvec3 rotation_pivot_;
    glm::dvec3 rotation_offset_;
    glm::dvec3 scaling_pivot_;
    glm::dvec3 scaling_offset_;
};

/// One slider of a mesh's blend shapes. It passes through a morph target at each of `stops`.
struct BlendChannel {
    const Record* record;
    double percent;
    std::vector<double> stops;
};

/// Those of a model's mesh, in the order of its morph targets.
std::vector<BlendChannel> blend_channels(const Objects& objects, const Record& model);

std::vector<double> morph_weights(const std::vector<BlendChannel>& channels);

}  // namespace twinray::importer::fbx
