#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputFile.h>
#include <half.h>

#include <cmath>

#include "core/import/formats/light_image.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

using importer::read_light_image;

struct Layout {
    std::vector<std::string> channels = {"R", "G", "B"};
    Imf::PixelType type = Imf::FLOAT;
    bool tiled = false;
};

/// A picture of two rows, off the origin. The channels hold the values times 1, 2, 3 and so on.
std::string exr(const std::vector<float>& values, const Layout& layout = {}) {
    const Imath::Box2i window({-3, 5}, {static_cast<int>(values.size()) / 2 - 4, 6});
    Imf::Header header(window, window);
    Imf::FrameBuffer slices;
    std::vector<std::vector<float>> floats(layout.channels.size());
    std::vector<std::vector<Imath::half>> halves(floats.size());
    for (std::size_t i = 0; i < floats.size(); ++i) {
        for (const float value : values) floats[i].push_back(value * static_cast<float>(i + 1));
        halves[i].assign(floats[i].begin(), floats[i].end());
        const void* data = floats[i].data();
        if (layout.type == Imf::HALF) data = halves[i].data();
        header.channels().insert(layout.channels[i], Imf::Channel(layout.type));
        slices.insert(layout.channels[i], Imf::Slice::Make(layout.type, data, window));
    }
    Imf::StdOSStream stream;
    if (layout.tiled) {
        header.setTileDescription(Imf::TileDescription(1, 2));
        Imf::TiledOutputFile file(stream, header);
        file.setFrameBuffer(slices);
        file.writeTiles(0, file.numXTiles() - 1, 0, 0);
    } else {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(slices);
        file.writePixels(2);
    }
    return stream.str();
}

auto refuses(const char* cause) {
    return testing::ThrowsMessage<std::runtime_error>(HasSubstr(cause));
}

TEST(Exr, EveryLayoutGivesTheSameLight) {
    constexpr glm::vec3 colour(1, 2, 3);
    for (const Layout& layout :
         {Layout{}, {.type = Imf::HALF}, {.tiled = true}, {.channels = {"R", "G", "B", "A"}}}) {
        const importer::LightImage image = read_light_image(exr({1, 2, 4, 8}, layout));
        EXPECT_EQ(image.size, (Size{2, 2}));
        EXPECT_THAT(image.texels, ElementsAre(colour, colour * 2.0F, colour * 4.0F, colour * 8.0F));
    }
}

TEST(Exr, LuminanceIsGrey) {
    for (const bool tiled : {false, true}) {
        EXPECT_THAT(read_light_image(exr({0.5, 8}, {.channels = {"Y"}, .tiled = tiled})).texels,
                    ElementsAre(glm::vec3(0.5), glm::vec3(8)));
    }
}

TEST(Exr, ImpossibleLightIsMadeSafeAndASunIsKept) {
    EXPECT_THAT(
        read_light_image(exr({-1, NAN, INFINITY, 1e6})).texels,
        ElementsAre(glm::vec3(0), glm::vec3(0), glm::vec3(65504), glm::vec3(1e6, 2e6, 3e6)));
}

TEST(Exr, BadFilesAreRefused) {
    EXPECT_THAT([] { read_light_image("text"); }, refuses("or an OpenEXR"));
    EXPECT_THAT([] { read_light_image(exr({1, 2}, {.channels = {"Z"}})); }, refuses("no channel"));
    const std::string file = exr({1, 2, 4, 8});
    for (std::size_t length = 0; length < file.size(); ++length) {
        EXPECT_THROW(read_light_image(file.substr(0, length)), std::runtime_error) << length;
    }
    std::string wide = file;
    constexpr std::size_t to_third_byte_of_right_edge = sizeof "dataWindow" + sizeof "box2i" + 14;
    wide.replace(wide.find("dataWindow") + to_third_byte_of_right_edge, 2, {'\1', '\0'});
    EXPECT_THAT([&] { read_light_image(wide); }, refuses("16384"));
}

}  // namespace
}  // namespace twinray::test
