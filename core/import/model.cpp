#include "core/import/model.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "core/builtin/builtin.hpp"
#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/geometry/clean.hpp"
#include "core/import/process/child.hpp"

namespace twinray {
namespace {

using namespace importer;

constexpr float scene_start = 0.9F;

Imported from_builtin(Mesh mesh, UpAxis up) {
    glm::vec3 low = turn_upright(mesh.positions.front(), up);
    glm::vec3 high = low;
    for (glm::vec3& position : mesh.positions) {
        position = turn_upright(position, up);
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    for (VertexAttributes& vertex : mesh.attributes)
        vertex.normal = turn_upright(vertex.normal, up);
    Imported imported{std::move(mesh), {}};
    imported.model.up = up;
    imported.model.size = high - low;
    return imported;
}

/// Messages quote files, which may hold line breaks and terminal escapes.
std::string one_line(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

Model load(const std::string& source, const LoadOptions& options) {
    const Progress progress = [&](std::string_view stage, float done) {
        if (options.progress) options.progress(stage, done);
        throw_if_stopped(options.stop);
    };
    auto builtin = make_builtin(source, options.stop);
    auto [mesh, model] = builtin ? from_builtin(std::move(*builtin), options.up.value_or(UpAxis::y))
                                 : import_in_child({source, options.up, {available_memory()}},
                                                   progress, options.stop);
    progress("preparing the scene", scene_start);
    model.scene = std::make_shared<const Scene>(std::move(mesh), options.stop);
    model.name = std::filesystem::path(source).filename();
    for (std::string& warning : model.warnings) warning = one_line(warning);
    progress("preparing the scene", 1);
    return std::move(model);
}

}  // namespace

Model load_model(const std::string& source, const LoadOptions& options) {
    try {
        return load(source, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        fail("cannot open {}: {}", one_line(source), out_of_memory);
    } catch (const std::exception& error) {
        fail("cannot open {}: {}", one_line(source), one_line(error.what()));
    }
}

}  // namespace twinray
