#pragma once

#include <glm/vec2.hpp>
#include <vector>

namespace twinray::importer {

/// One animated number, as FBX and DAE files give it.
struct Curve {
    enum class Segment { step, step_to_next, linear, bezier };

    struct Key {
        double time = 0;
        double value = 0;
        /// What lies between this key and the next.
        Segment segment = Segment::linear;
        /// From the key to the Bézier control points before and after it, in time and value.
        glm::dvec2 in{0};
        glm::dvec2 out{0};
    };

    /// Whether it has keys, all finite and in order. Only such a curve has values.
    [[nodiscard]] bool is_sound() const;

    /// Before its first key and after its last, it holds.
    [[nodiscard]] double at(double time) const;

    std::vector<Key> keys;
};

}  // namespace twinray::importer
