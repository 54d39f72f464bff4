#include "app/output/command_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glib.h>

#include <vector>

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
    if (pose.explosion > 0) options += fmt::format(" --explode {}", pose.explosion);
    return options;
}

std::string section_as_options(const Section& section) {
    const glm::dvec3& n = section.normal;
    std::string direction = fmt::format("{},{},{}", n.x, n.y, n.z);
    for (int axis = 0; axis < 3; ++axis) {
        if (n == glm::dmat3(1)[axis]) direction = "xyz"[axis];
    }
    return fmt::format(" --section={}={}{}", direction, section.offset,
                       section.caps ? "" : " --caps off");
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
    if (view.field_of_view) options += fmt::format(" --fov {}", *view.field_of_view);
    if (view.orthographic) options += " --ortho";
    if (view.roll) options += fmt::format(" --roll={}", *view.roll);
    return options;
}

std::string lighting_as_options(const FrameRequest& request,
                                const std::filesystem::path& environment_file) {
    if (request.look == Look::classic) return "";
    const FrameRequest usual{.camera = {}, .size = {}};
    std::vector<std::string> options;
    if (!request.floor) options.emplace_back("--no-floor");
    if (request.environment) options.push_back("--env=" + shell_word(environment_file.string()));
    if (request.environment && request.environment_turn != usual.environment_turn) {
        options.push_back(fmt::format("--env-turn={}", request.environment_turn));
    }
    if (request.fill != usual.fill) options.push_back(fmt::format("--fill {}", request.fill));
    if (request.exposure != usual.exposure) {
        options.push_back(fmt::format("--exposure={}", request.exposure));
    }
    if (!request.denoise) options.emplace_back("--denoise off");
    return fmt::to_string(fmt::join(options, " "));
}

std::string look_as_options(const FrameRequest& request, const ViewChoice& view,
                            const InputChoice& inputs) {
    std::string options = fmt::format("--look {}", name_of(request.look));
    if (view.light) options += " " + point_option("light", *view.light);
    if (view.coordinates == Coordinates::file) options += " --coordinates file";
    options += pose_as_options(view.pose);
    if (view.section) options += section_as_options(*view.section);
    if (request.surface != SurfaceView::material)
        options += fmt::format(" --surface {}", name_of(request.surface));
    if (request.background && request.is_studio())
        options += fmt::format(" --background {:06x}", *request.background & 0xFFFFFF);
    if (inputs.up) options += fmt::format(" --up {}", name_of(*inputs.up));
    if (!inputs.variant.empty()) options += " --variant=" + shell_word(inputs.variant);
    if (request.flat_normals) options += " --flat";
    const std::string lighting = lighting_as_options(request, inputs.environment_file);
    return lighting.empty() ? options : options + " " + lighting;
}

std::string view_as_options(std::string_view model, const Scene& scene, const FrameRequest& request,
                            ModeChoice mode, const InputChoice& inputs) {
    const ViewChoice view = choice_of(scene, request);
    return fmt::format("{} {} --size {}{} {}", model_word(model), camera_as_options(view),
                       size_text(request.size),
                       mode.chosen ? fmt::format(" --mode {}", static_cast<int>(*mode.chosen)) : "",
                       look_as_options(request, view, inputs));
}

}  // namespace twinray
