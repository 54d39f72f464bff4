#include "core/builtin/builtin.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <map>

#include "core/builtin/chess/parts.hpp"
#include "core/builtin/shapes.hpp"
#include "core/cancel.hpp"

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

TEST(Builtin, ScenesKeepTheMeshContract) {
    for (const char* name : {"chess", "fractal:0", "fractal:2", "fractal"}) {
        const Mesh mesh = make_builtin(name).value();
        ASSERT_EQ(mesh.attributes.size(), mesh.positions.size()) << name;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            ASSERT_LT(glm::length(mesh.positions[i]), 20) << name;
            ASSERT_NEAR(glm::length(mesh.attributes[i].normal), 1, 1e-5) << name;
        }
        for (const Triangle& t : mesh.triangles)
            ASSERT_LT(t.material, mesh.materials.size()) << name;
        EXPECT_LT(inside_out_share(mesh), 1e-3) << name;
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
}

TEST(Builtin, TheFractalAboutTriplesAtEachLevel) {
    const auto triangles = [](int level) {
        return static_cast<double>(make_builtin(fractal_name(level)).value().triangles.size());
    };
    double before = triangles(min_fractal_level);
    EXPECT_THAT(before, testing::AllOf(testing::Ge(100), testing::Lt(1000)));
    for (int level = min_fractal_level + 1; level <= 9; ++level) {
        const double count = triangles(level);
        EXPECT_NEAR(count / before, 3, 0.6) << "level " << level;
        before = count;
    }
    EXPECT_GT(before, 10e6);
}

TEST(Builtin, NamesAndLevels) {
    EXPECT_FALSE(make_builtin("chess.obj"));
    EXPECT_FALSE(make_builtin("fractals"));
    EXPECT_EQ(fractal_level("fractal"), default_fractal_level);
    EXPECT_EQ(fractal_level(fractal_name(max_fractal_level)), max_fractal_level);
    for (const char* name : {"fractal:", "fractal:-1", "fractal:11", "fractal:2.5", "fractal:x"}) {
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
