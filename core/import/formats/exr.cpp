#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/import/error.hpp"
#include "core/import/formats/light_image.hpp"

namespace twinray::importer {
namespace {

/// The library's own stream over a string would copy the file twice.
class ViewStream : public Imf::IStream {
public:
    explicit ViewStream(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

    bool read(char* out, int count) override {
        if (position_ > bytes_.size() || bytes_.size() - position_ < std::uint64_t(count)) {
            throw Iex::InputExc("Early end of file.");
        }
        position_ += bytes_.copy(out, count, position_);
        return position_ < bytes_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

void read_colour(Imf::InputFile& file, LightImage& image) {
    const Imath::Box2i window = file.header().dataWindow();
    Imf::FrameBuffer slices;
    for (int channel = 0; const char* name : {"R", "G", "B"}) {
        slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.texels[0][channel++], window,
                                             sizeof(glm::vec3)));
    }
    file.setFrameBuffer(slices);
    file.readPixels(window.min.y, window.max.y);
}

/// This interface also mixes in any chroma, but has only half floats, which a sun can exceed.
void read_luminance(std::string_view bytes, LightImage& image) {
    ViewStream stream(bytes);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> pixels(image.texels.size());
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, image.size.width);
    file.readPixels(window.min.y, window.max.y);
    std::ranges::transform(pixels, image.texels.begin(), [](const Imf::Rgba& pixel) {
        return glm::vec3(float{pixel.r}, float{pixel.g}, float{pixel.b});
    });
}

/// Sums over a whole panorama have to stay finite.
float possible_light(float value) {
    constexpr float brightest = 1e12F;
    if (!(value > 0)) return 0;
    return std::isinf(value) ? float{HALF_MAX} : std::min(value, brightest);
}

}  // namespace

LightImage read_exr(std::string_view file) try {
    // Opening a file already allocates by the sizes that it claims.
    Imf::Header::setMaxImageSize(max_image_side, max_image_side);
    Imf::Header::setMaxTileSize(max_image_side, max_image_side);
    ViewStream stream(file);
    Imf::InputFile input(stream);
    if (!input.isComplete()) fail("it is cut short");
    const auto has = [&](const char* name) {
        return input.header().channels().findChannel(name) != nullptr;
    };
    const bool has_colour = has("R") || has("G") || has("B");
    if (!has_colour && !has("Y")) fail("it has no channel named R, G, B or Y");

    const Imath::V2i sides = input.header().dataWindow().size() + Imath::V2i(1);
    LightImage image(sides.x, sides.y);
    if (has_colour) {
        read_colour(input, image);
    } else {
        read_luminance(file, image);
    }
    for (glm::vec3& texel : image.texels) {
        texel = {possible_light(texel.x), possible_light(texel.y), possible_light(texel.z)};
    }
    return image;
} catch (const Iex::BaseExc& error) {
    const std::string_view message = error.what();
    constexpr std::string_view after_name = "\"\". ";
    const std::size_t name = message.find(after_name);
    fail("OpenEXR cannot read it: {}",
         name == message.npos ? message : message.substr(name + after_name.size()));
}

}  // namespace twinray::importer
