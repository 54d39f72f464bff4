#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/engines/refinement.hpp"
#include "app/engines/selector.hpp"
#include "app/output/frame_writer.hpp"
#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "core/cancel.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray {
namespace {

enum class OutputKind { picture, pictures, video };

OutputKind kind_of(const std::filesystem::path& output) {
    refuse_if(output.empty(), "render needs -o FILE");
    const std::string extension = importer::lower_case(output.extension().native());
    for (const char* video : {".mp4", ".mkv", ".mov", ".webm"}) {
        if (extension == video) return OutputKind::video;
    }
    refuse_if(extension != ".png" && !extension.empty(),
              "--output must end in .png, .mp4, .mkv, .mov or .webm");
    return numbered_name(output, 0) ? OutputKind::pictures : OutputKind::picture;
}

FrameRange frames_to_draw(const Arguments& arguments, OutputKind kind, int frames) {
    refuse_if(arguments.frame && arguments.range, "--frame and --range exclude each other");
    const bool wants_all = kind != OutputKind::picture || arguments.frames;
    FrameRange range = arguments.range.value_or(FrameRange{0, wants_all ? frames : 1});
    if (arguments.frame) range = {*arguments.frame, *arguments.frame + 1};
    if (range.end > frames) {
        throw UsageError(fmt::format("there is no frame {}: the flight has frames 0 to {}",
                                     range.end - 1, frames - 1));
    }
    refuse_if(kind == OutputKind::picture && range.end - range.first > 1,
              "several frames need a pattern such as -o frames/%04d.png, or a video");
    return range;
}

/// Whether the picture is no particular frame of a flight, so that the view may suit the model.
bool wants_first_view(const Arguments& arguments, OutputKind kind, const FrameRequest& request) {
    return kind == OutputKind::picture && request.look != Look::classic && !arguments.frame &&
           !arguments.range && !arguments.eye;
}

void check_look(const Arguments& arguments, const FrameRequest& request, OutputKind kind) {
    refuse_if(arguments.samples > 0 && !request.is_studio(),
              "--samples needs the studio look, in mode 8, 9 or 0");
    refuse_if(arguments.transparent && !request.is_studio(),
              "--transparent needs the studio look, in mode 8, 9 or 0");
    refuse_if(arguments.transparent && kind == OutputKind::video,
              "--transparent needs PNG output: a video has no alpha channel");
}

/// Makes a pattern's folder.
OutputGuard guard_frames(const Arguments& arguments, OutputKind kind, FrameRange range) {
    if (kind != OutputKind::pictures) return guard_outputs(arguments, {arguments.output});
    std::vector<std::filesystem::path> replaced;
    for (int frame = range.first; frame < range.end; ++frame) {
        std::filesystem::path file = *numbered_name(arguments.output, frame);
        if (frame == range.first) {
            std::error_code reported_below;
            std::filesystem::create_directories(file.parent_path(), reported_below);
        }
        if (frame == range.first || os::identify(file)) replaced.push_back(std::move(file));
    }
    return guard_outputs(arguments, replaced);
}

Image draw_refined(Engine& engine, FrameRequest request, int samples,
                   const std::function<void(double)>& progress, const std::stop_token& stop) {
    for (Refinement refinement(samples); !refinement.complete();
         progress(refinement.share_done())) {
        request.samples = refinement.next();
        const Stopwatch watch;
        engine.draw(request, {}, stop);
        refinement.advance(watch.seconds());
    }
    Image image(request.size);
    engine.read(image.target());
    return image;
}

}  // namespace

void render_command(const Arguments& arguments, const std::stop_token& stop) {
    const OutputKind kind = kind_of(arguments.output);
    const FrameRequest request = request_from(arguments, Look::studio, stop);
    check_look(arguments, request, kind);
    Flight flight = flight_from(arguments);
    const FrameRange range = frames_to_draw(arguments, kind, flight.frames);
    const EngineType* asked = first_or(arguments.engines, nullptr);
    EngineSelector engines(asked);
    const OutputGuard outputs = guard_frames(arguments, kind, range);
    const std::unique_ptr<FrameWriter> writer =
        kind == OutputKind::video
            ? make_video_writer(arguments.output, request.size, arguments.frame_rate, stop)
            : make_picture_writer(arguments.output);

    const Model model = open_model(arguments.inputs.front(), arguments, stop, &outputs);
    if (!arguments.distance && request.look != Look::classic) {
        flight.distance = fitting_distance(model.scene->profile, request.size);
    }
    if (wants_first_view(arguments, kind, request)) {
        flight.start = first_view(model.scene->profile, flight.distance);
    }

    ProgressBar bar;
    int frame = range.first;
    const auto progress = [&](double share) {
        bar.show((frame - range.first + share) / (range.end - range.first),
                 fmt::format("{}, frame {}", model.name, frame));
    };
    const auto draw_the_rest = [&](const EngineType& type) {
        const std::unique_ptr<Engine> engine = type.make(model.scene, stop);
        for (; frame < range.end; ++frame) {
            throw_if_stopped(stop);
            progress(0);
            const FrameRequest view = flight.at(frame, request);
            writer->add(frame, arguments.samples > 0
                                   ? draw_refined(*engine, view, arguments.samples, progress, stop)
                                   : draw_image(*engine, view, stop));
        }
    };
    engines.with_fallback(draw_the_rest, [&](auto&, const DeviceError& error, const auto& line) {
        if (asked != nullptr) throw error;
        tell(line);
    });
    writer->finish();
}

}  // namespace twinray
