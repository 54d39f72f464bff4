#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/deadline.hpp"
#include "app/errors.hpp"
#include "app/output/recording.hpp"
#include "app/output/terminal.hpp"
#include "core/cancel.hpp"
#include "gpu/cuda_engine.hpp"

namespace twinray {
namespace {

enum class OutputKind { picture, pictures, video };

OutputKind kind_of(const std::filesystem::path& output) {
    refuse_if(output.empty(), "render needs -o FILE");
    std::string extension = output.extension();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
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

/// With `auto`, a model that does not fit the graphics card is drawn by the CPU.
std::unique_ptr<Engine> start_engine(EngineKind kind, bool was_asked_for, const Model& model,
                                     const std::stop_token& stop) {
    try {
        return make_engine(kind, model.scene, stop);
    } catch (const gpu::Error& error) {
        if (was_asked_for) throw;
        tell(fmt::format("{}; drawing with the CPU instead", error.what()));
        return make_engine(EngineKind::cpu, model.scene, stop);
    }
}

/// Draws the samples in batches that are short enough for a progress bar to move.
Image draw_refined(Engine& engine, FrameRequest request, int samples,
                   const std::function<void(double)>& progress, const std::stop_token& stop) {
    constexpr double short_batch_seconds = 0.1;
    for (int done = 0, batch = 1; done < samples;) {
        request.samples = {done, std::min(batch, samples - done)};
        const Stopwatch watch;
        engine.draw(request, {}, stop);
        if (watch.seconds() < short_batch_seconds) batch *= 2;
        done += request.samples.count;
        progress(static_cast<double>(done) / samples);
    }
    Image image(request.size);
    engine.read(image.target());
    return image;
}

}  // namespace

void render_command(const Arguments& arguments, const std::stop_token& stop) {
    const Deadline deadline(stop);
    const OutputKind kind = kind_of(arguments.output);
    const FrameRequest request = request_from(arguments, Look::studio, stop);
    check_look(arguments, request, kind);
    Flight flight = flight_from(arguments);
    const FrameRange range = frames_to_draw(arguments, kind, flight.frames);
    const std::optional<EngineKind> asked = first_or(arguments.engines, {});
    const EngineKind engine_kind = choose_engine(asked);
    if (kind != OutputKind::pictures) check_outputs(arguments, {arguments.output});
    const std::unique_ptr<Recording> recording =
        kind == OutputKind::video
            ? record_video(arguments.output, request.size, arguments.frame_rate, stop)
            : record_pictures(arguments.output, range.first);

    const Model model = open_model(arguments.inputs.front(), arguments, stop);
    if (!arguments.distance && request.look != Look::classic) {
        flight.distance = fitting_distance(model.scene->outline, request.size);
    }
    if (wants_first_view(arguments, kind, request)) {
        flight.start = first_view(model.scene->outline, flight.distance);
    }
    const std::unique_ptr<Engine> engine =
        start_engine(engine_kind, asked.has_value(), model, stop);

    ProgressBar bar;
    for (int frame = range.first; frame < range.end; ++frame) {
        const auto progress = [&](double share) {
            bar.show((frame - range.first + share) / (range.end - range.first),
                     fmt::format("{}, frame {}", model.name, frame));
        };
        throw_if_stopped(stop);
        progress(0);
        const FrameRequest view = flight.at(frame, request);
        recording->add(frame, arguments.samples > 0
                                  ? draw_refined(*engine, view, arguments.samples, progress, stop)
                                  : draw_image(*engine, view, stop));
    }
    recording->finish();
}

}  // namespace twinray
