#include "app/output/command_text.hpp"
#include "app/output/frame_writer.hpp"
#include "core/cancel.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/child_process.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

std::vector<std::string> ffmpeg_command(const std::filesystem::path& file, Size size, int rate) {
    // Players expect even sides and BT.709 colour at half resolution.
    const std::string filters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    const std::string container = importer::lower_case(file.extension().string()).substr(1);
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-xerror", "-y",
            "-f", "rawvideo", "-pixel_format", "bgr0", "-video_size", size_text(size),
            "-framerate", std::to_string(rate), "-i", "pipe:0", "-vf", filters, "-crf", "18",
            "-f", container == "mkv" ? "matroska" : container, "file:/dev/fd/3"};
    // clang-format on
}

class VideoWriter final : public FrameWriter {
public:
    VideoWriter(const std::filesystem::path& file, Size size, int rate, const std::stop_token& stop)
        : name_(file),
          size_(size),
          pending_(file),
          ffmpeg_(ffmpeg_command(file, size, rate),
                  {frames_.reading_end.get(), -1, os::error_descriptor, pending_.descriptor()}),
          stop_(stop),
          on_stop_(stop, [this] { ffmpeg_.kill(); }) {
        frames_.reading_end = os::Descriptor();
    }

    void add(int /*frame*/, const Engine& engine, Mode mode) override {
        const Image image = read_picture(engine, size_, mode);
        const auto* bytes = reinterpret_cast<const char*>(image.pixels.data());
        require(
            os::write_all(frames_.writing_end.get(), {bytes, image.size.area() * sizeof(Pixel)}));
    }

    void finish() override {
        frames_.writing_end = os::Descriptor();
        require(ffmpeg_.wait() == 0);
        pending_.commit();
    }

private:
    void require(bool success) const {
        throw_if_stopped(stop_);
        if (!success) throw std::runtime_error("ffmpeg could not write " + name_);
    }

    std::string name_;
    Size size_;
    os::PendingFile pending_;
    os::Pipe frames_;
    os::ChildProcess ffmpeg_;
    std::stop_token stop_;
    std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace

std::unique_ptr<FrameWriter> make_video_writer(const std::filesystem::path& file, Size size,
                                               int frame_rate, const std::stop_token& stop) {
    return std::make_unique<VideoWriter>(file, size, frame_rate, stop);
}

}  // namespace twinray
