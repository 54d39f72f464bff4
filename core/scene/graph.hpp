#pragma once

// What a file holds, in the file's own coordinates. `Scene` decides how that is traced.

#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <string>

#include "core/frame/image.hpp"
#include "core/scene/material.hpp"
#include "core/scene/mesh.hpp"

namespace twinray {

enum class UpAxis { y, z };

/// The most copies of meshes in a scene.
inline constexpr std::size_t max_instances = 10'000'000;

/// Scales, then rotates, then translates.
struct Transform {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    [[nodiscard]] glm::dmat4 matrix() const;
};

struct Node {
    /// Empty for a node that only helps to place others, and is no part.
    std::string name = {};
    /// Parents come before their children.
    int parent = -1;
    /// Its place in its parent is `transform` after `matrix`. Animation sets only the first.
    Transform transform = {};
    glm::dmat4 matrix{1};
    int mesh = -1;
    int skin = -1;
    std::vector<float> morph_weights = {};
    /// If there are any, the mesh stands at each of these places within the node.
    std::vector<glm::dmat4> copies = {};
    /// Whether it and all below it start hidden.
    bool hidden = false;
};

struct Joint {
    std::uint32_t node = 0;
    glm::dmat4 inverse_bind{1};
};

using Skin = std::vector<Joint>;

/// The keys of one property of one node.
struct Channel {
    enum class Property { translation, rotation, scale, morph_weights };
    enum class Interpolation { step, linear, cubic };

    std::uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds, rising; at least one.
    std::vector<double> times = {};
    /// The same count for each key; a rotation is x, y, z, w. A cubic key has three such runs: its
    /// tangent in, its value and its tangent out.
    std::vector<double> values = {};
};

struct Clip {
    std::string name;
    std::vector<Channel> channels = {};

    /// The time of its last key.
    [[nodiscard]] double seconds() const;
};

/// It looks along its node's -Z, with +Y up.
struct FileCamera {
    std::string name;
    std::uint32_t node = 0;
    /// Vertical, in radians; 0 for an orthographic camera, which sees `height` in the file's units.
    double field_of_view = 0;
    double height = 0;
};

/// glTF's punctual light. It shines along its node's -Z.
struct FileLight {
    enum class Kind { point, spot, directional };

    Kind kind = Kind::point;
    std::uint32_t node = 0;
    /// In candela, or in lux for a directional one.
    glm::vec3 intensity{1};
    /// 0 for no limit.
    float range = 0;
    float inner_angle = 0;
    float outer_angle = 0;
};

/// Everything in a file but its geometry and materials.
struct Hierarchy {
    std::vector<Node> nodes = {};
    std::vector<Skin> skins = {};
    std::vector<Clip> clips = {};
    std::vector<FileCamera> cameras = {};
    std::vector<FileLight> lights = {};
    UpAxis up = UpAxis::y;
    /// 0 if the file states no unit.
    double metres_per_unit = 0;
};

struct SceneGraph : Hierarchy {
    std::vector<Mesh> meshes = {};
    /// At least one.
    std::vector<Material> materials = {};
    /// As decoded from their files. The material slot that reads one decides its colour space.
    std::vector<Image> images = {};

    /// Adds a mesh with a node of its own, and returns that.
    Node& add(std::string name, Mesh mesh, int parent = -1);
};

/// Where every node is at one moment, with +Y turned up.
struct NodeStates {
    /// The saved pose if `clip` is null. Before its first key and after its last, a channel holds.
    NodeStates(const Hierarchy& hierarchy, const Clip* clip, double seconds);

    std::vector<glm::dmat4> to_world;
    std::vector<std::vector<float>> morph_weights;
};

/// Turns the file's axes so that +Y is up.
glm::dmat4 upright(UpAxis up);

}  // namespace twinray
