#include "core/cancel.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class Classic : public EachEngine {};
TWINRAY_ON_EACH_ENGINE(Classic);

/// Looks straight at the origin, through the centre of the middle pixel, with the light at the eye.
const FrameRequest head_on{.camera = {.eye = {0, 0, 2}}, .size = {33, 33}, .light = {0, 0, 2}};

TestMesh wall(const Material& material = {}, std::vector<Image> images = {}) {
    TestMesh mesh;
    mesh.materials = {material};
    mesh.images = std::move(images);
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    return mesh;
}

FrameRequest in_mode(Mode mode, FrameRequest request = head_on) {
    request.mode = mode;
    return request;
}

TEST_P(Classic, ShadesAsTheStandardRunSays) {
    FrameRequest request = head_on;
    request.light = standard_light;
    const glm::vec3 l = glm::normalize(standard_light);
    const float highlight = std::pow(glm::normalize(l + glm::vec3(0, 0, 1)).z, 32.0F);
    const Image image = draw(wall(), request);
    EXPECT_NEAR(levels_of(centre_of(image)).x,
                level_for(0.05F * 0.6F + 0.6F * 0.6F * l.z + 0.4F * highlight), 0.6);
    EXPECT_EQ(image.at(0, 0), 0xFF000000);
}

TEST_P(Classic, AddsTheMirrorImageAndCastsShadows) {
    // The eye is between two walls, and the light is behind the one at its back.
    TestMesh mesh = wall();
    mesh.materials.push_back({.base_colour = {1, 0, 0}});
    add_quad(mesh, {0, 0, 1}, {1, 0, 0}, {0, 1, 0});
    const auto engine = engine_for(scene_of(std::move(mesh)));
    FrameRequest request = head_on;
    request.camera = {.eye = {0, 0, 0}, .target = {0, 0, -1}};
    const glm::vec3 levels = levels_of(centre_of(draw_image(*engine, request)));
    EXPECT_NEAR(levels.x, level_for(0.05F * 0.6F + 0.375F * 0.05F), 0.6);
    EXPECT_NEAR(levels.y, level_for(0.05F * 0.6F), 0.6);
    // A camera ray, its shadow ray and the mirror ray; the mirrored wall faces away from the light.
    request.size = {1, 1};
    EXPECT_EQ(engine->draw(request, {}, {}).rays, 3U);
}

TEST_P(Classic, EachTeachingModeAddsOneThing) {
    const auto engine = engine_for(scene_of(wall()));
    const auto centre = [&](Mode mode) {
        return levels_of(centre_of(draw_image(*engine, in_mode(mode))));
    };
    EXPECT_GT(centre(Mode::normals).z, centre(Mode::normals).x + 100);
    EXPECT_LT(centre(Mode::edges).x, 30) << "the quad's diagonal";
    EXPECT_NEAR(centre(Mode::unlit).x, level_for(0.6F), 0.6);
    EXPECT_NEAR(centre(Mode::lit).x, level_for(0.79F), 0.6);
    EXPECT_EQ(centre(Mode::shadows), centre(Mode::lit));
    EXPECT_NEAR(centre(Mode::occlusion).x, level_for(0.85F), 0.6);

    const auto room = engine_for(scene_of(still_life()));
    const auto brightness = [&](Mode mode) {
        const FrameRequest request{.camera = standard_camera(5), .size = {64, 64}, .mode = mode};
        return mean_light(draw_image(*room, request), {0, 0}, 64).x;
    };
    EXPECT_LT(brightness(Mode::shadows), brightness(Mode::lit));
    EXPECT_GT(brightness(Mode::plain), brightness(Mode::shadows));
    EXPECT_NEAR(brightness(Mode::supersampled), brightness(Mode::plain), 0.003);
    EXPECT_GT(brightness(Mode::cost), 2 * light_of(heat_stops[0]).x + 0.005);
}

TEST_P(Classic, TexturesAreUprightAndAverageInLinearLight) {
    const Material textured{.base_colour = glm::vec3(1), .base_texture = {.image = 0}};
    const Image near =
        draw(wall(textured, {checker_image(2, 8, 0xFFC08040, 0xFF000000)}), in_mode(Mode::unlit));
    EXPECT_LE(glm::length(levels_of(near.at(9, 9)) - glm::vec3(0xC0, 0x80, 0x40)), 1.5);
    EXPECT_EQ(near.at(23, 9), 0xFF000000);
    const Image far =
        draw(wall(textured, {checker_image(511, 1, 0xFFFFFFFF, 0xFF000000)}), in_mode(Mode::unlit));
    for (int x = 8; x < 24; ++x) EXPECT_NEAR(levels_of(far.at(x, 12)).x, level_for(0.5F), 2);
}

TEST_P(Classic, TexturesWrapAsTheirMaterialSays) {
    // Across the wall u runs from 0 to 2, over a texture whose top left is white.
    const auto white_at = [](Wrap wrap) {
        const Material material{.base_colour = glm::vec3(1),
                                .base_texture = {.image = 0, .wrap_u = wrap, .to_u = {2, 0, 0}}};
        const Image image = draw(wall(material, {checker_image(2, 8, 0xFFFFFFFF, 0xFF000000)}),
                                 in_mode(Mode::unlit));
        return std::array{image.at(19, 9) == 0xFFFFFFFF, image.at(26, 9) == 0xFFFFFFFF};
    };
    EXPECT_EQ(white_at(Wrap::repeat), (std::array{true, false}));
    EXPECT_EQ(white_at(Wrap::mirror), (std::array{false, true}));
    EXPECT_EQ(white_at(Wrap::clamp), (std::array{false, false}));
}

TEST_P(Classic, AFarCameraSeesNoAcne) {
    TestMesh mesh;
    add_quad(mesh, {0, 0, 0}, {1, 0.3F, 0.2F}, {-0.2F, 1, 0.3F});
    const auto engine = engine_for(scene_of(std::move(mesh)));
    for (const float distance : {2.0F, 40.0F, 5000.0F}) {
        const FrameRequest request{.camera = standard_camera(0, 60, distance), .size = {201, 201}};
        EXPECT_EQ(draw_image(*engine, in_mode(Mode::shadows, request)).pixels,
                  draw_image(*engine, in_mode(Mode::lit, request)).pixels);
    }
}

TEST_P(Classic, StopsWhenAskedAndRefusesBadSizes) {
    const auto engine = engine_for(scene_of(wall()));
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(engine->draw(head_on, {}, stop.get_token()), Cancelled);
    EXPECT_THROW(engine->draw({.camera = {}, .size = {0, 5}}, {}, {}), std::invalid_argument);
    EXPECT_THROW(engine->draw({.camera = {}, .size = {5, max_image_side + 1}}, {}, {}),
                 std::invalid_argument);
    EXPECT_NE(centre_of(draw_image(*engine, head_on)), 0xFF000000);
}

}  // namespace
}  // namespace twinray::test
