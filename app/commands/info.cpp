#include <fmt/core.h>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/support/json_file.hpp"

namespace twinray {
namespace {

std::string as_json(const Model& model) {
    const Scene& scene = *model.scene;
    return json_text({{"name", model.name},
                      {"triangles", scene.faces.size()},
                      {"vertices", scene.positions.size()},
                      {"materials", scene.materials.size()},
                      {"textures", scene.textures.size()},
                      {"size", {model.size.x, model.size.y, model.size.z}},
                      {"up", name_of(model.up)},
                      {"memory_bytes", scene.bytes()},
                      {"dropped_triangles", model.dropped_triangles},
                      {"warnings", model.warnings}});
}

std::string as_text(const Model& model) {
    const Scene& scene = *model.scene;
    std::string text = printable(model.name) + "\n";
    const auto line = [&text](std::string_view name, std::string_view value) {
        text += fmt::format("  {:<11}{}\n", name, value);
    };
    line("triangles", grouped(scene.faces.size()));
    if (model.dropped_triangles > 0) {
        line("dropped", grouped(model.dropped_triangles) + " degenerate or non-finite triangles");
    }
    line("vertices", grouped(scene.positions.size()));
    line("materials", grouped(scene.materials.size()));
    line("textures", grouped(scene.textures.size()));
    line("size", fmt::format("{:g} wide, {:g} high, {:g} deep, in the file's units", model.size.x,
                             model.size.y, model.size.z));
    line("up axis", name_of(model.up));
    line("memory", figure(mebibytes(scene.bytes())) + " MiB");
    return text;
}

}  // namespace

void info_command(const Arguments& arguments, const std::stop_token& stop) {
    const Model model = open_model(arguments.inputs.front(), arguments, stop);
    print(arguments.print_json ? as_json(model) : as_text(model));
}

}  // namespace twinray
