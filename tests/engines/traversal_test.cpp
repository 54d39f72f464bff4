#include <optional>

#include "core/bvh/bvh.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

class Traversal : public EachEngine {};
TWINRAY_ON_EACH_ENGINE(Traversal);

/// Möller and Trumbore's test in double precision, on a triangle grown or shrunk by `margin`.
std::optional<double> exact_distance(const Scene& scene, std::uint32_t triangle, const PickRay& ray,
                                     double margin) {
    const auto corners = scene.corners_of(triangle);
    const glm::dvec3 first = glm::dvec3(corners[1]) - glm::dvec3(corners[0]);
    const glm::dvec3 second = glm::dvec3(corners[2]) - glm::dvec3(corners[0]);
    const glm::dvec3 from = glm::dvec3(ray.origin) - glm::dvec3(corners[0]);
    const glm::dvec3 p = glm::cross(glm::dvec3(ray.direction), second);
    const glm::dvec3 q = glm::cross(from, first);
    const double area = glm::dot(first, p);
    const double u = glm::dot(from, p) / area;
    const double v = glm::dot(glm::dvec3(ray.direction), q) / area;
    const double distance = glm::dot(second, q) / area;
    const double slack = margin * (glm::length(first) + glm::length(second)) / std::abs(area);
    return std::min({u, v, 1 - u - v}) >= -slack && distance > 0 ? std::optional(distance)
                                                                 : std::nullopt;
}

/// A hit is right if it is on its triangle and no triangle is clearly in front of it.
testing::AssertionResult matches_oracle(const Scene& scene, const PickRay& ray,
                                        const std::optional<PickHit>& hit) {
    constexpr double edge_margin = 1e-6;
    constexpr double distance_margin = 1e-4;
    if (hit) {
        const auto exact = exact_distance(scene, hit->triangle, ray, edge_margin);
        if (!exact || std::abs(*exact - hit->distance) > distance_margin) {
            return testing::AssertionFailure() << "the hit is not on triangle " << hit->triangle;
        }
    }
    for (std::uint32_t i = 0; i < scene.faces.size(); ++i) {
        const auto exact = exact_distance(scene, i, ray, -edge_margin);
        if (exact && (!hit || *exact < hit->distance - distance_margin)) {
            return testing::AssertionFailure()
                   << "triangle " << i << " at " << *exact << " was missed";
        }
    }
    return testing::AssertionSuccess();
}

/// Bundles of 64 rays, from parallel to scattered, so that beams and streams are both used.
std::vector<PickRay> ray_bundles(Random& random, int bundles) {
    std::vector<PickRay> rays;
    for (int bundle = 0; bundle < bundles; ++bundle) {
        const glm::vec3 origin = random.in_cube(0.7F);
        const glm::vec3 heading = bundle % 7 == 0 ? glm::vec3(0, 0, -1) : random.direction();
        const float origin_spread = std::array{0.0F, 0.02F, 0.3F}[bundle % 3];
        const float direction_spread = std::array{0.0F, 0.01F, 0.1F, 5.0F}[bundle % 4];
        for (int i = 0; i < 64; ++i) {
            rays.push_back({origin + random.in_cube(origin_spread),
                            glm::normalize(heading + random.in_cube(direction_spread))});
        }
    }
    return rays;
}

TEST_P(Traversal, AgreesWithBruteForceOnRandomMeshes) {
    std::size_t hit_count = 0;
    for (const int triangles : {1, 2, 9, 17, 300, 2500}) {
        Random random(triangles);
        const auto scene = scene_of(random_soup(triangles, triangles));
        const std::vector<PickRay> rays = ray_bundles(random, 60);
        const auto hits = engine_for(scene)->cast(rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            ASSERT_TRUE(matches_oracle(*scene, rays[i], hits[i]))
                << triangles << " triangles, ray " << i;
            hit_count += hits[i].has_value() ? 1 : 0;
        }
    }
    EXPECT_GT(hit_count, 1000U);
}

TEST_P(Traversal, AgreesWithBruteForceAmongOrientedSubtrees) {
    const auto scene = scene_of(slanting_bundles());
    const FaceSet all{{{0, static_cast<std::uint32_t>(scene->faces.size())}}};
    ASSERT_GE(build_bvhs(*scene, {&all, 1}, {.fewest_oriented = 8}).front().frames.size(), 3U);
    Random random(6);
    const std::vector<PickRay> rays = ray_bundles(random, 60);
    const auto hits = engine_for(scene)->cast(rays);
    for (std::size_t i = 0; i < rays.size(); ++i)
        ASSERT_TRUE(matches_oracle(*scene, rays[i], hits[i])) << "ray " << i;
    EXPECT_GT(std::ranges::count_if(hits, [](auto& hit) { return hit.has_value(); }), 300);
}

/// Rays from inside at corners, edges and faces; from one point in the first half, as beams are.
std::vector<PickRay> rays_at_seams(const Scene& scene, Random& random) {
    std::vector<PickRay> rays;
    for (const bool scattered : {false, true}) {
        for (std::uint32_t i = 0; i < scene.faces.size(); ++i) {
            const auto [a, b, c] = scene.corners_of(i);
            for (const glm::vec3 aim :
                 {a, b, (a + b) / 2.0F, glm::mix(b, c, random.between(0, 1)), (a + b + c) / 3.0F}) {
                const glm::vec3 origin = scattered ? random.in_cube(0.2F) : glm::vec3(0);
                rays.push_back({origin, glm::normalize(aim - origin)});
            }
        }
    }
    return rays;
}

TEST_P(Traversal, NoRayEscapesAClosedMeshAtAnyScale) {
    for (const float scale : {1e-6F, 1e-3F, 1.0F, 1e4F, 1e7F}) {
        for (const float bumps : {0.0F, 0.1F}) {
            Random random(5);
            TestMesh mesh;
            add_ball(mesh, glm::vec3(30, -7, 100) * scale, scale, 32, bumps);
            const auto scene = scene_of(std::move(mesh));
            const auto hits = engine_for(scene)->cast(rays_at_seams(*scene, random));
            EXPECT_EQ(std::count(hits.begin(), hits.end(), std::nullopt), 0)
                << "at scale " << scale;
        }
    }
}

TEST_P(Traversal, NoNarrowBundleEscapesAtCornersAndEdges) {
    Random random(6);
    TestMesh mesh;
    add_ball(mesh, glm::vec3(0), 1, 96, 0.01F);
    const auto scene = scene_of(std::move(mesh));
    std::vector<PickRay> rays;
    for (std::uint32_t face = 0; face < scene->faces.size(); face += 7) {
        const auto corners = scene->corners_of(face);
        const glm::vec3 centre = random.in_cube(0.2F);
        for (int i = 0; i < 64; ++i) {
            const glm::vec3 origin =
                centre + random.in_cube(std::array{0.0F, 1e-3F, 0.03F}[face % 3]);
            const float along = i < 12 ? 0 : random.between(0, 1);
            const glm::vec3 aim = glm::mix(corners[i % 3], corners[(i + 1) % 3], along);
            rays.push_back({origin, glm::normalize(aim - origin)});
        }
    }
    const auto hits = engine_for(scene)->cast(rays);
    EXPECT_EQ(std::count(hits.begin(), hits.end(), std::nullopt), 0);
}

TEST_P(Traversal, TheLastOfCoplanarTrianglesIsSeen) {
    TestMesh mesh;
    Random random(3);
    constexpr int layers = 40;
    for (int i = 0; i < layers; ++i) {
        add_quad(mesh, {0, 0, 0}, glm::vec3(1, 0.5F, 0) * random.between(1, 2),
                 glm::vec3(0, 0.5F, 1) * random.between(1, 2));
    }
    std::vector<PickRay> rays(640);
    for (PickRay& ray : rays)
        ray = {glm::vec3(0, 1, 0), glm::normalize(random.in_cube(0.1F) - glm::vec3(0, 1, 0))};
    for (const auto& hit : engine_for(scene_of(std::move(mesh)))->cast(rays)) {
        ASSERT_TRUE(hit.has_value());
        ASSERT_EQ(hit->triangle / 2, layers - 1U);
    }
}

TEST_P(Traversal, RaysThatAreNotNumbersMeetNothing) {
    const auto engine = engine_for(scene_of(random_soup(1, 500)));
    for (const float bad : {NAN, -NAN}) {
        const std::vector<PickRay> rays{{glm::vec3(0), glm::vec3(bad)},
                                        {glm::vec3(bad), {0, 0, 1}},
                                        {{bad, 0, 0}, {0, 0, 1}},
                                        {glm::vec3(0), {0, bad, 1}}};
        for (const PickRay& ray : rays) {
            for (const std::size_t copies : {1, 64}) {
                EXPECT_FALSE(engine->cast(std::vector(copies, ray)).front().has_value());
            }
        }
    }
}

struct TreeShape {
    int depth = 0;
    std::size_t references = 0;
};

TreeShape shape_of(const Bvh& tree, const BvhNode& node) {
    if (node.is_leaf()) return {0, node.count};
    if (node.is_oriented()) return shape_of(tree, tree.nodes[node.first]);
    const TreeShape left = shape_of(tree, tree.nodes[node.first]);
    const TreeShape right = shape_of(tree, tree.nodes[node.first + 1]);
    return {1 + std::max(left.depth, right.depth), left.references + right.references};
}

TreeShape shape_of(TestMesh mesh) {
    const auto scene = scene_of(std::move(mesh));
    const FaceSet all{{{0, static_cast<std::uint32_t>(scene->faces.size())}}};
    const Bvh tree = build_bvhs(*scene, {&all, 1}, {}).front();
    return shape_of(tree, tree.nodes[0]);
}

TEST(Bvh, KeepsOneOfManyIdenticalTriangles) {
    TestMesh mesh;
    for (int i = 0; i < 50'000; ++i) add_triangle(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 1});
    EXPECT_EQ(shape_of(std::move(mesh)).references, 1U);
}

TEST(Bvh, StaysWithinTheStackOnEverShrinkingTriangles) {
    TestMesh mesh;
    add_triangle(mesh, {-1, -1, -1}, {-1, 1, 1}, {1, 1, -1});
    for (int i = 0; i < 4000; ++i) {
        const float size = std::pow(0.99F, static_cast<float>(i));
        const glm::vec3 corner = size * glm::vec3(i % 3 == 0, i % 3 == 1, i % 3 == 2) / 2.0F;
        add_triangle(mesh, corner, corner + glm::vec3(size / 9, 0, 0),
                     corner + glm::vec3(0, size / 9, 0));
    }
    const TreeShape shape = shape_of(std::move(mesh));
    EXPECT_LE(shape.depth, max_bvh_depth);
    EXPECT_GT(shape.depth, 20);
}

TEST(Bvh, CutsLongSliversWithinItsBudget) {
    constexpr std::size_t count = 20'000;
    TestMesh mesh;
    Random random(1);
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 start = random.in_cube(1);
        add_triangle(mesh, start, start + random.in_cube(1e-3F), start + glm::vec3(1));
    }
    const TreeShape shape = shape_of(std::move(mesh));
    EXPECT_GT(shape.references, count);
    EXPECT_LE(shape.references, 3 * count);
}

}  // namespace
}  // namespace twinray::test
