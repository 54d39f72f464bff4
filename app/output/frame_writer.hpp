#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "app/output/heat_legend.hpp"
#include "core/engine.hpp"

namespace twinray {

/// Where rendered frames go. If it is destroyed before `finish`, it leaves no partial file.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;

    /// Reads the frame that the engine has just drawn with an empty target.
    virtual void add(int frame, const Engine& engine, Mode mode) = 0;
    /// Returns once everything is on disk.
    virtual void finish() = 0;
};

/// That frame as a file shows it: a heat map has its legend.
inline Image read_picture(const Engine& engine, Size size, Mode mode) {
    Image image(size);
    engine.read(image.target());
    if (mode == Mode::cost) add_heat_legend(image);
    return image;
}

/// The name with the frame's number in place of `%d` or `%04d`, or nothing if it has neither.
std::optional<std::filesystem::path> numbered_name(const std::filesystem::path& pattern, int frame);

enum class PictureFormat { png, jpeg, exr };

/// Picture files, encoded while the next frames are traced. EXR needs refined or realistic frames.
std::unique_ptr<FrameWriter> make_picture_writer(const std::filesystem::path& name, Size size,
                                                 PictureFormat format);

/// A video, encoded by ffmpeg. Throws now if there is no ffmpeg.
std::unique_ptr<FrameWriter> make_video_writer(const std::filesystem::path& file, Size size,
                                               int frame_rate, const std::stop_token& stop);

}  // namespace twinray
