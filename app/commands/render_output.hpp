#pragma once

// What the name that `render` writes to stands for.

#include "app/commands/output_guard.hpp"
#include "app/output/frame_writer.hpp"

namespace twinray {

enum class OutputKind { picture, pictures, video };

/// Throws `UsageError` for a name that is missing, or of no known format.
OutputKind kind_of(const std::filesystem::path& output);

/// Whether it holds light, before exposure and tone mapping.
bool is_linear(const std::filesystem::path& output);

bool is_jpeg(const std::filesystem::path& output);

/// Makes a pattern's folder.
OutputGuard guard_frames(const Arguments& arguments, OutputKind kind, FrameRange range);

std::unique_ptr<FrameWriter> make_writer(const Arguments& arguments, Size size,
                                         const std::stop_token& stop);

}  // namespace twinray
