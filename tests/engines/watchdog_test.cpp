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

TEST_P(Watchdog, RaysThatWouldOutlastItEndInAnErrorThatLeavesCudaUsable) {
    const FrameRequest request{.camera = {.eye = {0, 0, 1}}, .size = {640, 360}};
    EXPECT_THAT([&] { draw(heap(0, 3'000'000), request); },
                testing::ThrowsMessage<DeviceError>(testing::HasSubstr("overlap")));
    EXPECT_NO_THROW(draw(heap(0, 1), request));
}

}  // namespace
}  // namespace twinray::test
