// What a ray may hit: cut-outs and single-sided faces.

#include "core/import/model.hpp"
#include "core/shading/environment.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

constexpr glm::dvec3 in_front{0, 0, 2.5};

FrameRequest studio_from(glm::dvec3 eye, int samples = 0) {
    return {
        .camera = {.eye = eye}, .size = {96, 96}, .look = Look::studio, .samples = {0, samples}};
}

class Filter : public EachEngine {
protected:
    static Image draw_file(const std::string& name, const FrameRequest& request) {
        return draw_image(*engine_for(load_model(TWINRAY_IMPORT_SAMPLES "/" + name).scene),
                          request);
    }
};
TWINRAY_ON_EACH_ENGINE(Filter);

/// Whether one channel of a pixel is far above the others.
bool is_mostly(int channel, Pixel pixel) {
    const glm::vec3 light = light_of(pixel);
    return light[channel] > 0.1F &&
           light[channel] > 2 * std::max(light[(channel + 1) % 3], light[(channel + 2) % 3]);
}

std::ptrdiff_t count_mostly(int channel, const Image& image) {
    return std::ranges::count_if(image.pixels,
                                 [=](Pixel pixel) { return is_mostly(channel, pixel); });
}

constexpr int red = 0;
constexpr int green = 1;
constexpr int blue = 2;

TEST_P(Filter, ClearLayersChangeNothingForAnyKindOfRay) {
    const auto behind = [](int layers, AlphaMode mode) {
        TestMesh mesh = still_life();
        mesh.materials.push_back({.opacity = 0, .alpha_mode = mode});
        for (int i = 0; i < layers; ++i) {
            add_quad(mesh, {0, 0.05F + 0.01F * static_cast<float>(i), 0}, {1.9F, 0, 0},
                     {0, 0, -1.9F});
        }
        return engine_for(scene_of(std::move(mesh)));
    };
    for (const AlphaMode mode : {AlphaMode::mask, AlphaMode::blend}) {
        for (const int samples : {0, 4}) {
            const FrameRequest request = studio_from({0.5, 1, 1.5}, samples);
            EXPECT_LE(count_different_pixels(draw_image(*behind(100, mode), request),
                                             draw_image(*behind(0, mode), request)),
                      5U);
        }
    }
}

/// Black veils in front of an unlit grey wall, in the dark.
float light_through_veils(const EngineType& type, int veils, float gap) {
    TestMesh mesh;
    mesh.materials = {{.base_colour = glm::vec3(0.5F), .unlit = true}};
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    mesh.materials.push_back(
        {.base_colour = glm::vec3(0), .opacity = 0.02F, .alpha_mode = AlphaMode::blend});
    for (int i = 1; i <= veils; ++i)
        add_quad(mesh, {0, 0, gap * static_cast<float>(i)}, {1, 0, 0}, {0, 1, 0});
    FrameRequest request = studio_from({0.3, 0.1, 2.5});
    request.environment =
        std::make_shared<Environment>(make_environment([](glm::vec3) { return glm::vec3(0); }, 16));
    return mean_light(draw_image(*type.make(scene_of(std::move(mesh)), {}), request), {44, 44}, 8)
        .y;
}

TEST_P(Filter, EachFaintLayerCountsOnceEvenInThePlaneOfItsWall) {
    for (const float gap : {0.01F, 0.0F}) {
        for (const int veils : {1, 50}) {
            EXPECT_NEAR(light_through_veils(type(), veils, gap), 0.5 * std::pow(0.98, veils), 0.003)
                << veils << " veils, " << gap << " apart";
        }
    }
}

TEST_P(Filter, ASingleSidedRoofLetsLightInFromBehindUnlessTheFillIsOff) {
    const auto floor_under = [](bool single_sided, float facing, float fill = 0.01F) {
        TestMesh mesh;
        add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 0, -1});
        mesh.materials.push_back({.single_sided = single_sided});
        add_quad(mesh, {0, 0.2F, 0}, {1, 0, 0}, {0, 0, -facing});
        FrameRequest request = studio_from({0, 0, 0.1}, 64);
        request.camera.target = {0, -0.07, 0};
        request.size = {1, 1};
        request.fill = fill;
        const auto engine = engine_for(scene_of(std::move(mesh)));
        engine->draw(request, {}, {});
        glm::vec4 light;
        engine->read_linear({&light, 1});
        return light.y;
    };
    EXPECT_GT(floor_under(true, -1), 4 * floor_under(false, -1));
    EXPECT_LT(floor_under(true, 1), 0.5F * floor_under(true, -1));
    EXPECT_FLOAT_EQ(floor_under(true, -1, 0), floor_under(false, -1, 0));
    EXPECT_FLOAT_EQ(floor_under(true, 1, 0), floor_under(false, 1, 0));
}

TEST_P(Filter, SolidGlassKeepsItsFarSideAndTheClassicLookKeepsEverything) {
    TestMesh sided = still_life();
    sided.materials.back().single_sided = true;
    const FrameRequest studio = studio_from({0.2, 0.5, 1.5});
    EXPECT_EQ(draw(sided, studio).pixels, draw(still_life(), studio).pixels);

    TestMesh sheet;
    sheet.materials = {{.base_colour = {1, 0, 0},
                        .opacity = 0,
                        .alpha_mode = AlphaMode::mask,
                        .single_sided = true}};
    add_quad(sheet, {0, 0, 0}, {-1, 0, 0}, {0, 1, 0});
    EXPECT_TRUE(
        is_mostly(red, centre_of(draw(sheet, {.camera = {.eye = in_front}, .size = {9, 9}}))));
}

TEST_P(Filter, ABoxIsSeenThroughFortyClearCards) {
    EXPECT_TRUE(
        is_mostly(red, centre_of(draw_file("gltf_many_alpha_layers.gltf", studio_from(in_front)))));
}

TEST_P(Filter, AClearDecalHidesNothingOfItsWall) {
    const Image image = draw_file("gltf_coplanar_cutout.gltf", studio_from({0, 0, 1}));
    EXPECT_EQ(count_mostly(red, image), image.size.area());
}

TEST_P(Filter, ACutOutHasNoDarkRim) {
    const FrameRequest request = studio_from({0.5, 0.8, 2});
    const Image image = draw_file("gltf_cutout_fringe.gltf", request);
    EXPECT_GT(count_mostly(green, image), 100);
    EXPECT_EQ(count_different_pixels(image, draw_file("ref_cutout_fringe.gltf", request), 4), 0U);
}

TEST_P(Filter, OfTwoCoincidentFacesTheOneThatFacesTheRayIsSeen) {
    for (const char* name : {"dae_two_sided_sheet.dae", "gltf_two_sided_sheet.gltf"}) {
        for (const double side : {1, -1}) {
            FrameRequest request = studio_from(in_front * side);
            for (const Mode mode : {Mode::plain, Mode::unlit}) {
                request.mode = mode;
                EXPECT_TRUE(is_mostly(side > 0 ? red : blue, centre_of(draw_file(name, request))))
                    << name << " from " << side;
            }
        }
    }
}

TEST_P(Filter, AnInvertedHullIsAnOutline) {
    const Image image = draw_file("gltf_outline_hull.gltf", studio_from(in_front));
    EXPECT_GT(light_of(centre_of(image)).x, 0.3F);
    EXPECT_GT(
        std::ranges::count_if(image.pixels, [](Pixel p) { return largest(light_of(p)) < 0.1F; }),
        20);
}

TEST_P(Filter, TheNearWallsOfASingleSidedRoomVanish) {
    EXPECT_GT(count_mostly(red, draw_file("gltf_single_sided_room.gltf", studio_from({1, 1.5, 2}))),
              20);
}

}  // namespace
}  // namespace twinray::test
