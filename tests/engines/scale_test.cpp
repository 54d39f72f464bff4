// Detail that is far smaller than the scene around it.

#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class AnyScale : public EachEngine {
protected:
    /// The points are in the mesh's own coordinates.
    static Image draw_from(TestMesh mesh, glm::dvec3 eye, Mode mode) {
        const auto scene = scene_of(std::move(mesh));
        const auto in_model = [&](glm::dvec3 point) {
            return apply(scene->file_to_model(), point);
        };
        return draw_image(*engine_for(scene), {.camera = {in_model(eye), in_model({0, 0, 0})},
                                               .size = {200, 150},
                                               .mode = mode,
                                               .light = in_model({20, 30, 20})});
    }
};
TWINRAY_ON_EACH_ENGINE(AnyScale);

TEST_P(AnyScale, AnObjectLooksTheSameOnAnyGround) {
    const auto on_ground = [](float half_side) {
        TestMesh mesh;
        add_ball(mesh, {0, 0.5F, 0}, 0.5F, 16);
        add_quad(mesh, glm::vec3(0.3F, 0, -0.2F) * half_side, {half_side, 0, 0},
                 {0, 0, -half_side});
        return draw_from(std::move(mesh), {0.5, 3, 2}, Mode::shadows);
    };
    const Image near = on_ground(20);
    for (const float half_side : {5e3F, 5e4F, 1e6F}) {
        EXPECT_LE(count_different_pixels(on_ground(half_side), near, 4), 10U) << half_side;
    }
}

TEST_P(AnyScale, PlatesAMillimetreApartOnASiteAreInOrder) {
    TestMesh mesh;
    mesh.materials = {{.base_colour = {1, 0, 0}}};
    add_quad(mesh, {0, 0.001F, 0}, {250, 0, 0}, {0, 0, -250});
    // The later one would win a tie.
    mesh.materials.push_back({.base_colour = {0, 0, 1}});
    add_quad(mesh, {0, 0, 0}, {249, 0, 0}, {0, 0, -249});
    for (const glm::dvec3 eye : {glm::dvec3(0, 900, 1), {300, 400, 600}, {1, 2, 3}}) {
        const Image image = draw_from(mesh, eye, Mode::unlit);
        EXPECT_EQ(centre_of(image), 0xFFFF0000);
        EXPECT_EQ(std::ranges::count(image.pixels, 0xFF0000FF), 0) << eye.y;
    }
}

}  // namespace
}  // namespace twinray::test
