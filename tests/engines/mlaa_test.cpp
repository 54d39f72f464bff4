#include "cpu/mlaa_pass.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class Mlaa : public EachEngine {
protected:
    /// A bright square on black, turned in the picture's plane and evenly lit from afar.
    static std::unique_ptr<Engine> square_at(float degrees) {
        const glm::vec2 along(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        TestMesh mesh;
        mesh.materials = {{.base_colour = glm::vec3(1)}};
        add_quad(mesh, {0, 0, 0}, {along, 0}, {-along.y, along.x, 0});
        return engine_for(scene_of(std::move(mesh)));
    }

    static Image picture(Engine& engine, Mode mode, int side) {
        return draw_image(engine, {.camera = {.eye = {0, 0, 2.3F}},
                                   .size = {side, side},
                                   .mode = mode,
                                   .light = {600, 0, 500}});
    }
};
TWINRAY_ON_EACH_ENGINE(Mlaa);

TEST_P(Mlaa, LeavesFlatAreasAndUprightEdgesAlone) {
    const auto engine = square_at(0);
    for (const int side : {20, 150}) {
        const Image plain = picture(*engine, Mode::plain, side);
        ASSERT_NE(centre_of(plain), plain.at(0, 0));
        EXPECT_EQ(picture(*engine, Mode::mlaa, side).pixels, plain.pixels);
    }
}

TEST_P(Mlaa, AtLeastHalvesTheErrorOnSlantedEdges) {
    constexpr int side = 96;
    constexpr int finer = 8;
    for (const float degrees : {2.0F, 7.0F, 15.0F, 26.0F, 33.0F, 41.0F, 45.0F, 62.0F, 85.0F}) {
        const auto engine = square_at(degrees);
        const Image reference = picture(*engine, Mode::plain, side * finer);
        const auto squared_error = [&](Mode mode) {
            const Image image = picture(*engine, mode, side);
            double sum = 0;
            for (int i = 0; i < side * side; ++i) {
                const float exact =
                    mean_light(reference, glm::ivec2(i % side, i / side) * finer, finer).x;
                sum += std::pow(levels_of(image.pixels[i]).x - level_for(exact), 2);
            }
            return sum;
        };
        EXPECT_LE(squared_error(Mode::mlaa), squared_error(Mode::plain) / 2)
            << degrees << " degrees";
    }
}

TEST(MlaaBlend, CrossingLinesStayWithinTheirColours) {
    // Two white lines cross at a black pixel, one pixel from their ends.
    constexpr Pixel white = 0xFFFFFFFF;
    Image image({64, 64}, 0xFF808080);
    for (int i = 9; i < 41; ++i) image.pixels[10 * 64 + i] = image.pixels[i * 64 + 10] = white;
    image.pixels[10 * 64 + 10] = 0xFF000000;
    cpu::ThreadPool team(1);
    cpu::MlaaPass<4>().smooth(image.target(), image.size, std::vector<cpu::DrawnBlock>(4), team,
                              {});
    EXPECT_EQ(image.at(10, 10), white);
}

}  // namespace
}  // namespace twinray::test
