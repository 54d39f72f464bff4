#include <random>

#include "core/mlaa/blend.hpp"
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

/// Slanted bands of random colours and lengths, over some noise.
Image random_bands(Size size, std::mt19937& random) {
    Image image(size, 0xFF000000);
    for (Pixel& pixel : image.pixels) pixel = random() % 16 == 0 ? random() : pixel;
    std::uniform_real_distribution<float> unit(-1, 1);
    for (int band = 0; band < 12; ++band) {
        const glm::vec2 normal(std::pow(unit(random), 3), std::pow(unit(random), 3));
        const glm::vec2 through(random() % size.width, random() % size.height);
        const Pixel colour = random();
        for (int i = 0; i < size.width * size.height; ++i) {
            const glm::vec2 place(i % size.width, i / size.width);
            if (std::abs(glm::dot(place - through, glm::normalize(normal))) < 4)
                image.pixels[i] = colour;
        }
    }
    return image;
}

/// MLAA as CUDA does it, each pixel by itself.
Image blended_pixel_by_pixel(Image image) {
    const auto [width, height] = image.size;
    std::vector<std::uint32_t> words(mlaa::Edges::words_for(image.size));
    const mlaa::Edges edges(image.size, words.data());
    const auto set = [](const mlaa::BitLines& lines, int line, int position) {
        lines.word(line, mlaa::word_of(position)) |= 1U << mlaa::bit_of(position);
    };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (y + 1 < height && mlaa::differ<float>(image.at(x, y), image.at(x, y + 1)))
                set(edges.below, y, x);
            if (x + 1 < width && mlaa::differ<float>(image.at(x, y), image.at(x + 1, y))) {
                set(edges.right, x, y);
                set(edges.right_in_rows, y, x);
            }
        }
    }
    Image blended(image.size);
    for (int i = 0; i < width * height; ++i)
        blended.pixels[i] = mlaa::blend_pixel(edges, image.target(), i % width, i / width);
    return blended;
}

TEST(MlaaBlend, WholeLinesGiveWhatSinglePixelsDo) {
    std::mt19937 random(1);
    cpu::ThreadPool team(2);
    cpu::MlaaPass<4> pass;
    for (const Size size :
         {Size{201, 150}, Size{128, 96}, Size{33, 170}, Size{1, 40}, Size{70, 1}}) {
        Image image = random_bands(size, random);
        const Image expected = blended_pixel_by_pixel(image);
        pass.smooth(image.target(), size, std::vector<cpu::DrawnBlock>(cpu::Blocks(size).count()),
                    team, {});
        EXPECT_EQ(image.pixels, expected.pixels) << size.width << "x" << size.height;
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
