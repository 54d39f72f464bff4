#include "core/import/model.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/builtin/builtin.hpp"
#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/geometry/tangents.hpp"
#include "core/import/helper/client.hpp"
#include "core/import/io/gzip.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/limits.hpp"

namespace twinray {
namespace {

using namespace importer;

constexpr float scene_start = 0.9F;

void check_variant(const std::string& wanted, const std::vector<std::string>& variants) {
    if (wanted.empty() || std::ranges::count(variants, wanted) > 0) return;
    if (variants.empty()) fail("it has no variant '{}', nor any other", wanted);
    fail("it has no variant '{}', only '{}'", wanted, fmt::join(variants, "', '"));
}

Model load(const std::string& source, const LoadOptions& options) {
    const auto progress = [&](std::string_view stage, float done) {
        if (options.progress) options.progress(stage, done);
        throw_if_stopped(options.stop);
    };
    const MemoryBudget budget{os::available_memory()};
    auto builtin = make_builtin(source, options.stop);
    auto [graph, dropped_triangles, warnings, variants] =
        builtin ? Imported{std::move(*builtin)}
                : import_in_helper({source, budget, progress, options.on_file, options.variant},
                                   options.stop);
    check_variant(options.variant, variants);
    graph.up = options.up.value_or(graph.up);

    progress("preparing the scene", scene_start);
    generate_tangents(graph, options.stop);
    SceneOptions layout{.animated = options.animated, .stop = options.stop};
    layout.most_baked = std::min(layout.most_baked, budget.bytes / peak_bytes_per_triangle);
    const auto scene = std::make_shared<const Scene>(std::move(graph), layout);
    if (scene->outliers > 0) {
        warnings.push_back(fmt::format(
            "{} triangles are outliers, far from the rest: the first view leaves them out",
            scene->outliers));
    }
    progress("preparing the scene", 1);
    return {.scene = scene,
            .name = std::filesystem::path(source).filename(),
            .up = scene->up,
            .size = scene->world_bounds.high - scene->world_bounds.low,
            .dropped_triangles = dropped_triangles + scene->dropped_triangles,
            .warnings = std::move(warnings),
            .variants = std::move(variants)};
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
        " .3d .3ds .3mf .ac .ac3d .acc .amf .ase .ask .assbin .b3d .blend .bsp .bvh .cob .csm"
        " .dae .dxf .fbx .glb .gltf .hmp .ifc .ifczip .iges .igs .iqm .irr .irrmesh .lwo .lws"
        " .lxo .md2 .md3 .md5anim .md5camera .md5mesh .mdc .mdl .mesh .mot .ms3d .ndo .nff .obj"
        " .off .ogex .ply .pmx .prj .q3o .q3s .scn .sib .smd .step .stl .stp .stpz .ter .tri"
        " .vrm .vrml .vta .wrl .wrz .x .x3d .x3db .xgl .zae .zgl ";
    const std::string extension = lower_case(without_gz(path).extension().native());
    return extensions.find(" " + extension + " ") != extensions.npos;
}

}  // namespace twinray
