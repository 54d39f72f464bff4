#pragma once

#include <vector>

#include "core/scene/pose.hpp"

namespace twinray {

/// One slot of an alias table of emissive triangles (Walker 1977).
struct alignas(32) EmitterSlot {
    struct Emitter {
        std::uint32_t face;
        std::uint32_t transform;
    };

    Emitter own;
    Emitter alias;
    float own_share;
};

/// One of the file's point, spot and directional lights, in scene space.
struct PunctualLight {
    /// That of a directional light is far away.
    glm::vec3 position;
    glm::vec3 direction;
    glm::vec3 intensity;
    bool directional;
    float per_range2;
    /// A spot's edge is saturate(cosine * scale + offset), squared.
    float cone_scale;
    float cone_offset;
};

/// A pose's lights, in the memory of the engine that reads them.
struct LocalLightsView {
    const EmitterSlot* emitters;
    std::uint32_t emitter_count;
    /// A point's density per area is its `emitter_weight` times this; 0 if none is sampled.
    float per_emitter_weight;
    /// Their areas change, so they are left for paths to find.
    IndexRange unsampled_faces;
    /// The brightest first.
    const PunctualLight* punctual;
    std::uint32_t punctual_count;
};

/// Finds the lights that a scene holds.
class LocalLights {
public:
    explicit LocalLights(const Scene& scene);

    void update(const Scene& scene, const Pose& pose, const std::optional<Section>& section);

    std::vector<EmitterSlot> emitters;
    float total_weight = 0;
    std::vector<PunctualLight> punctual;

private:
    void find_emitters(const Scene& scene, const Pose& pose, const std::optional<Section>& section);

    /// In rising order.
    std::vector<std::uint32_t> emissive_faces_;
};

}  // namespace twinray
