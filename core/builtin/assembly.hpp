#pragma once

#include <span>
#include <stop_token>

#include "core/scene/mesh.hpp"

namespace twinray::builtin {

/// Scales a part, turns it about +Y and moves it.
struct Placement {
    glm::vec3 position{0};
    float angle = 0;
    float scale = 1;
};

/// Where something that is placed by `inner`, within a part that is placed by `outer`, ends up.
Placement operator*(const Placement& outer, const Placement& inner);

/// Appends a copy of a part.
void add(Mesh& whole, const Mesh& part, const Placement& placement = {});

/// Appends `count` copies, evenly turned about +Y.
void add_around(Mesh& whole, const Mesh& part, int count, const Placement& first = {});

struct Instance {
    const Mesh* part;
    Placement placement;
};

/// All the instances in one mesh, copied in parallel. Throws `Cancelled` soon after `stop`.
Mesh assemble(std::span<const Instance> instances, const std::stop_token& stop);

}  // namespace twinray::builtin
