#include "app/flights/path_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "app/choices/file_cameras.hpp"
#include "app/choices/view_choice.hpp"
#include "app/support/json_file.hpp"

namespace twinray {
namespace {

/// Format 1 has only the time, the eye, the target and the light.
constexpr int path_format = 2;
constexpr double max_path_seconds = 24 * 3600;

glm::dvec3 read_point(const Json& key, const char* name) {
    const auto values = key.at(name).get<std::vector<double>>();
    if (values.size() != 3 || !within_max_coordinate({values[0], values[1], values[2]})) {
        throw std::runtime_error(
            fmt::format("\"{0}\" must be three numbers from -{1} to {1}", name, max_coordinate));
    }
    return {values[0], values[1], values[2]};
}

double read_number(const Json& key, const char* name, double usual, double least, double most) {
    const double value = key.value(name, usual);
    if (value >= least && value <= most) return value;
    throw std::runtime_error(fmt::format("\"{}\" must be from {} to {}", name, least, most));
}

Section read_section(const Json& section) {
    const glm::dvec3 normal = read_point(section, "normal");
    if (std::abs(glm::length(normal) - 1) > 1e-3) {
        throw std::runtime_error("a section's normal must have length 1");
    }
    return {normal, read_number(section, "offset", 0, -max_coordinate, max_coordinate),
            section.value("caps", true)};
}

SurfaceView read_surface(const Json& key) {
    const std::string name = key.value("surface", std::string(surface_view_names.front()));
    const auto* found = std::ranges::find(surface_view_names, name);
    if (found == surface_view_names.end()) {
        throw std::runtime_error(fmt::format("no surface view is named '{}'", name));
    }
    return static_cast<SurfaceView>(found - surface_view_names.begin());
}

Viewpoint read_viewpoint(const Json& key) {
    using Names = std::vector<std::string>;
    Viewpoint view{
        {read_point(key, "eye"), read_point(key, "target"),
         read_number(key, "fov", standard_field_of_view, least_field_of_view, most_field_of_view),
         key.value("ortho", false), read_number(key, "roll", 0, -360, 360)}};
    if (view.camera.eye == view.camera.target)
        throw std::runtime_error("a key's eye is at its target");
    if (key.contains("light")) view.light = read_point(key, "light");
    if (key.contains("section")) view.section = read_section(key.at("section"));
    view.exposure =
        static_cast<float>(read_number(key, "exposure", 0, -max_exposure, max_exposure));
    view.surface = read_surface(key);
    view.pose.parts = {key.value("hide", Names()), key.value("only", Names())};
    if (key.contains("animation")) view.pose.animation = key.at("animation").get<std::string>();
    if (key.contains("time")) view.pose.seconds = read_number(key, "time", 0, 0, max_clip_seconds);
    view.pose.explosion = read_number(key, "explode", 0, 0, max_explosion);
    return view;
}

CameraPath decode_path(const Json& document) {
    CameraPath path;
    for (const Json& key : document.at("keys")) {
        const double seconds = key.at("seconds");
        if (!path.keys().empty() && seconds < path.keys().back().seconds) {
            throw std::runtime_error("the keys' times run backwards");
        }
        path.record(seconds, read_viewpoint(key));
    }
    if (path.keys().empty()) throw std::runtime_error("it has no keys");
    if (path.duration() > max_path_seconds) throw std::runtime_error("it lasts more than a day");
    return path;
}

Json point_json(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

/// Leaves out what has its usual value.
Json key_json(double seconds, const Viewpoint& view) {
    const Camera& camera = view.camera;
    Json key{{"seconds", std::round(seconds * 1e6) / 1e6},
             {"eye", point_json(camera.eye)},
             {"target", point_json(camera.target)},
             {"light", point_json(view.light)}};
    if (camera.field_of_view != standard_field_of_view) key["fov"] = camera.field_of_view;
    if (camera.orthographic) key["ortho"] = true;
    if (camera.roll != 0) key["roll"] = camera.roll;
    if (const auto& cut = view.section) {
        key["section"] = {
            {"normal", point_json(cut->normal)}, {"offset", cut->offset}, {"caps", cut->caps}};
    }
    if (view.exposure != 0) key["exposure"] = view.exposure;
    if (view.surface != SurfaceView::material) key["surface"] = name_of(view.surface);
    if (!view.pose.parts.hide.empty()) key["hide"] = view.pose.parts.hide;
    if (!view.pose.parts.only.empty()) key["only"] = view.pose.parts.only;
    if (view.pose.animation) key["animation"] = *view.pose.animation;
    if (view.pose.seconds) key["time"] = *view.pose.seconds;
    if (view.pose.explosion > 0) key["explode"] = view.pose.explosion;
    return key;
}

}  // namespace

std::string encode_path(const CameraPath& path) {
    // One key to a line, so that people can cut and splice flights in an editor.
    std::vector<std::string> lines;
    lines.reserve(path.keys().size());
    for (const auto& [seconds, viewpoint] : path.keys()) {
        lines.push_back("  " + key_json(seconds - path.keys().front().seconds, viewpoint)
                                   .dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return fmt::format("{{\"format\": {}, \"keys\": [\n{}\n]}}\n", path_format,
                       fmt::join(lines, ",\n"));
}

CameraPath read_path(const std::filesystem::path& file) {
    CameraPath path;
    read_json_file(file, "camera path", path_format,
                   [&](const Json& document) { path = decode_path(document); });
    return path;
}

}  // namespace twinray
