#include "core/builtin/builtin.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <map>
#include <set>

#include "core/builtin/chess/meshes.hpp"
#include "core/builtin/room/meshes.hpp"
#include "core/builtin/shapes.hpp"
#include "core/cancel.hpp"
#include "core/scene/scene.hpp"

namespace twinray::builtin {
namespace {

using Corners = std::array<glm::dvec3, 3>;

Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
    const glm::uvec3 c = triangle.corners;
    return {mesh.positions.at(c.x), mesh.positions.at(c.y), mesh.positions.at(c.z)};
}

/// Positive if a closed surface is wound outward.
double volume(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        sum += glm::dot(a, glm::cross(b, c)) / 6;
    }
    return sum;
}

/// Whether every edge is walked as often one way as the other.
bool is_closed(const Mesh& mesh) {
    std::map<std::array<double, 6>, int> balance;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners p = corners_of(mesh, triangle);
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3 from = p.at(i);
            const glm::dvec3 to = p.at((i + 1) % 3);
            ++balance[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --balance[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    return std::all_of(balance.begin(), balance.end(), [](auto& edge) { return edge.second == 0; });
}

/// The share of the surface whose vertex normals disagree with its winding.
double inside_out_share(const Mesh& mesh) {
    double wrong = 0;
    double total = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const glm::dvec3 across = glm::cross(b - a, c - a);
        const glm::dvec3 normal = mesh.attributes.at(triangle.corners.x).normal;
        total += glm::length(across);
        if (glm::dot(across, normal) < 0) wrong += glm::length(across);
    }
    return wrong / total;
}

void expect_mesh_contract(const Mesh& mesh, std::size_t materials) {
    ASSERT_EQ(mesh.attributes.size(), mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        ASSERT_LT(glm::length(mesh.positions[i]), 20);
        ASSERT_NEAR(glm::length(mesh.attributes[i].normal), 1, 1e-5);
    }
    for (const Triangle& triangle : mesh.triangles) ASSERT_LT(triangle.material, materials);
    EXPECT_LT(inside_out_share(mesh), 1e-3);
}

struct Counts {
    std::size_t triangles = 0;
    std::size_t stored_triangles = 0;
    std::size_t instances = 0;
};

Counts counts_of(const std::string& name) {
    const SceneGraph graph = make_builtin(name).value();
    Counts counts;
    for (const Mesh& mesh : graph.meshes) counts.stored_triangles += mesh.triangles.size();
    for (const Node& node : graph.nodes) {
        if (node.mesh < 0) continue;
        const std::size_t copies = std::max<std::size_t>(node.copies.size(), 1);
        counts.instances += copies;
        counts.triangles += copies * graph.meshes.at(node.mesh).triangles.size();
    }
    return counts;
}

/// Each part's name after those of the parts above it, as in "white/white queen".
std::vector<std::string> part_paths(const char* name) {
    const Scene scene(make_builtin(name).value());
    std::vector<std::string> paths;
    paths.reserve(scene.parts.size());
    for (const Part& part : scene.parts)
        paths.push_back(part.parent < 0 ? part.name : paths[part.parent] + '/' + part.name);
    return paths;
}

TEST(Builtin, ScenesKeepTheMeshContract) {
    for (const char* name : {"chess", "room", "fractal:0", "fractal:2", "fractal", "fractal:13"}) {
        SCOPED_TRACE(name);
        const SceneGraph graph = make_builtin(name).value();
        for (const Mesh& mesh : graph.meshes) expect_mesh_contract(mesh, graph.materials.size());
    }
}

TEST(Builtin, GlassPiecesAreClosedAndWoundOutward) {
    for (const auto piece :
         {chess::pawn, chess::rook, chess::bishop, chess::queen, chess::horse_head}) {
        const Mesh mesh = piece(chess::clear_glass);
        EXPECT_TRUE(is_closed(mesh));
        EXPECT_GT(volume(mesh), 0.02);
    }
}

TEST(Builtin, ShapesHaveTheirTrueVolumes) {
    EXPECT_NEAR(volume(box({1, 1, 1}, {2, 3, 4}, 0)), 6, 1e-6);
    const Mesh ball = lathe(trace({{{0, -1}}, {{0, 1}, 180}}, 1e-4F), 128, {});
    EXPECT_NEAR(volume(ball), 4 * pi / 3, 0.01);
    EXPECT_NEAR(volume(superellipsoid({1, 2, 3}, {1, 1}, 0)), 8 * pi, 0.25);
    EXPECT_NEAR(volume(frame({0, 0, 0}, {4, 5, 2}, 1, 0)), 2 * (20 - 6), 1e-5);
    EXPECT_NEAR(volume(rod({1, 1, 1}, {4, 5, 1}, {1, 1}, 0)), 5 * pi, 0.4);
}

TEST(Builtin, ScenesOfStoredResultsKeepTheirTriangles) {
    EXPECT_EQ(counts_of("chess").triangles, 49'992);
    constexpr std::array triangles{320,     944,       2'996,     10'124,     34'684,    112'944,
                                   347'156, 1'067'384, 3'280'432, 10'686'040, 31'609'896};
    for (int level = 0; const int expected : triangles)
        EXPECT_EQ(counts_of(fractal_name(level++)).triangles, expected);
}

TEST(Builtin, TheFractalAboutTriplesToABillionTrianglesAndStoresFew) {
    Counts before = counts_of(fractal_name(min_fractal_level));
    for (int level = min_fractal_level + 1; level <= max_fractal_level; ++level) {
        SCOPED_TRACE(level);
        const Counts counts = counts_of(fractal_name(level));
        EXPECT_NEAR(static_cast<double>(counts.triangles) / before.triangles, 3, 0.6);
        EXPECT_LT(counts.stored_triangles, 3'000'000);
        EXPECT_LT(counts.instances, 100'000);
        before = counts;
    }
    EXPECT_GT(before.triangles, 1'000'000'000);
}

TEST(Builtin, PiecesAreNamedPartsOfTheirSidesAndShareMeshes) {
    for (const char* name : {"chess", "chess:game"}) {
        const std::vector<std::string> paths = part_paths(name);
        EXPECT_THAT(paths, testing::IsSupersetOf({"board", "white", "white/white queen",
                                                  "white/white rook a", "black/black pawn h"}));
        EXPECT_EQ(std::set(paths.begin(), paths.end()).size(), paths.size());
        EXPECT_EQ(make_builtin(name).value().meshes.size(), 1 + 2 * 6);
    }
    EXPECT_EQ(part_paths("chess:game").size(), 3 + 32);
}

TEST(Builtin, ThePalaceHasTheSamePartsHoweverManyMeshesTheyTake) {
    for (const char* name : {"fractal:4", "fractal:11"}) {
        EXPECT_THAT(
            part_paths(name),
            testing::ElementsAre("grounds", "grounds/pavement", "grounds/terrace",
                                 "grounds/cloister", "grounds/podium", "grounds/bastions",
                                 "grounds/gatehouses", "grounds/gardens", "grounds/minarets",
                                 "towers", "towers/great tower", "towers/bastion towers",
                                 "towers/gatehouse towers", "towers/minaret towers"));
    }
}

TEST(Builtin, TheRoomHasNamedPartsLightsAndACameraInside) {
    EXPECT_THAT(part_paths("room"),
                testing::IsSupersetOf({"building/ceiling", "furniture/sofa", "ornaments/mirror"}));
    EXPECT_LT(counts_of("room").triangles, 300'000);
    const SceneGraph graph = make_builtin(room_name).value();
    EXPECT_EQ(graph.lights.size(), 2);
    EXPECT_EQ(graph.cameras.at(0).name, "view");
    const glm::vec3 eye = graph.nodes.at(graph.cameras[0].node).transform.translation;
    EXPECT_EQ(glm::clamp(eye, room::low_corner, room::high_corner), eye);
}

TEST(Builtin, TheRoomsGlassIsClosedAndWoundOutward) {
    for (const Mesh& mesh :
         {room::vase(0.1F, 0.3F, room::green_glass), room::ball(0.1F, room::clear_glass)}) {
        EXPECT_TRUE(is_closed(mesh));
        EXPECT_GT(volume(mesh), 0);
    }
}

TEST(Builtin, NamesAndLevels) {
    for (const char* name : {"chess.obj", "chess:", "chess:games", "fractals"}) {
        EXPECT_FALSE(is_builtin(name)) << name;
        EXPECT_FALSE(make_builtin(name)) << name;
    }
    for (const char* name : {"chess", "chess:game", "room", "fractal", "fractal:0"})
        EXPECT_TRUE(is_builtin(name)) << name;
    EXPECT_EQ(fractal_level("fractal"), default_fractal_level);
    EXPECT_EQ(fractal_level(fractal_name(max_fractal_level)), max_fractal_level);
    for (const char* name : {"fractal:", "fractal:-1", "fractal:14", "fractal:2.5", "fractal:x"}) {
        EXPECT_THROW(make_builtin(name), std::runtime_error) << name;
    }
}

TEST(Builtin, GenerationCanBeCancelled) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(make_builtin(fractal_name(max_fractal_level), stop.get_token()), Cancelled);
}

}  // namespace
}  // namespace twinray::builtin
