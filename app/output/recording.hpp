#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/frame/image.hpp"

namespace twinray {

/// Where rendered frames go. If it is destroyed before `finish`, it leaves no partial file.
class Recording {
public:
    virtual ~Recording() = default;

    virtual void add(int frame, Image image) = 0;
    /// Returns once everything is on disk.
    virtual void finish() = 0;
};

/// The name with the frame's number in place of `%d` or `%04d`, or nothing if it has neither.
std::optional<std::filesystem::path> numbered_name(const std::filesystem::path& pattern, int frame);

/// PNG files, encoded while the next frames are traced. A pattern's folder is made if it is
/// missing. Throws now if the first file could not be written.
std::unique_ptr<Recording> record_pictures(const std::filesystem::path& name, int first_frame);

/// A video, encoded by ffmpeg. Throws now if the file could not be written or there is no ffmpeg.
std::unique_ptr<Recording> record_video(const std::filesystem::path& file, Size size,
                                        int frame_rate, const std::stop_token& stop);

}  // namespace twinray
