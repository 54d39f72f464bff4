#include "app/output/command_text.hpp"

#include <fmt/format.h>
#include <glib.h>

#include "app/output/terminal.hpp"

namespace twinray {
namespace {

/// Joined by `=`, so that a minus sign does not start another option. No digit is lost.
std::string point_option(std::string_view name, const glm::dvec3& point) {
    return fmt::format("--{}={},{},{}", name, point.x, point.y, point.z);
}

/// Each after a space.
std::string pose_as_options(const PoseChoice& pose) {
    std::string options;
    for (const std::string& name : pose.parts.only) options += " --only=" + shell_word(name);
    for (const std::string& name : pose.parts.hide) options += " --hide=" + shell_word(name);
    if (pose.animation) options += " --animation=" + shell_word(*pose.animation);
    if (pose.seconds) options += fmt::format(" --time {}", *pose.seconds);
    return options;
}

}  // namespace

std::string shell_word(std::string_view text) {
    constexpr std::string_view harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos) {
        return std::string(text);
    }
    if (printable(text) != text) {
        std::string escapes;
        for (const unsigned char c : text) {
            escapes += g_ascii_isalnum(c) ? std::string(1, c) : fmt::format("\\{:03o}", c);
        }
        return fmt::format(R"sh("$(printf '{}')")sh", escapes);
    }
    g_autofree char* quoted = g_shell_quote(std::string(text).c_str());
    return quoted;
}

std::string model_word(std::string_view model) {
    return shell_word(fmt::format("{}{}", model.starts_with('-') ? "./" : "", model));
}

std::string size_text(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

std::string camera_as_options(const ViewChoice& view) {
    std::string options = point_option("eye", view.eye.value());
    if (view.target || view.coordinates == Coordinates::model) {
        options += " " + point_option("target", view.target.value_or(glm::dvec3(0)));
    }
    return options;
}

std::string look_as_options(const FrameRequest& request, const ViewChoice& view,
                            std::optional<UpAxis> up,
                            const std::filesystem::path& environment_file) {
    std::string options = fmt::format("--look {}", name_of(request.look));
    if (view.light) options += " " + point_option("light", *view.light);
    if (view.coordinates == Coordinates::file) options += " --coordinates file";
    options += pose_as_options(view.pose);
    if (up) options += fmt::format(" --up {}", name_of(*up));
    if (request.flat_normals) options += " --flat";
    if (request.look != Look::studio) return options;
    if (!request.floor) options += " --no-floor";
    if (request.environment) options += " --env=" + shell_word(environment_file.string());
    return options;
}

std::string view_as_options(std::string_view model, const Scene& scene, const FrameRequest& request,
                            std::optional<UpAxis> up,
                            const std::filesystem::path& environment_file) {
    const ViewChoice view = choice_of(scene, request);
    return fmt::format("{} {} --size {} --mode {} {}", model_word(model), camera_as_options(view),
                       size_text(request.size), static_cast<int>(request.mode),
                       look_as_options(request, view, up, environment_file));
}

}  // namespace twinray
