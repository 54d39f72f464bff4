#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/output/figures.hpp"
#include "app/output/part_tree.hpp"
#include "app/output/terminal.hpp"
#include "app/support/json_file.hpp"

namespace twinray {
namespace {

/// The most parts, clips, cameras, lights or variants that the text lists.
constexpr std::size_t most_listed = 40;

glm::dvec3 centre_in_file(const Scene& scene) {
    return glm::transpose(glm::dmat3(upright(scene.up))) * scene.world_bounds.centre();
}

template <class Item, class Describe>
Json json_list(const std::vector<Item>& items, Describe describe) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(describe(item));
    return list;
}

Json part_json(const Part& part) {
    return {{"name", part.name},
            {"parent", part.parent < 0 ? Json() : Json(part.parent)},
            {"triangles", part.triangles},
            {"hidden", part.starts_hidden}};
}

Json clip_json(const Clip& clip) {
    return {{"name", clip.name}, {"seconds", clip.seconds()}};
}

Json camera_json(const FileCamera& camera) {
    if (camera.field_of_view == 0) return {{"name", camera.name}, {"height", camera.height}};
    return {{"name", camera.name}, {"field_of_view", glm::degrees(camera.field_of_view)}};
}

std::string_view kind_name(const FileLight& light) {
    constexpr std::array<std::string_view, 3> names{"point", "spot", "directional"};
    return names.at(static_cast<std::size_t>(light.kind));
}

Json light_json(const FileLight& light) {
    const glm::vec3 intensity = light.intensity;
    return {{"kind", kind_name(light)}, {"intensity", {intensity.x, intensity.y, intensity.z}}};
}

std::string light_text(const FileLight& light) {
    const glm::vec3 intensity = light.intensity;
    return fmt::format("{}  ({:.4g} {})", kind_name(light),
                       std::max({intensity.x, intensity.y, intensity.z}),
                       light.kind == FileLight::Kind::directional ? "lux" : "candela");
}

std::string clip_text(const Clip& clip) {
    return fmt::format("{}  ({:.4g} s)", printable(clip.name), clip.seconds());
}

std::string camera_text(const FileCamera& camera) {
    if (camera.field_of_view == 0) return printable(camera.name) + "  (orthographic)";
    return fmt::format("{}  ({:.4g} degrees)", printable(camera.name),
                       glm::degrees(camera.field_of_view));
}

template <class Item, class Describe>
std::vector<std::string> text_list(const std::vector<Item>& items, Describe describe) {
    std::vector<std::string> lines(std::min(items.size(), most_listed));
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = describe(items[i]);
    return lines;
}

std::string units_text(double metres) {
    constexpr std::pair<double, const char*> names[] = {
        {1e-6, "micrometres"}, {1e-3, "millimetres"}, {1e-2, "centimetres"},
        {1, "metres"},         {0.0254, "inches"},    {0.3048, "feet"}};
    for (const auto& [length, name] : names) {
        if (std::abs(metres / length - 1) < 1e-6) return name;
    }
    return metres > 0 ? fmt::format("{:g} m", metres) : "not stated";
}

std::string as_json(const Model& model) {
    const Scene& scene = *model.scene;
    const glm::dvec3 centre = centre_in_file(scene);
    return json_text(
        {{"name", model.name},
         {"triangles", scene.triangles},
         {"vertices", scene.positions.size()},
         {"materials", scene.materials.size()},
         {"textures", scene.textures.size()},
         {"size", {model.size.x, model.size.y, model.size.z}},
         {"centre", {centre.x, centre.y, centre.z}},
         {"metres_per_unit", scene.metres_per_unit > 0 ? Json(scene.metres_per_unit) : Json()},
         {"up", name_of(model.up)},
         {"memory_bytes", scene.bytes()},
         {"dropped_triangles", model.dropped_triangles},
         {"outliers", scene.outliers},
         {"warnings", model.warnings},
         {"parts", json_list(scene.parts, part_json)},
         {"animations", json_list(scene.clips, clip_json)},
         {"cameras", json_list(scene.cameras, camera_json)},
         {"lights", json_list(scene.lights, light_json)},
         {"variants", model.variants}});
}

std::string as_text(const Model& model) {
    const Scene& scene = *model.scene;
    std::string text = printable(model.name) + "\n";
    const auto line = [&text](std::string_view name, std::string_view value) {
        text += fmt::format("  {:<11}{}\n", name, value);
    };
    const auto list = [&](std::string_view name, std::size_t count,
                          const std::vector<std::string>& items) {
        line(name, grouped(count));
        for (const std::string& item : items) text += "    " + item + "\n";
        if (count > items.size()) {
            text +=
                fmt::format("    and {} more, which --json lists\n", grouped(count - items.size()));
        }
    };
    line("triangles", grouped(scene.triangles));
    if (model.dropped_triangles > 0) {
        line("dropped", grouped(model.dropped_triangles) + " degenerate or non-finite triangles");
    }
    if (scene.outliers > 0)
        line("outliers", grouped(scene.outliers) + ", far from the other triangles");
    line("vertices", grouped(scene.positions.size()));
    line("materials", grouped(scene.materials.size()));
    line("textures", grouped(scene.textures.size()));
    line("size", fmt::format("{:g} wide, {:g} high, {:g} deep, in the file's units", model.size.x,
                             model.size.y, model.size.z));
    const glm::dvec3 centre = centre_in_file(scene);
    line("centre", fmt::format("{:.10g},{:.10g},{:.10g}", centre.x, centre.y, centre.z));
    line("units", units_text(scene.metres_per_unit));
    line("up axis", name_of(model.up));
    line("memory", figure(mebibytes(scene.bytes())) + " MiB");
    list("parts", scene.parts.size(), part_tree(scene.parts, most_listed));
    list("animations", scene.clips.size(), text_list(scene.clips, clip_text));
    list("cameras", scene.cameras.size(), text_list(scene.cameras, camera_text));
    list("lights", scene.lights.size(), text_list(scene.lights, light_text));
    list("variants", model.variants.size(), text_list(model.variants, printable));
    return text;
}

}  // namespace

void info_command(const Arguments& arguments, const std::stop_token& stop) {
    const Model model = open_model(
        arguments.inputs.front(), {.up = arguments.up, .variant = arguments.variant, .stop = stop});
    print(arguments.print_json ? as_json(model) : as_text(model));
}

}  // namespace twinray
