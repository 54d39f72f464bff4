#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/choices/file_cameras.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/commands/render_output.hpp"
#include "app/engines/history.hpp"
#include "app/engines/job_engines.hpp"
#include "app/engines/refinement.hpp"
#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "core/cancel.hpp"
#include "core/scene/pose.hpp"

namespace twinray {
namespace {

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

/// Numbered frames keep the standard orbit. A picture that is none of them, or a video, may start
/// from a view that suits the model.
std::optional<Camera> suitable_start(const Arguments& arguments, OutputKind kind,
                                     const Model& model, const SweptProfile& profile,
                                     const FrameRequest& request) {
    if (request.look == Look::classic) return std::nullopt;
    const bool is_single = kind == OutputKind::picture && !arguments.frame && !arguments.range;
    if (arguments.distance) {
        return is_single ? std::optional(orbit_start(profile, *arguments.distance, request.camera))
                         : std::nullopt;
    }
    if (const auto inside = opening_view(model, request.camera); inside && !request.section)
        return inside;
    if (!is_single && kind != OutputKind::video) return std::nullopt;
    return first_view(profile, request.size, request.camera,
                      is_single ? Fit::standing : Fit::turning);
}

/// Numbered frames and videos play a clip. A single picture shows one moment.
bool may_play(const Arguments& arguments, OutputKind kind) {
    return kind != OutputKind::picture && arguments.view.pose.animation != no_animation;
}

bool length_follows_clip(const Arguments& arguments, OutputKind kind) {
    return may_play(arguments, kind) && !arguments.frames && arguments.path.empty();
}

/// One turn of the orbit, unless the options say how long that is. A video takes its time.
int frames_in_turn(const Arguments& arguments, OutputKind kind) {
    constexpr int turntable_seconds = 12;
    return kind == OutputKind::video ? turntable_seconds * arguments.frame_rate : standard_frames;
}

/// Whole loops of a clip, in no fewer than some frames.
int frames_for_clip(double seconds, int frame_rate, int least) {
    const double one_loop = seconds * frame_rate;
    if (one_loop < 1) return least;
    const double frames = std::round(one_loop * std::ceil(least / one_loop));
    return static_cast<int>(std::min<double>(frames, max_frames));
}

/// Adds what depends on the scene: where the camera stands, and how the clip plays.
Flight fitted(Flight flight, const Arguments& arguments, OutputKind kind, const Model& model,
              const FrameRequest& request) {
    const Scene& scene = *model.scene;
    if (flight.path) flight.path->bind(scene);
    const SweptProfile profile = profile_of(scene, request.pose);
    if (!arguments.distance && request.look != Look::classic) {
        flight.centre = profile.centre;
        flight.distance = fitting_distance(profile, request.size, request.camera);
    }
    flight.start = arguments.view.places_camera()
                       ? arguments.view.camera_in(scene)
                       : suitable_start(arguments, kind, model, profile, request);
    if (kind == OutputKind::picture || request.pose.clip < 0) return flight;
    flight.clip_seconds = scene.clips[request.pose.clip].seconds();
    flight.clip_seconds_per_frame = 1.0 / arguments.frame_rate;
    if (length_follows_clip(arguments, kind)) {
        flight.frames = frames_for_clip(flight.clip_seconds, arguments.frame_rate, flight.frames);
    }
    return flight;
}

void check_look(const Arguments& arguments, const FrameRequest& request, OutputKind kind) {
    const std::pair<const char*, bool> needs[] = {
        {"--samples", arguments.samples > 0},
        {"--transparent", arguments.transparent},
        {"--background", arguments.background.has_value()},
        {"EXR output", is_linear(arguments.output)}};
    for (const auto& [name, asked] : needs) {
        if (!asked || request.is_studio()) continue;
        throw UsageError(
            fmt::format("{} needs the studio or realistic look, in mode 8, 9 or 0{}", name,
                        request.surface > SurfaceView::clay ? ", and no --surface but clay" : ""));
    }
    refuse_if(arguments.transparent && (kind == OutputKind::video || is_jpeg(arguments.output)),
              "--transparent needs PNG or EXR output: a JPEG or a video has no alpha channel");
    refuse_if(arguments.background && is_linear(arguments.output),
              "--background needs 8-bit output; an EXR takes --transparent");
}

/// 0 for moving frames. The studio's have no linear light to write.
int samples_for(const Arguments& arguments, Look look) {
    constexpr int linear_samples = 64;
    const bool must_refine = is_linear(arguments.output) && look == Look::studio;
    return arguments.samples == 0 && must_refine ? linear_samples : arguments.samples;
}

/// A low guess from a file's size, so that no driver is started in vain.
std::size_t expected_triangles(const std::filesystem::path& model) {
    constexpr std::size_t bytes_per_triangle = 50;
    std::error_code not_a_file;
    const std::size_t bytes = std::filesystem::file_size(model, not_a_file);
    return not_a_file ? 0 : bytes / bytes_per_triangle;
}

void draw_refined(Engine& engine, FrameRequest request, int samples,
                  const std::function<void(double)>& progress, const std::stop_token& stop) {
    for (Refinement refinement(samples); !refinement.complete();
         progress(refinement.share_done())) {
        request.samples = refinement.next();
        const Stopwatch watch;
        engine.draw(request, {}, stop);
        refinement.advance(watch.seconds());
    }
}

}  // namespace

void render_command(const Arguments& arguments, const std::stop_token& stop) {
    const OutputKind kind = kind_of(arguments.output);
    FrameRequest request = request_from(arguments, Look::studio, stop);
    check_look(arguments, request, kind);
    const int samples = samples_for(arguments, request.look);
    if (samples > 0) request.mode = mode_from(arguments).refined(request.look);
    const int lead_in = samples == 0 && keeps_history(request) ? Flight::lead_in : 0;
    Flight flight = flight_from(arguments);
    if (!arguments.frames && !flight.path) flight.frames = frames_in_turn(arguments, kind);
    // Mistakes are refused before the wait for the model, as far as they can be known without it.
    const auto [first_frame, expected_end] = frames_to_draw(
        arguments, kind, length_follows_clip(arguments, kind) ? max_frames : flight.frames);
    const EngineType* asked = first_or(arguments.engines, nullptr);
    const JobSize expected{request, std::min(expected_end - first_frame, flight.frames) + lead_in,
                           samples, expected_triangles(arguments.inputs.front())};
    JobEngines candidates(asked, expected, stop);
    const OutputGuard first_output = guard_frames(arguments, kind, {first_frame, first_frame + 1});
    const std::unique_ptr<FrameWriter> writer = make_writer(arguments, request.size, stop);

    const PoseChoice& pose = arguments.view.pose;
    std::vector<std::filesystem::path> model_files;
    const Model model = candidates.load([&](const std::stop_token& loading_stop) {
        return open_model(
            arguments.inputs.front(),
            {.up = arguments.up,
             .animated = pose.names_clip() || may_play(arguments, kind) || flight.sets_clip(),
             .variant = arguments.variant,
             .stop = loading_stop,
             .on_file = [&](const auto& file) {
                 first_output.protect(model_files.emplace_back(file));
             }});
    });
    const Scene& scene = *model.scene;
    request.pose = may_play(arguments, kind) ? pose.playing_pose_in(scene) : pose.pose_in(scene);
    request.light = arguments.view.light_in(scene).value_or(standard_light);
    request.section = arguments.view.section_in(scene);
    flight = fitted(std::move(flight), arguments, kind, model, request);
    const FrameRange range = frames_to_draw(arguments, kind, flight.frames);
    const OutputGuard outputs = guard_frames(arguments, kind, range);
    for (const auto& file : model_files) outputs.protect(file);

    const int frames_drawn = lead_in + range.end - range.first;
    ProgressBar bar;
    int frame = range.first;
    const auto progress = [&](double share) {
        bar.show((lead_in + frame - range.first + share) / frames_drawn,
                 fmt::format("{}, frame {}", model.name, frame));
    };
    const auto draw_the_rest = [&](const EngineType& type) {
        const std::unique_ptr<Engine> engine = type.make(model.scene, stop);
        for (int before = lead_in; before > 0; --before) {
            progress(-before);
            engine->draw(flight.at(frame - before, request), {}, stop);
        }
        for (; frame < range.end; ++frame) {
            throw_if_stopped(stop);
            progress(0);
            const FrameRequest view = flight.at(frame, request);
            if (samples > 0) {
                draw_refined(*engine, view, samples, progress, stop);
            } else {
                engine->draw(view, {}, stop);
            }
            writer->add(frame, *engine, view.mode);
        }
    };
    EngineSelector engines =
        candidates.choose({request, frames_drawn, samples, scene.faces.size()});
    engines.with_fallback(draw_the_rest, [&](auto&, const DeviceError& error, const auto& line) {
        if (asked != nullptr) throw error;
        tell(line);
    });
    writer->finish();
}

}  // namespace twinray
