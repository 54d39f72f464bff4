#include <thread>

#include "core/cancel.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

class QuickTree : public EachEngine {
protected:
    void SetUp() override {
        if (type().on_host()) GTEST_SKIP() << "only a GPU builds a quick tree";
        EachEngine::SetUp();
    }

    static void expect_same_picture_from_both_trees(TestMesh mesh, Look look = Look::classic) {
        FrameRequest in_look = request;
        in_look.look = look;
        const auto engine = engine_for(scene_of(std::move(mesh)));
        const Image quick = draw_image(*engine, in_look);
        EXPECT_TRUE(engine->describe().has_quick_tree);
        engine->finish_tree({});
        EXPECT_FALSE(engine->describe().has_quick_tree);
        EXPECT_EQ(count_different_pixels(draw_image(*engine, in_look), quick), 0U);
    }

    static inline const FrameRequest request{.camera = standard_camera(7), .size = {640, 360}};
};
TWINRAY_ON_EACH_ENGINE(QuickTree);

TestMesh ball(int rings) {
    TestMesh mesh;
    add_ball(mesh, {0, 0, 0}, 1, rings, 0.01F);
    return mesh;
}

TEST_P(QuickTree, DrawsWhatTheFinishedTreeDraws) {
    for (std::uint32_t seed = 0; seed < 8; ++seed)
        expect_same_picture_from_both_trees(random_soup(seed, 5000 + 997 * static_cast<int>(seed)));
    // More leaves than one launch takes.
    expect_same_picture_from_both_trees(ball(800));
}

TEST_P(QuickTree, KeepsCutOutsAndGlass) {
    TestMesh mesh = still_life();
    add_ball(mesh, {0, 0.5F, 0}, 0.2F, 50);
    expect_same_picture_from_both_trees(std::move(mesh), Look::studio);
}

TEST_P(QuickTree, TakesARegularGridWithEveryFaceThreeTimes) {
    constexpr int side = 200;
    TestMesh grid;
    for (int i = 0; i < 3 * side * side; ++i)
        add_quad(grid, {i % side, i / side % side, 0}, {0.5F, 0, 0}, {0, 0.5F, 0});
    expect_same_picture_from_both_trees(std::move(grid));
}

TEST_P(QuickTree, IsNotUsedForAHeap) {
    TestMesh heap;
    add_triangle(heap, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    heap.triangles.resize(100'000, heap.triangles.front());
    EXPECT_FALSE(engine_for(scene_of(std::move(heap)))->describe().has_quick_tree);
}

TEST_P(QuickTree, IsNotWhatTheHeatMapShows) {
    FrameRequest heat_map = request;
    heat_map.mode = Mode::cost;
    const auto engine = engine_for(scene_of(ball(100)));
    const Image first = draw_image(*engine, heat_map);
    engine->finish_tree({});
    EXPECT_EQ(draw_image(*engine, heat_map).pixels, first.pixels);
}

TEST_P(QuickTree, GivesWayBetweenFramesWhileRaysAreCast) {
    const auto engine = engine_for(scene_of(ball(300)));
    const Image first = draw_image(*engine, request);
    const std::vector<PickRay> rays(1000, {{0.1, 0.2, 3}, {0, 0, -1}});
    const std::uint32_t triangle = engine->cast(rays).back().value().triangle;
    const std::jthread picker([&](const std::stop_token& stop) {
        while (!stop.stop_requested())
            EXPECT_EQ(engine->cast(rays).back().value_or(PickHit{}).triangle, triangle);
    });
    while (engine->describe().has_quick_tree)
        ASSERT_EQ(count_different_pixels(draw_image(*engine, request), first), 0U);
}

TEST_P(QuickTree, StaysInUseWhenTheWaitIsStopped) {
    const auto engine = engine_for(scene_of(ball(800)));
    const Image first = draw_image(*engine, request);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(engine->finish_tree(stop.get_token()), Cancelled);
    EXPECT_EQ(count_different_pixels(draw_image(*engine, request), first), 0U);
}

}  // namespace
}  // namespace twinray::test
