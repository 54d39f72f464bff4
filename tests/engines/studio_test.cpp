#include <tbb/global_control.h>

#include "core/shading/environment.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class StudioLook : public EachEngine {};
TWINRAY_ON_EACH_ENGINE(StudioLook);

/// Below the tone mapper's knee, so that pixels show light as it is.
constexpr float sky_level = 0.5F;

FrameRequest under_even_sky(Size size, int samples) {
    const Radiance even = [](glm::vec3 /*direction*/) { return glm::vec3(sky_level); };
    return {.camera = standard_camera(5),
            .size = size,
            .look = Look::studio,
            .floor = false,
            .environment = std::make_shared<Environment>(make_environment(even, 16)),
            .fill = 0,
            .samples = {0, samples}};
}

/// An index of refraction of 1 leaves almost nothing but the matt lobe.
Material matt(float albedo) {
    return {.base_colour = glm::vec3(albedo), .roughness = 1, .ior = 1};
}

TEST_P(StudioLook, AWhiteObjectUnderAnEvenSkyNeitherGainsNorLosesLight) {
    const glm::vec3 white(1);
    for (const Material& material :
         {Material{.base_colour = white}, Material{.base_colour = white, .roughness = 0.1F},
          Material{.base_colour = white, .metallic = 1, .roughness = 0.6F},
          Material{.base_colour = white, .roughness = 0, .transmission = 1, .solid = true},
          Material{.base_colour = white, .opacity = 0.4F, .alpha_mode = AlphaMode::blend}}) {
        TestMesh mesh;
        mesh.materials = {material};
        for (const float x : {-0.9F, 0.9F}) add_ball(mesh, {x, 0, 0}, 0.89F, 12, 0.01F);
        const auto engine = engine_for(scene_of(std::move(mesh)));
        for (const int samples : {0, 128}) {
            const Image image = draw_image(*engine, under_even_sky({24, 24}, samples));
            for (int block = 0; block < 36; ++block) {
                ASSERT_NEAR(mean_light(image, glm::ivec2(block % 6, block / 6) * 4, 4).y, sky_level,
                            0.015)
                    << samples << " samples, roughness " << material.roughness;
            }
        }
    }
}

TEST_P(StudioLook, RefinementConvergesToTheLightUnderABlackBall) {
    // A ball of radius r at height h hides (r / h)² of the sky from the ground below its centre.
    constexpr float radius = 0.5F;
    constexpr float height = 0.8F;
    TestMesh mesh;
    mesh.materials = {matt(0.8F)};
    add_quad(mesh, {0, 0, 0}, {2, 0, 0}, {0, 0, -2});
    mesh.materials.push_back(matt(0));
    add_ball(mesh, {0, height, 0}, radius, 64);
    const auto scene = scene_of(std::move(mesh));
    FrameRequest request = under_even_sky({1, 1}, 2048);
    request.camera = {.eye = {0, 0.3F, 2}, .target = {0, -scene->profile.half_extent.y, 0}};
    const float expected = sky_level * 0.8F * (1 - std::pow(radius / height, 2.0F));
    EXPECT_NEAR(levels_of(draw_image(*engine_for(scene), request).at(0, 0)).x, level_for(expected),
                1.5);
}

TEST_P(StudioLook, TheBytesDependNeitherOnThreadsNorOnBatches) {
    const auto engine = engine_for(scene_of(still_life()));
    FrameRequest request{.camera = standard_camera(5),
                         .size = {70, 41},
                         .mode = Mode::supersampled,
                         .look = Look::studio,
                         .threads = 1,
                         .samples = {0, 11}};
    const Image whole = draw_image(*engine, request);
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 3);
    request.threads = 3;
    for (const Samples batch : {Samples{0, 1}, {1, 7}}) {
        request.samples = batch;
        engine->draw(request, {}, {});
    }
    request.samples = {8, 3};
    EXPECT_EQ(draw_image(*engine, request).pixels, whole.pixels);
}

/// A screen of some material over a white table, lit from above and seen from the side.
TestMesh table_under(const Material& screen) {
    TestMesh mesh;
    mesh.materials = {matt(0.5F)};
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 0, -1});
    mesh.materials.push_back(screen);
    add_quad(mesh, {0, 1, 0}, {1, 0, 0}, {0, 0, -1});
    return mesh;
}

TEST_P(StudioLook, ShadowsPassThroughHolesAndAreTintedByGlass) {
    const FrameRequest request{.camera = {.eye = {0, 0.2F, 2}, .target = {0, -1.0F / 3, 0}},
                               .size = {9, 9},
                               .look = Look::studio,
                               .light = {0, 5, 0}};
    const auto table = [&](const Material& screen) {
        return light_of(centre_of(draw(table_under(screen), request)));
    };
    const glm::vec3 shaded = table({});
    const glm::vec3 open = table({.opacity = 0.4F, .alpha_mode = AlphaMode::mask});
    EXPECT_GT(open.x, shaded.x + 0.2);
    EXPECT_EQ(table({.opacity = 0.6F, .alpha_mode = AlphaMode::mask}), shaded);
    EXPECT_NEAR(table({.opacity = 0.5F, .alpha_mode = AlphaMode::blend}).x, (open.x + shaded.x) / 2,
                0.01);
    const glm::vec3 red = table({.base_colour = {1, 0, 0}, .transmission = 1});
    EXPECT_GT(red.x, shaded.x + 0.2);
    EXPECT_EQ(red.y, shaded.y);
}

TestMesh ball(int rings, const Material& material = {}) {
    TestMesh mesh;
    mesh.materials = {material};
    add_ball(mesh, {0, 0, 0}, 1, rings);
    return mesh;
}

TEST_P(StudioLook, TheFloorCatchesShadowsAndNeverHidesTheModel) {
    const auto engine = engine_for(scene_of(ball(16)));
    FrameRequest request{
        .camera = standard_camera(22, 60, 3), .size = {64, 64}, .look = Look::studio};
    const auto changed_by_floor = [&] {
        FrameRequest bare = request;
        bare.floor = false;
        return count_different_pixels(draw_image(*engine, request), draw_image(*engine, bare));
    };
    EXPECT_GT(changed_by_floor(), 100U);
    request.camera.eye.y = -2;
    EXPECT_EQ(changed_by_floor(), 0U);
}

TEST_P(StudioLook, ATransparentBackgroundKeepsOnlyTheModelAndItsShadow) {
    const Image image = draw(ball(16), {.camera = standard_camera(22, 60, 3),
                                        .size = {64, 64},
                                        .look = Look::studio,
                                        .transparent_background = true});
    EXPECT_EQ(image.at(0, 0) >> 24, 0U);
    EXPECT_EQ(centre_of(image) >> 24, 255U);
    const auto is_shadow = [](Pixel p) {
        return p >> 24 > 50 && p >> 24 < 250 && (p & 0xFFFFFF) == 0;
    };
    EXPECT_GT(std::count_if(image.pixels.begin(), image.pixels.end(), is_shadow), 100);
}

TEST_P(StudioLook, ACoarseSmoothBallHasNoBlockyShadowEdge) {
    const Image image = draw(ball(8, matt(0.6F)), {.camera = {.eye = {0, 0, 2}},
                                                   .size = {200, 200},
                                                   .look = Look::studio,
                                                   .light = {5, 0.5F, 1},
                                                   .floor = false});
    for (int y = 70; y < 130; ++y) {
        for (int x = 60; x < 140; ++x) {
            ASSERT_NEAR(levels_of(image.at(x, y)).x, levels_of(image.at(x + 1, y)).x, 4)
                << x << ", " << y;
        }
    }
}

TEST_P(StudioLook, AClosedRoomIsLit) {
    const FrameRequest request{.camera = {.eye = {0, 0, 0}, .target = {0, 0, -1}},
                               .size = {16, 16},
                               .look = Look::studio,
                               .samples = {0, 32}};
    EXPECT_GT(mean_light(draw(ball(8), request), {0, 0}, 16).y, 0.1);
}

}  // namespace
}  // namespace twinray::test
