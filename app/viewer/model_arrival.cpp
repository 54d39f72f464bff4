// How the `Viewer` takes in a model that has loaded: what it keeps, and where it starts.

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "app/choices/file_cameras.hpp"
#include "app/support/errors.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/models/recent_files.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {

void Viewer::take_loaded_model() {
    const auto& shown = models.shown();
    const std::shared_ptr<const Scene> scene_before = shown ? shown->model.scene : nullptr;
    const ModelSource source_before = models.busy() && shown ? shown->source : ModelSource();
    std::optional<FirstEngine> first;
    try {
        first = models.update();
    } catch (const std::exception& error) {
        if (models.on_first_load()) throw;
        notices.post(Severity::error, message_of(error));
    }
    if (!first || !shown) return;

    const auto& [source, model, seconds] = *shown;
    notices.withdraw_problems();
    notices.post_warnings(model.warnings);
    viewports.show(model.scene, *first);
    model_traced_ = false;
    flights.change_scene();
    selection.reset();
    const bool is_same = scene_before && source.keeps_view && source.name == source_before.name;
    const ViewChoice before = scene_before ? choice_of(*scene_before, view()) : ViewChoice();

    if (is_same) return carry_over(*scene_before, before);
    tools.change_model();
    next_camera = 0;
    note_recent_file(settings.recent_list, source.name);
    if (source.keeps_view && scene_before) {
        start_pose({});
    } else if (source.start) {
        start_view(*source.start);
    } else {
        start_view({});
        if (scene_before) note_visit(source_before, before);
    }
    if (!scene_before) greet();
}

void Viewer::note_visit(ModelSource source, const ViewChoice& view) {
    source.keeps_view = false;
    source.start = view;
    notices.post(Severity::news,
                 fmt::format("{} goes back to {}", keymap.label(keys::back),
                             std::filesystem::path(source.name).filename().string()));
    visited.push_back(std::move(source));
}

void Viewer::greet() {
    const EngineSelector& engines = viewports.engines();
    for (const EngineType& type : engines.types()) {
        const std::string problem = type.status().problem;
        if (!problem.empty())
            notices.post(Severity::news, fmt::format("No {}: {}", type.label, problem));
    }
    notices.post(Severity::news, fmt::format("Press {} for help", keymap.label(keys::help)));
}

/// The file may have changed since its parts and clips were named. Only a command line is held to
/// its names.
void Viewer::start_pose(const PoseChoice& choice) {
    PoseRequest pose;
    try {
        pose = choice.playing_pose_in(scene());
    } catch (const std::runtime_error& error) {
        if (models.on_first_load()) throw;
        notices.post(Severity::warning, error.what());
        return start_pose({});
    }
    request.pose = pose;
    timeline = Timeline(scene().clips, pose.clip, pose.seconds);
    if (pose.clip >= 0 && !choice.seconds) timeline.play();
    measure_visible();
}

void Viewer::start_view(const ViewChoice& choice) {
    start_pose(choice.pose);
    request.section = choice.section_in(scene());
    if (const std::optional<Camera> given = choice.camera_in(scene())) {
        camera.place(*given);
        camera.set_spinning(false);
    } else if (models.on_first_load() && settings.distance) {
        camera.set_lens(settings.request.camera);
        camera.face_model(settings.distance);
    } else {
        reset_view();
        // Loading a model is not the user's taking over from a replay.
        if (models.on_first_load()) camera.take_steered();
    }
    const std::optional<glm::vec3> light = choice.light_in(scene());
    light ? camera.place_light(*light) : camera.reset_light();
}

/// An edit that changes the model's box moves model space. The view stays where it is in the file's
/// coordinates, unless the model is now somewhere else altogether.
void Viewer::carry_over(const Scene& scene_before, const ViewChoice& before) {
    const bool was_playing = timeline.playing();
    const glm::dmat4 map = scene().world_to_model * glm::inverse(scene_before.world_to_model);
    const bool is_nearby = map[0][0] > 0.25 && map[0][0] < 4 && glm::length(glm::dvec3(map[3])) < 2;
    const bool has_moved = scene().file_to_model() != scene_before.file_to_model();
    if (has_moved) tools.change_model();
    if (has_moved && is_nearby && scene().up == scene_before.up) {
        Camera kept = camera.camera();
        kept.eye = apply(map, kept.eye);
        kept.target = apply(map, kept.target);
        if (request.section) request.section = request.section->transformed(map);
        camera.place(kept);
    }
    start_pose(before.pose);
    if (was_playing && timeline.clip() >= 0) timeline.play();
}

void Viewer::reset_view() {
    measure_visible();
    camera.set_lens(settings.request.camera);
    camera.reset();
    if (!models.shown() || request.section) return;
    if (const auto inside = opening_view(models.shown()->model, camera.camera())) {
        camera.place(*inside);
        camera.set_spinning(false);
    }
}

}  // namespace twinray::viewer
