#include <tbb/global_control.h>

#include <numbers>
#include <numeric>
#include <random>

#include "core/import/geometry/polygon.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

Model load_shape(const Shape& shape) {
    return load_bytes("m.ply", to_ply(shape, std::endian::little, true));
}

glm::dvec3 on_circle(unsigned step, unsigned steps, double radius = 1) {
    const double angle = 2 * std::numbers::pi * step / steps;
    return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

TEST(Polygons, TrianglesTileRandomStarsInAnyPlane) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-1, 1);
    for (unsigned corners = 4; corners < 300; ++corners) {
        const glm::dvec3 across(any(random), any(random), any(random));
        const glm::dvec3 up(any(random), any(random), any(random));
        importer::Geometry star;
        for (unsigned i = 0; i < corners; ++i) {
            const glm::dvec3 p = on_circle(i, corners, 1.1 + any(random));
            star.positions.push_back(p.x * across + p.y * up);
        }
        std::vector<std::uint32_t> ring(corners);
        std::iota(ring.begin(), ring.end(), 0);
        importer::add_polygon(star, ring, 0);

        // Signed areas always add up to the polygon's, so they tile it if none is negative.
        ASSERT_EQ(star.triangles.size(), corners - 2);
        for (const Triangle& t : star.triangles) {
            const glm::dvec3 a = star.positions[t.corners.x];
            const glm::dvec3 normal =
                glm::cross(star.positions[t.corners.y] - a, star.positions[t.corners.z] - a);
            ASSERT_GT(glm::dot(normal, glm::cross(across, up)), 0) << corners;
        }
    }
}

TEST(Polygons, ABridgedHoleStaysOpen) {
    const Model model =
        load_bytes("m.obj",
                   "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                   "f 1 2 3 4 1 5 6 7 8 5\n");
    EXPECT_NEAR(area(model), 8, 1e-4);
}

TEST(Normals, ACylinderHasRoundSidesAndFlatEnds) {
    constexpr unsigned steps = 100;
    Shape shape;
    for (unsigned i = 0; i < steps; ++i) {
        const unsigned a = 2 * i;
        const unsigned b = 2 * ((i + 1) % steps);
        shape.positions.insert(shape.positions.end(),
                               {on_circle(i, steps), on_circle(i, steps) + glm::dvec3(0, 0, 9)});
        shape.triangles.insert(shape.triangles.end(),
                               {{a, b, b + 1}, {a, b + 1, a + 1}, {0, b, a}, {1, a + 1, b + 1}});
    }
    const Model model = load_shape(shape);
    const Scene& scene = *model.scene;
    EXPECT_EQ(model.dropped_triangles, 4);
    for (const Face& face : scene.faces) {
        for (int k = 0; k < 3; ++k) {
            const glm::vec3 outward =
                glm::normalize(scene.positions[face.corners[k]] * glm::vec3(1, 1, 0));
            const bool is_end = std::abs(face.normal.z) > 0.5;
            ASSERT_TRUE(
                is_near(scene.attributes[face.corners[k]].normal, is_end ? face.normal : outward));
        }
    }
}

TEST(Normals, ShadingIsSmoothAcrossATextureSeam) {
    const Model model = load_bytes("m.obj",
                                   "v 0 0 0\nv 0 1 0\nv 1 0 -.1\nv -1 0 -.1\nvt 0 0\nvt 1 1\n"
                                   "f 1/1 3/1 2/1\nf 1/2 2/2 4/2\n");
    for (const Face& face : model.scene->faces)
        EXPECT_TRUE(is_near(model.scene->attributes[face.corners.x].normal, {0, 0, 1}));
}

TEST(Normals, TheFilesOwnAreKeptAndOnlyBrokenOnesReplaced) {
    const Model model = load_bytes(
        "m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nvn 0 0 0\nvn nan 0 0\nf 1//1 2//2 3//3\n");
    const auto& vertices = model.scene->attributes;
    EXPECT_TRUE(is_near(vertices.at(0).normal, {0, 0.6, 0.8}));
    EXPECT_TRUE(is_near(vertices.at(1).normal, {0, 0, 1}));
    EXPECT_TRUE(is_near(vertices.at(2).normal, {0, 0, 1}));
}

TEST(Normals, AMillionFacesMayShareTheirVertices) {
    Shape shape = box();
    for (int i = 0; i < 500'000; ++i)
        shape.triangles.insert(shape.triangles.end(), {{0, 2, 3}, {0, 3, 2}});
    const Model model = load_shape(shape);
    EXPECT_EQ(model.scene->faces.size(), shape.triangles.size());
    EXPECT_TRUE(
        is_near(model.scene->attributes[model.scene->faces.back().corners.x].normal, {0, 0, 1}));
}

TEST(Welding, TheResultDoesNotDependOnTheThreads) {
    Shape shape = torus(100'000);
    std::mt19937 random(2);
    for (glm::dvec3& p : shape.positions) p.y += static_cast<double>(random() % 100) / 2000;
    const std::string file = to_binary_stl(shape);
    const Model parallel = load_bytes("m.stl", file);
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    const Model serial = load_bytes("m.stl", file);
    ASSERT_EQ(serial.scene->positions, parallel.scene->positions);
    for (std::size_t i = 0; i < serial.scene->attributes.size(); ++i) {
        ASSERT_EQ(serial.scene->attributes[i].normal, parallel.scene->attributes[i].normal);
    }
}

TEST(Cleaning, BadTrianglesAndStrayVerticesDoNotAffectTheBox) {
    Shape shape = box({1.5, 2.5, 3.5}, glm::dvec3(1e9));
    shape.positions.insert(shape.positions.end(), {{0, 0, 0}, {NAN, 0, 0}, {INFINITY, 0, 0}});
    shape.triangles.insert(shape.triangles.begin(), {{0, 1, 9}, {0, 10, 1}, {8, 8, 1}});
    const Model model = load_shape(shape);
    EXPECT_TRUE(is_box(model));
    EXPECT_EQ(model.dropped_triangles, 3);
    EXPECT_EQ(model.scene->positions.size(), 24);
}

}  // namespace
}  // namespace twinray::test
