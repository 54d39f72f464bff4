#include "app/flights/camera_path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/common.hpp>
#include <stdexcept>

#include "app/support/json_file.hpp"

namespace twinray {
namespace {

constexpr int path_format = 1;
constexpr double max_path_seconds = 24 * 3600;

glm::dvec3 read_point(const Json& key, const char* name) {
    const auto values = key.at(name).get<std::vector<double>>();

    if (values.size() != 3 || !within_max_coordinate({values[0], values[1], values[2]})) {
        throw std::runtime_error(
            fmt::format("\"{0}\" must be three numbers from -{1} to {1}", name, max_coordinate));
    }
    return {values[0], values[1], values[2]};
}

CameraPath decode_path(const Json& document) {
    CameraPath path;
    for (const Json& key : document.at("keys")) {
        const double seconds = key.at("seconds");
        const Viewpoint viewpoint{
            {read_point(key, "eye"), read_point(key, "target")},
            key.contains("light") ? glm::vec3(read_point(key, "light")) : standard_light};
        if (viewpoint.camera.eye == viewpoint.camera.target) {
            throw std::runtime_error("a key's eye is at its target");
        }
        if (!path.keys().empty() && seconds < path.keys().back().seconds) {
            throw std::runtime_error("the keys' times run backwards");
        }
        path.record(seconds, viewpoint);
    }
    if (path.keys().empty()) throw std::runtime_error("it has no keys");
    if (path.duration() > max_path_seconds) throw std::runtime_error("it lasts more than a day");
    return path;
}

template <class Point>
std::string point_text(const Point& point) {
    return fmt::format("[{}, {}, {}]", point.x, point.y, point.z);
}

}  // namespace

void CameraPath::record(double seconds, const Viewpoint& viewpoint) {
    const std::size_t count = keys_.size();
    if (count >= 2 && keys_[count - 1].viewpoint == viewpoint &&
        keys_[count - 2].viewpoint == viewpoint) {
        keys_.pop_back();
    }
    keys_.push_back({seconds, viewpoint});
}

double CameraPath::duration() const {
    return keys_.empty() ? 0 : keys_.back().seconds - keys_.front().seconds;
}

Viewpoint CameraPath::at(double seconds) const {
    const double time = keys_.front().seconds + std::max(seconds, 0.0);
    const auto next = std::partition_point(keys_.begin(), keys_.end(),
                                           [time](const Key& key) { return key.seconds <= time; });
    if (next == keys_.end()) return keys_.back().viewpoint;
    const auto& [start, from] = *std::prev(next);
    const double share = (time - start) / (next->seconds - start);
    const auto blend = [share](glm::dvec3 a, glm::dvec3 b) { return a + (b - a) * share; };
    const Viewpoint& to = next->viewpoint;
    Viewpoint between = from;
    between.camera.eye = blend(from.camera.eye, to.camera.eye);
    between.camera.target = blend(from.camera.target, to.camera.target);
    between.light = blend(from.light, to.light);
    // Halfway between opposite views, there is no direction to look in.
    return between.camera.eye == between.camera.target ? from : between;
}

std::string encode_path(const CameraPath& path) {
    // One key to a line, so that people can cut and splice flights in an editor.
    std::vector<std::string> lines;
    lines.reserve(path.keys().size());
    for (const auto& [seconds, viewpoint] : path.keys()) {
        lines.push_back(
            fmt::format(R"(  {{"seconds": {:.6f}, "eye": {}, "target": {}, "light": {}}})",
                        seconds - path.keys().front().seconds, point_text(viewpoint.camera.eye),
                        point_text(viewpoint.camera.target), point_text(viewpoint.light)));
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
