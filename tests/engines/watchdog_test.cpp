#include <gmock/gmock.h>

#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

class Watchdog : public EachEngine {
protected:
    void SetUp() override {
        if (type().on_host()) GTEST_SKIP() << "only a GPU has a watchdog";
        EachEngine::SetUp();
    }
};
TWINRAY_ON_EACH_ENGINE(Watchdog);

/// Triangles in one plane, each a little larger than the last: every ray must test them all.
TestMesh heap(int first, int end) {
    TestMesh mesh;
    for (int i = first; i < end; ++i) {
        const float size = 1 + static_cast<float>(i) * 0x1p-22F;
        add_triangle(mesh, {-size, -size, 0}, {size, -size, 0}, {0, size, 0});
    }
    return mesh;
}

TEST_P(Watchdog, ASlowFrameIsSplitIntoLaunchesAndStaysTheSame) {
    constexpr int layers = 4000;
    const auto slow = engine_for(scene_of(heap(0, layers)));
    const auto quick = engine_for(scene_of(heap(layers - 1, layers)));
    for (const Look look : {Look::classic, Look::studio}) {
        const FrameRequest request{.camera = {.eye = {0, 0, 1}},
                                   .size = {4096, 4096},
                                   .mode = Mode::mlaa,
                                   .look = look,
                                   .samples = {0, 3}};
        const FrameStats split = slow->draw(request, {}, {});
        const FrameStats whole = quick->draw(request, {}, {});
        EXPECT_GT(split.launches, whole.launches);
        EXPECT_EQ(split.rays, whole.rays);
        EXPECT_EQ(count_different_pixels(draw_image(*slow, request), draw_image(*quick, request)),
                  0U);
    }
}

TEST_P(Watchdog, AnOrdinaryFrameIsOneLaunch) {
    const auto engine = engine_for(scene_of(still_life()));
    EXPECT_EQ(engine->draw({.camera = standard_camera(0), .size = {320, 180}}, {}, {}).launches, 1);
}

TEST_P(Watchdog, AMillionIdenticalTrianglesLookLikeOne) {
    TestMesh copies = heap(0, 1);
    copies.triangles.resize(1'000'000, copies.triangles.front());
    const FrameRequest request{.camera = standard_camera(0), .size = {640, 360}};
    EXPECT_EQ(draw(std::move(copies), request).pixels, draw(heap(0, 1), request).pixels);
}

TEST_P(Watchdog, RaysThatWouldOutlastItAreSuspendedAndTakenUpAgain) {
    constexpr int layers = 150'000;
    // As one BVH, and as an instance under another.
    for (const std::size_t most_baked : {max_triangles, std::size_t{0}}) {
        const auto engine_of = [&](int first) {
            SceneGraph graph = graph_of(heap(first, layers));
            graph.nodes[0].copies = {glm::dmat4(1), glm::dmat4(glm::dmat3(-1))};
            return engine_for(scene_of(std::move(graph), {.most_baked = most_baked}));
        };
        const auto slow = engine_of(0);
        const auto quick = engine_of(layers - 1);
        for (const Look look : {Look::classic, Look::studio}) {
            const FrameRequest request{.camera = {.eye = {0, 0, 1}},
                                       .size = {48, 32},
                                       .mode = Mode::mlaa,
                                       .look = look,
                                       .samples = {0, 3}};
            const FrameStats split = slow->draw(request, {}, {});
            EXPECT_GT(split.launches, 4);
            EXPECT_EQ(split.rays, quick->draw(request, {}, {}).rays);
            EXPECT_EQ(
                count_different_pixels(draw_image(*slow, request), draw_image(*quick, request)),
                0U);
        }
        const PickRay ray{{0, 0, 1}, {0, 0, -1}};
        EXPECT_EQ(slow->cast({&ray, 1}).front().value_or(PickHit{}).triangle, layers - 1U);
    }
}

// Indoors, each warp takes a run of tiles.
TEST_P(Watchdog, RunsOfTilesAreSuspendedAndStayTheSame) {
    TestMesh mesh = heap(0, 150'000);
    add_box(mesh, glm::vec3(-30), glm::vec3(30));
    const auto scene = scene_of(std::move(mesh));
    const FrameRequest request{.camera = {.eye = {0, 0, 0.5}},
                               .size = {1921, 1081},
                               .look = Look::studio,
                               .samples = {0, 1}};
    EXPECT_LT(count_different_pixels(draw_image(*engine_for(scene), request),
                                     draw_image(*engine_types().front().make(scene, {}), request)),
              request.size.area() / 2000);
}

}  // namespace
}  // namespace twinray::test
