#include "app/commands/render_output.hpp"

#include "app/commands/common.hpp"
#include "app/support/errors.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray {
namespace {

std::string extension_of(const std::filesystem::path& output) {
    return importer::lower_case(output.extension().native());
}

}  // namespace

OutputKind kind_of(const std::filesystem::path& output) {
    refuse_if(output.empty(), "render needs -o FILE");
    const std::string extension = extension_of(output);
    for (const char* video : {".mp4", ".mkv", ".mov", ".webm"}) {
        if (extension == video) return OutputKind::video;
    }
    refuse_if(extension != ".png" && !is_linear(output) && !is_jpeg(output) && !extension.empty(),
              "--output must end in .png, .jpg, .exr, .mp4, .mkv, .mov or .webm");
    return numbered_name(output, 0) ? OutputKind::pictures : OutputKind::picture;
}

bool is_linear(const std::filesystem::path& output) {
    return extension_of(output) == ".exr";
}

bool is_jpeg(const std::filesystem::path& output) {
    return extension_of(output) == ".jpg" || extension_of(output) == ".jpeg";
}

OutputGuard guard_frames(const Arguments& arguments, OutputKind kind, FrameRange range) {
    if (kind != OutputKind::pictures) return guard_outputs(arguments, {arguments.output});
    std::vector<std::filesystem::path> replaced;
    for (int frame = range.first; frame < range.end; ++frame) {
        std::filesystem::path file = *numbered_name(arguments.output, frame);
        if (frame == range.first) os::make_folders_for(file);
        if (frame == range.first || os::identify(file)) replaced.push_back(std::move(file));
    }
    return guard_outputs(arguments, replaced);
}

std::unique_ptr<FrameWriter> make_writer(const Arguments& arguments, Size size,
                                         const std::stop_token& stop) {
    const std::filesystem::path& output = arguments.output;
    if (kind_of(output) == OutputKind::video) {
        return make_video_writer(output, size, arguments.frame_rate, stop);
    }
    if (is_jpeg(output)) return make_picture_writer(output, size, PictureFormat::jpeg);
    return make_picture_writer(output, size,
                               is_linear(output) ? PictureFormat::exr : PictureFormat::png);
}

}  // namespace twinray
