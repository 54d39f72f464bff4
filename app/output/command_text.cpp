#include "app/output/command_text.hpp"

#include <fmt/format.h>
#include <glib.h>

#include "app/output/terminal.hpp"

namespace twinray {
namespace {

/// Joined by `=`, so that a minus sign does not start another option. No digit is lost.
std::string point_option(std::string_view name, glm::vec3 point) {
    return fmt::format("--{}={},{},{}", name, point.x, point.y, point.z);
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

std::string camera_as_options(const Camera& camera) {
    return point_option("eye", camera.eye) + " " + point_option("target", camera.target);
}

std::string look_as_options(const FrameRequest& request, std::optional<UpAxis> up,
                            const std::filesystem::path& environment_file) {
    std::string options = fmt::format("--look {}", name_of(request.look));
    if (request.light != standard_light) options += " " + point_option("light", request.light);
    if (up) options += fmt::format(" --up {}", name_of(*up));
    if (request.flat_normals) options += " --flat";
    if (request.look != Look::studio) return options;
    if (!request.floor) options += " --no-floor";
    if (request.environment) options += " --env=" + shell_word(environment_file.string());
    return options;
}

std::string view_as_options(std::string_view model, const FrameRequest& request,
                            std::optional<UpAxis> up,
                            const std::filesystem::path& environment_file) {
    return fmt::format("{} {} --size {} --mode {} {}", model_word(model),
                       camera_as_options(request.camera), size_text(request.size),
                       static_cast<int>(request.mode),
                       look_as_options(request, up, environment_file));
}

}  // namespace twinray
