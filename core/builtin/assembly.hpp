#pragma once

// Putting shapes together: into one mesh, or into an assembly that stores each repeated mesh once.

#include <memory>

#include "core/scene/graph.hpp"

namespace twinray::builtin {

/// Anticlockwise seen from above.
inline glm::dquat about_y(double angle) {
    return glm::angleAxis(angle, glm::dvec3(0, 1, 0));
}

/// Appends a copy of a shape. Here and below, a transform scales every axis alike.
void add(Mesh& whole, const Mesh& shape, const Transform& place = {});

/// Meshes, each at any number of places. Assemblies share their meshes with those that they join.
struct Assembly {
    struct Copies {
        std::shared_ptr<Mesh> mesh;
        std::vector<glm::dmat4> places;
    };

    Assembly() = default;
    /// A mesh serves wherever an assembly does.
    Assembly(Mesh mesh);

    std::vector<Copies> meshes;
};

void add(Assembly& whole, const Assembly& shape, const Transform& place = {});

/// Adds `count` copies, evenly turned about +Y.
void add_around(Assembly& whole, const Assembly& shape, int count, const Transform& first = {});

/// The same triangles, with the meshes that are too light to be worth sharing merged into one.
/// Doing so at each step of a recursion keeps both the stored triangles and the instances few.
Assembly merge_light_meshes(const Assembly& assembly);

struct NamedAssembly {
    std::string name;
    Assembly assembly;
};

/// Adds a node of this name with a part below it for each assembly that is not empty. Their meshes
/// move into the graph, so no other assembly that shares them is of any more use.
void add_group(SceneGraph& graph, std::string name, std::vector<NamedAssembly> parts);

}  // namespace twinray::builtin
