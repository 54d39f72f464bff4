#include <gtest/gtest.h>

#include <bit>
#include <numeric>

#include "core/scene/open_edges.hpp"
#include "core/scene/pose.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class Inspection : public EachEngine {};
TWINRAY_ON_EACH_ENGINE(Inspection);

const FrameRequest front{.camera = {.eye = {0, 0, 3}, .orthographic = true}, .size = {61, 41}};

/// The parts "left" and "right" are cubes of side 1, two apart.
SceneGraph two_cubes() {
    TestMesh mesh;
    add_box(mesh, glm::vec3(-0.5), glm::vec3(0.5));
    SceneGraph graph = graph_of(mesh);
    graph.nodes = {{.name = "left", .transform = {.translation = {-1, 0, 0}}, .mesh = 0},
                   {.name = "right", .transform = {.translation = {1, 0, 0}}, .mesh = 0}};
    return graph;
}

int open_edges_of(const TestMesh& mesh) {
    const std::vector<std::uint8_t> marks = find_open_edges(*scene_of(mesh));
    return std::accumulate(marks.begin(), marks.end(), 0,
                           [](int sum, std::uint8_t bits) { return sum + std::popcount(bits); });
}

TEST(OpenEdges, AreTheRimsOfHolesAndNotSeams) {
    TestMesh mesh;
    add_box(mesh, {0, 0, 0}, {1, 2, 3});
    EXPECT_EQ(open_edges_of(mesh), 0);
    mesh.triangles.pop_back();
    EXPECT_EQ(open_edges_of(mesh), 3);
    mesh.triangles.pop_back();
    EXPECT_EQ(open_edges_of(mesh), 4);
}

TEST_P(Inspection, ChannelsShowTheMaterialsNumbers) {
    TestMesh mesh;
    mesh.materials.push_back(
        {.base_colour = {1, 0, 0}, .metallic = 0.2F, .roughness = 0.6F, .coat = 0.8F});
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    const auto engine = engine_for(scene_of(mesh));
    FrameRequest request = front;
    for (const auto& [view, pixel] : {std::pair{SurfaceView::colour, 0xFFFF0000},
                                      {SurfaceView::metallic, 0xFF333333},
                                      {SurfaceView::roughness, 0xFF999999},
                                      {SurfaceView::coat, 0xFFCCCCCC},
                                      {SurfaceView::opacity, 0xFFFFFFFF},
                                      {SurfaceView::emission, 0xFF000000}}) {
        request.surface = view;
        EXPECT_EQ(centre_of(draw_image(*engine, request)), pixel) << static_cast<int>(view);
    }
    request.surface = SurfaceView::clay;
    const glm::vec3 clay = light_of(centre_of(draw_image(*engine, request)));
    EXPECT_GT(clay.z, 0.7F * clay.x);
}

TEST_P(Inspection, BackFacesAndOpenEdgesAreRed) {
    TestMesh mesh;
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    const auto engine = engine_for(scene_of(mesh));
    const auto is_red = [](Pixel p) { return levels_of(p).x > 200 && levels_of(p).y < 60; };
    FrameRequest request = front;
    request.surface = SurfaceView::open_edges;
    const Image edges = draw_image(*engine, request);
    EXPECT_FALSE(is_red(centre_of(edges)));  // On the diagonal, which two faces share.
    EXPECT_TRUE(is_red(edges.at(41, 20)));

    request.surface = SurfaceView::back_faces;
    EXPECT_FALSE(is_red(centre_of(draw_image(*engine, request))));
    request.camera.eye.z = -3;
    EXPECT_TRUE(is_red(centre_of(draw_image(*engine, request))));
}

TEST_P(Inspection, TheOutlineSurroundsTheSelectionAlone) {
    for (const std::size_t most_baked : {0, 100}) {
        for (const int samples : {0, 2}) {
            const auto engine = engine_for(scene_of(two_cubes(), {.most_baked = most_baked}));
            FrameRequest request = front;
            request.look = Look::studio;
            request.samples = {0, samples};
            const Image plain = draw_image(*engine, request);
            request.selected = std::make_shared<const PartSet>(PartSet{false, true});
            const Image marked = draw_image(*engine, request);
            int outline = 0;
            for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
                outline += marked.pixels[i] == 0xFFFF9614 ? 1 : 0;
                ASSERT_TRUE(i % 61 > 30 || marked.pixels[i] == plain.pixels[i]);
            }
            EXPECT_GT(outline, 50);
        }
    }
}

TEST_P(Inspection, ABackgroundHasExactlyItsColourAtAnyExposure) {
    const auto engine = engine_for(scene_of(two_cubes()));
    FrameRequest request = front;
    request.look = Look::studio;
    request.background = 0xFFFFFFF0;
    request.exposure = -2;
    for (const int samples : {0, 2}) {
        request.samples = {0, samples};
        EXPECT_EQ(draw_image(*engine, request).at(0, 0), 0xFFFFFFF0);
    }
}

TEST_P(Inspection, AnExplosionMovesPartsApartAndPickingFollows) {
    for (const std::size_t most_baked : {0, 100}) {
        const auto scene = scene_of(two_cubes(), {.most_baked = most_baked});
        const auto engine = engine_for(scene);
        FrameRequest request = front;
        request.pose.explosion = 1.5;
        draw_image(*engine, request);
        const PickRay ray{{0, 0.01, 0.02}, {1, 0, 0}};
        const PickHit hit = engine->cast({&ray, 1}).front().value();
        EXPECT_EQ(hit.part, 1U);
        const glm::dmat4 to_world = glm::inverse(scene->world_to_model);
        EXPECT_NEAR(apply(to_world, hit.position).x, 2, 1e-5);
        EXPECT_NEAR(apply(to_world, hit.corners[1]).x, 2, 1e-5);
        EXPECT_NEAR(hit.normal.x, -1, 1e-5);
        EXPECT_NEAR(apply(to_world, exact_bounds(*scene, Pose(*scene, request.pose)).high).x, 3,
                    1e-5);
    }
}

TEST_P(Inspection, AnOrthographicViewDoesNotDependOnWhereTheEyeIs) {
    const auto engine = engine_for(scene_of(two_cubes()));
    FrameRequest request = front;
    const Image outside = draw_image(*engine, request);
    request.camera.eye.z -= 4;
    request.camera.target.z -= 4;
    EXPECT_EQ(count_different_pixels(draw_image(*engine, request), outside), 0U);
}

}  // namespace
}  // namespace twinray::test
