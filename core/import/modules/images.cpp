// The module that decodes textures with OpenImageIO.

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <glm/gtc/packing.hpp>

#include "core/import/error.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/decoders.hpp"

namespace twinray::importer {
namespace {

class Picture {
public:
    explicit Picture(std::string_view bytes)
        : source_(bytes.data(), bytes.size()),
          input_(OIIO::ImageInput::create(open_image_io_format(bytes))) {
        if (!input_) fail("OpenImageIO cannot read it: {}", OIIO::geterror());
        OIIO::ImageSpec wishes;
        wishes.attribute("oiio:UnassociatedAlpha", 1);
        input_->threads(1);  // Textures are decoded side by side.
        input_->set_ioproxy(&source_);
        check(input_->open("texture", spec_, wishes));
        if (spec_.depth != 1 || spec_.deep || spec_.nchannels < 1) fail("it is not a flat picture");
    }

    [[nodiscard]] Size size() const { return {spec_.width, spec_.height}; }
    [[nodiscard]] bool is_linear() const { return spec_.format.is_floating_point(); }
    [[nodiscard]] bool is_format(std::string_view name) const {
        return input_->format_name() == name;
    }

    /// The image of `encode(rgba)` for each texel, with channels of a type whose 1 is `one`.
    template <class Channel, class Encode>
    Image read(OIIO::TypeDesc type, Channel one, const Encode& encode) {
        using Texel = glm::vec<4, Channel>;
        const int channels = std::min(spec_.nchannels, 4);
        const bool has_alpha = spec_.alpha_channel == channels - 1;
        std::vector<Texel> texels(size().area(), Texel(one));
        check(input_->read_image(0, 0, 0, channels, type, texels.data(), sizeof(Texel)));
        Image image(size());
        const bool is_grey = channels == 1 || (channels == 2 && !is_two_axis_normal_map());
        std::ranges::transform(texels, image.pixels.begin(), [&](Texel texel) {
            const Channel alpha = has_alpha ? texel[channels - 1] : one;
            return encode(is_grey ? Texel(texel.x, texel.x, texel.x, alpha)
                                  : Texel(texel.x, texel.y, texel.z, alpha));
        });
        return image;
    }

    /// BC5 keeps x and y, and leaves z to the reader.
    [[nodiscard]] bool is_two_axis_normal_map() const {
        return is_format("dds") && spec_.nchannels == 2 && spec_.alpha_channel < 0;
    }

private:
    void check(bool succeeded) {
        // A DDS file that is cut short only leaves a message.
        if (!succeeded || input_->has_error())
            fail("it is cut short or corrupt ({:.120})", input_->geterror());
    }

    OIIO::Filesystem::IOMemReader source_;
    OIIO::ImageInput::unique_ptr input_;
    OIIO::ImageSpec spec_;
};

Pixel with_third_axis(glm::u8vec4 texel) {
    const glm::vec2 tilt = glm::vec2(texel) / 127.5F - 1.0F;
    const float z = std::sqrt(std::max(1 - glm::dot(tilt, tilt), 0.0F));
    return pixel_of({texel.x, texel.y, std::lround((z + 1) * 127.5F), 255});
}

Image read_light(Picture& picture, bool is_colour) {
    const bool premultiplied = picture.is_format("openexr");
    return picture.read(OIIO::TypeHalf, glm::packHalf1x16(1), [&](glm::u16vec4 halves) {
        glm::vec4 texel = glm::unpackHalf(halves);
        if (premultiplied && texel.w > 0) texel /= glm::vec4(glm::vec3(texel.w), 1);
        return is_colour ? srgb_pixel(texel) : linear_pixel(texel);
    });
}

Size measure(std::string_view bytes) {
    return Picture(bytes).size();
}

Image decode(std::string_view bytes, bool is_colour) {
    Picture picture(bytes);
    if (picture.is_linear()) return read_light(picture, is_colour);
    constexpr std::uint8_t one = 255;
    if (picture.is_two_axis_normal_map())
        return picture.read(OIIO::TypeUInt8, one, with_third_axis);
    return picture.read(OIIO::TypeUInt8, one, [](glm::u8vec4 texel) { return pixel_of(texel); });
}

}  // namespace

extern "C" const ImageDecoder twinray_module{measure, decode};

}  // namespace twinray::importer
