#include "core/import/geometry/tangents.hpp"

#include <glm/glm.hpp>

#include "core/import/import_file.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

/// Two squares side by side that face +Z, with these values of u at their three upright edges.
SceneGraph strip(glm::vec3 u, const Material& material) {
    Mesh mesh;
    for (int x = 0; x < 3; ++x) {
        for (int y = 0; y < 2; ++y) {
            mesh.positions.emplace_back(x, y, 0);
            mesh.attributes.push_back({.normal = {0, 0, 1}, .uv = {u[x], 1 - y}});
        }
    }
    mesh.triangles = {{{0, 2, 3}}, {{0, 3, 1}}, {{2, 4, 5}}, {{2, 5, 3}}};
    SceneGraph graph;
    graph.materials = {material};
    graph.add("strip", mesh);
    importer::generate_tangents(graph);
    return graph;
}

std::vector<glm::vec4> tangents_of(const SceneGraph& graph, int triangle) {
    const Mesh& mesh = graph.meshes.at(0);
    const glm::uvec3 c = mesh.triangles.at(triangle).corners;
    return {mesh.extras.at(c.x).tangent, mesh.extras.at(c.y).tangent, mesh.extras.at(c.z).tangent};
}

TEST(Tangents, AreMadeOnlyForMaterialsThatNeedThem) {
    EXPECT_THAT(strip({0, 1, 2}, {}).meshes[0].extras, IsEmpty());
    EXPECT_THAT(tangents_of(strip({0, 1, 2}, {.anisotropy = 1}), 0),
                testing::Each(glm::vec4(1, 0, 0, 1)));
}

TEST(Tangents, AMirroredHalfKeepsItsOwnSign) {
    const SceneGraph graph = strip({0, 1, 0}, {.normal_texture = {.image = 0}});
    EXPECT_EQ(graph.meshes[0].positions.size(), 8);
    EXPECT_THAT(tangents_of(graph, 0), testing::Each(glm::vec4(1, 0, 0, 1)));
    EXPECT_THAT(tangents_of(graph, 3), testing::Each(glm::vec4(-1, 0, 0, -1)));
}

TEST(Tangents, FollowTheImageRatherThanTheCoordinates) {
    const TextureUse upside_down{.image = 0, .to_v = {0, -1, 1}};
    EXPECT_THAT(tangents_of(strip({0, 1, 2}, {.normal_texture = upside_down}), 0),
                testing::Each(glm::vec4(1, 0, 0, -1)));
}

TEST(Tangents, StayZeroWithoutCoordinates) {
    EXPECT_THAT(tangents_of(strip({0, 0, 0}, {.anisotropy = 1}), 0),
                testing::Each(glm::vec4(0, 0, 0, 1)));
}

TEST(Tangents, TheFilesAreKeptAndGeneratedOnesAreAsSmooth) {
    const SceneGraph file = importer::import_file({sample("gltf_tangents.gltf")}).graph;
    SceneGraph kept = file;
    SceneGraph made = file;
    made.meshes[0].extras.clear();
    importer::generate_tangents(kept);
    importer::generate_tangents(made);
    const Mesh& mesh = file.meshes[0];
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec4 given = mesh.extras.at(i).tangent;
        EXPECT_EQ(kept.meshes[0].extras[i].tangent, given);
        if (std::abs(mesh.attributes[i].normal.y) > 0.9F) continue;  // Poles have no direction.
        const glm::vec3 tangent = made.meshes[0].extras.at(i).tangent;
        EXPECT_GT(glm::dot(tangent, glm::vec3(given)), 0.97) << i;
        EXPECT_NEAR(glm::dot(tangent, mesh.attributes[i].normal), 0, 1e-5) << i;
    }
}

}  // namespace
}  // namespace twinray::test
