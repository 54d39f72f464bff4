#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <random>

#include "core/scene/scene.hpp"

namespace twinray::test {

/// Seeded numbers that are the same with every standard library.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F;
    }
    std::uint32_t below(std::size_t limit) { return engine_() % limit; }
    glm::vec3 in_cube(float half_side);
    glm::vec3 direction();

private:
    std::mt19937 engine_;
};

struct TestMesh : Mesh {
    std::vector<Material> materials;
    std::vector<Image> images;
};

/// Adds a flat-shaded triangle with the mesh's last material, or the default one if it has none.
void add_triangle(TestMesh& mesh, glm::vec3 a, glm::vec3 b, glm::vec3 c);

/// Adds centre ± right ± up, facing right × up, with a texture's top left at centre - right + up.
void add_quad(TestMesh& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up);

/// Adds a closed box whose sides face outward.
void add_box(TestMesh& mesh, glm::vec3 low, glm::vec3 high);

/// Adds a closed smooth ball of about 4 * rings² triangles. `bumps` is the share of the radius by
/// which each vertex may move in or out.
void add_ball(TestMesh& mesh, glm::vec3 centre, float radius, int rings, float bumps = 0);

/// Triangles of very different sizes and shapes, slivers among them.
TestMesh random_soup(std::uint32_t seed, int triangles);

/// Bundles of slivers in three slanting directions, through one another.
TestMesh slanting_bundles();

/// Squares of two colours, `squares` on a side and `square_side` texels each.
Image checker_image(int squares, int square_side, Pixel first, Pixel second);

/// Balls of paint, metal and glass, and a cut-out screen, on a textured table.
TestMesh still_life();

/// One part, named "mesh".
SceneGraph graph_of(TestMesh mesh);

inline std::shared_ptr<const Scene> scene_of(SceneGraph graph, const SceneOptions& options = {}) {
    return std::make_shared<const Scene>(std::move(graph), options);
}

inline std::shared_ptr<const Scene> scene_of(TestMesh mesh) {
    return scene_of(graph_of(std::move(mesh)));
}

}  // namespace twinray::test
