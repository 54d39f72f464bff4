#include "core/frame/section.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

/// A scene that is cut at y = 0.5 of its own coordinates, and seen from above.
class Sections : public EachEngine {
protected:
    void open(SceneGraph graph, const SceneOptions& options = {}) {
        scene = scene_of(std::move(graph), options);
        engine = engine_for(scene);
        request.section = Section{.offset = 0.5}.transformed(scene->world_to_model);
    }

    /// The height at which a slanting ray through a point of the plane stops; -1 for none.
    double stop_height(double x, double z) {
        const glm::dvec3 direction = glm::normalize(glm::dvec3(0.002, -1, 0.001));
        const PickRay ray{apply(scene->world_to_model, {x, 0.5, z}) - direction * 3.0, direction};
        const auto hit = engine->cast({&ray, 1}).front();
        return hit ? apply(glm::inverse(scene->world_to_model), hit->position).y : -1;
    }

    std::shared_ptr<const Scene> scene;
    std::unique_ptr<Engine> engine;
    FrameRequest request{.camera = {.eye = {0, 3, 0}}, .size = {48, 48}};
};
TWINRAY_ON_EACH_ENGINE(Sections);

TEST_P(Sections, CapsCoverExactlyTheSolidsHoweverTheyOverlap) {
    // Nested, overlapping, touching in a row, and apart.
    const std::vector<Bounds> boxes{{{0, 0, 0}, {4, 1, 4}}, {{1, 0.1, 1}, {2, 0.9, 2}},
                                    {{3, 0, 3}, {5, 2, 5}}, {{2.5, 0.1, 1}, {3, 0.4, 2}},
                                    {{6, 0, 0}, {7, 1, 4}}, {{7, 0, 0}, {8, 1, 4}},
                                    {{8, 0, 0}, {9, 1, 4}}, {{0, 0, 6}, {1, 1, 7}}};
    for (const Look look : {Look::classic, Look::studio}) {
        TestMesh mesh;
        mesh.materials.push_back({.single_sided = true});
        for (const Bounds& box : boxes) add_box(mesh, box.low, box.high);
        open(graph_of(mesh));
        request.look = look;
        draw_image(*engine, request);
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const glm::dvec3 p(random.between(-1, 10), 0.5, random.between(-1, 8));
            const bool inside = std::ranges::any_of(boxes, [&](auto& b) {
                return b.contains({p, p});
            });
            ASSERT_EQ(std::abs(stop_height(p.x, p.z) - 0.5) < 1e-3, inside) << p.x << ", " << p.z;
        }
    }
}

TEST_P(Sections, AHollowStaysOpenAndASheetHasNoCap) {
    TestMesh mesh;
    add_box(mesh, {0, 0, 0}, {4, 1, 4});
    add_box(mesh, {3, 0.9, 3}, {1, 0.2, 1});             // Inside out.
    add_quad(mesh, {7, 0.25, 2}, {1, 0, 0}, {0, 0, 1});  // It faces down.
    add_quad(mesh, {9, 0.5, 2}, {0, 0, -2}, {0, 0.5, 0});
    open(graph_of(mesh));
    draw_image(*engine, request);
    EXPECT_NEAR(stop_height(0.5, 2), 0.5, 1e-3);
    EXPECT_NEAR(stop_height(2, 2), 0.2, 1e-3);
    EXPECT_NEAR(stop_height(7, 2), 0.25, 1e-3);
    EXPECT_EQ(stop_height(8.5, 2), -1);

    request.section.value().caps = false;
    draw_image(*engine, request);
    EXPECT_NEAR(stop_height(0.5, 2), 0, 1e-3);
}

TEST_P(Sections, AYardStaysOpenInsideAWallThatHasNoInnerFace) {
    TestMesh mesh;
    add_quad(mesh, {0, 0, 0}, {5, 0, 0}, {0, 0, -5});
    for (const glm::vec3 out : {glm::vec3(1, 0, 0), {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
        const glm::vec3 along = glm::cross(glm::vec3(0, 1, 0), out);
        const auto wall = [&](float distance, float facing) {
            add_quad(mesh, out * distance + glm::vec3(0, 0.5, 0), along * (distance * facing),
                     {0, 0.5, 0});
        };
        wall(1, -1);
        wall(2, 1);
        wall(4, 1);
    }
    open(graph_of(mesh));
    draw_image(*engine, request);
    EXPECT_NEAR(stop_height(0.1, 0.2), 0, 1e-3);
    EXPECT_NEAR(stop_height(1.5, 0.2), 0.5, 1e-3);
}

TEST_P(Sections, MirroredInstancesAreCappedToo) {
    TestMesh mesh;
    add_box(mesh, {1, 0, 0}, {2, 1, 1});
    SceneGraph graph = graph_of(mesh);
    graph.nodes.push_back({.name = "mirrored", .transform = {.scale = {-1, 1, 1}}, .mesh = 0});
    open(std::move(graph), {.most_baked = 0});
    ASSERT_EQ(scene->instances.size(), 2U);
    draw_image(*engine, request);
    EXPECT_NEAR(stop_height(1.5, 0.5), 0.5, 1e-3);
    EXPECT_NEAR(stop_height(-1.5, 0.5), 0.5, 1e-3);
    EXPECT_EQ(stop_height(0, 0.5), -1);
}

TEST_P(Sections, LightFallsInAsIfTheRestHadNeverBeenThere) {
    const auto room = [](float height, bool roofed) {
        TestMesh mesh;
        add_box(mesh, {-1, -0.2, -1}, {1, 0, 1});
        add_box(mesh, {0.8, 0, -1}, {1, height, 1});
        if (roofed) add_box(mesh, {-1, 1, -1}, {1, 1.2, 1});
        // Both rooms have the same bounds.
        add_triangle(mesh, {-1, 1.2, -1}, {-1, 1.2, -0.999}, {-0.999, 1.2, -1});
        return graph_of(mesh);
    };
    open(room(1, true));
    const Image cut = draw_image(*engine, request);
    request.section.reset();
    const Image low = draw_image(*engine_for(scene_of(room(0.5, false))), request);
    EXPECT_GT(light_of(centre_of(cut)).x, 0.2);
    int caps = 0;
    for (std::size_t i = 0; i < cut.pixels.size(); ++i) {
        const glm::vec3 light = light_of(cut.pixels[i]);
        const bool is_cap = light.x > 1.3F * light.z + 1e-3F;
        caps += is_cap ? 1 : 0;
        if (!is_cap && i % 48 < 24) {
            EXPECT_EQ(cut.pixels[i], low.pixels[i]) << i;
        }
    }
    EXPECT_GT(caps, 20);
}

TEST_P(Sections, TheCapOfAMirrorIsMatt) {
    TestMesh mesh;
    mesh.materials.push_back({.metallic = 1, .roughness = 0});
    add_box(mesh, {0, 0, 0}, {1, 1, 1});
    open(graph_of(mesh));
    request.look = Look::studio;
    for (const int samples : {0, 8}) {
        request.samples = {0, samples};
        const glm::vec3 light = mean_light(draw_image(*engine, request), {20, 20}, 8);
        EXPECT_GT(light.x, 0.15);
        EXPECT_GT(light.x, 2 * light.z);
    }
}

}  // namespace
}  // namespace twinray::test
