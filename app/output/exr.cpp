#include "app/output/exr.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>

namespace twinray {

std::string encode_exr(std::span<const glm::vec4> pixels, Size size) {
    constexpr std::array channel_names{"R", "G", "B", "A"};
    Imf::Header header(size.width, size.height);
    Imf::FrameBuffer channels;
    for (int i = 0; i < glm::vec4::length(); ++i) {
        header.channels().insert(channel_names.at(i), Imf::Channel(Imf::FLOAT));
        channels.insert(channel_names.at(i),
                        Imf::Slice::Make(Imf::FLOAT, &pixels.front()[i], header.dataWindow(),
                                         sizeof(glm::vec4)));
    }
    Imf::StdOSStream bytes;
    {
        // Its destructor writes the table of rows.
        Imf::OutputFile file(bytes, header);
        file.setFrameBuffer(channels);
        file.writePixels(size.height);
    }
    return bytes.str();
}

}  // namespace twinray
