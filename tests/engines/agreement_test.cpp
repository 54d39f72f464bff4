#include "core/builtin/builtin.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

class Agreement : public EachEngine {
protected:
    /// Holds this engine to another one: the baseline, or for the baseline the widest set.
    static void expect_same_pictures(SceneGraph graph, const std::vector<FrameRequest>& requests) {
        const auto scene = scene_of(std::move(graph));
        const auto engine = engine_for(scene);
        const auto other = type().name == "baseline"
                               ? cpu::make_engine(scene)
                               : cpu::make_engine(scene, {}, cpu::InstructionSet::baseline);
        for (const FrameRequest& request : requests) {
            EXPECT_LE(
                count_different_pixels(draw_image(*engine, request), draw_image(*other, request)),
                agreement_share * static_cast<double>(request.size.area()))
                << "mode " << static_cast<int>(request.mode) << ", look "
                << static_cast<int>(request.look) << ", " << request.size.width << "x"
                << request.size.height << ", " << request.samples.count << " samples";
        }
    }
};
TWINRAY_ON_EACH_ENGINE(Agreement);

/// Mode 1 is left out: it shows each engine's own tree.
std::vector<FrameRequest> every_mode_and_look() {
    std::vector<FrameRequest> requests;
    for (const int key : {0, 2, 3, 4, 5, 6, 7, 8, 9}) {
        FrameRequest request{.camera = standard_camera(7 * key, 60, 1.5F),
                             .size = {320, 180},
                             .mode = static_cast<Mode>(key)};
        requests.push_back(request);
        request.look = Look::studio;
        if (request.is_studio()) requests.push_back(request);
    }
    return requests;
}

TEST_P(Agreement, OnAStillLife) {
    expect_same_pictures(graph_of(still_life()), every_mode_and_look());
}

TEST_P(Agreement, OnTheChessSet) {
    expect_same_pictures(*make_builtin("chess"), every_mode_and_look());
}

TEST_P(Agreement, OnARefinedPicture) {
    expect_same_pictures(graph_of(still_life()), {{.camera = standard_camera(5),
                                                   .size = {160, 90},
                                                   .mode = Mode::supersampled,
                                                   .look = Look::studio,
                                                   .samples = {0, 64}}});
}

TEST_P(Agreement, AtOddSizes) {
    std::vector<FrameRequest> requests;
    for (const Size size : {Size{1, 1}, {1, 67}, {67, 1}, {3, 5}, {31, 33}, {33, 31}, {257, 129}}) {
        for (const Mode mode : {Mode::plain, Mode::mlaa}) {
            requests.push_back(
                {.camera = standard_camera(3, 60, 1.1F), .size = size, .mode = mode});
        }
    }
    expect_same_pictures(graph_of(still_life()), requests);
}

TEST_P(Agreement, EveryPixelIsWrittenAndNoOther) {
    constexpr Pixel untouched = 0x12345678;
    const auto engine = engine_for(scene_of(still_life()));
    for (const Mode mode : {Mode::plain, Mode::mlaa}) {
        const FrameRequest request{.camera = standard_camera(3), .size = {37, 21}, .mode = mode};
        const Image alone = draw_image(*engine, request);
        Image page({50, 30}, untouched);
        if (!type().on_host()) {
            engine->read(page.target());
        } else {
            engine->draw(request, page.target(), {});
        }
        for (int i = 0; i < 50 * 30; ++i) {
            const bool inside = i % 50 < 37 && i / 50 < 21;
            ASSERT_EQ(page.pixels[i], inside ? alone.at(i % 50, i / 50) | 0xFF000000 : untouched);
        }
    }
}

}  // namespace
}  // namespace twinray::test
