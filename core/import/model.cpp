#include "core/import/model.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "core/builtin/builtin.hpp"
#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/geometry/clean.hpp"
#include "core/import/helper/client.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/limits.hpp"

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

Model load(const std::string& source, const LoadOptions& options) {
    const auto progress = [&](std::string_view stage, float done) {
        if (options.progress) options.progress(stage, done);
        throw_if_stopped(options.stop);
    };
    auto builtin = make_builtin(source, options.stop);
    auto [mesh, model] =
        builtin ? from_builtin(std::move(*builtin), options.up.value_or(UpAxis::y))
                : import_in_helper(
                      {source, options.up, {os::available_memory()}, progress, options.on_file},
                      options.stop);
    progress("preparing the scene", scene_start);
    model.scene = std::make_shared<const Scene>(std::move(mesh), options.stop);
    model.name = std::filesystem::path(source).filename();
    progress("preparing the scene", 1);
    return std::move(model);
}

}  // namespace

Model load_model(const std::string& source, const LoadOptions& options) {
    try {
        return load(source, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::invalid_argument&) {
        throw;
    } catch (const std::bad_alloc&) {
        fail("cannot open {}: {}", source, out_of_memory);
    } catch (const std::exception& error) {
        fail("cannot open {}: {}", source, error.what());
    }
}

bool is_model_file(const std::filesystem::path& path) {
    // Assimp also claims .xml, .raw, .zip and a few more, but such files are seldom models.
    constexpr std::string_view extensions =
        " .3d .3ds .3mf .ac .ac3d .acc .amf .ase .ask .assbin .b3d .blend .bsp .bvh .cob .csm .dae"
        " .dxf .fbx .glb .gltf .hmp .ifc .ifczip .iqm .irr .irrmesh .lwo .lws .lxo .md2 .md3"
        " .md5anim .md5camera .md5mesh .mdc .mdl .mesh .mot .ms3d .ndo .nff .obj .off .ogex .ply"
        " .pmx .prj .q3o .q3s .scn .sib .smd .step .stl .stp .ter .tri .vrm .vta .x .x3d .x3db"
        " .xgl .zae .zgl ";
    return extensions.find(" " + lower_case(path.extension().native()) + " ") != extensions.npos;
}

}  // namespace twinray
