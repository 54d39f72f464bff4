#include "core/import/import_file.hpp"

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "core/import/error.hpp"
#include "core/import/formats/table.hpp"
#include "core/import/geometry/clean.hpp"
#include "core/import/geometry/normals.hpp"
#include "core/import/geometry/weld.hpp"
#include "core/import/hierarchy.hpp"
#include "core/import/io/gzip.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/inference.hpp"
#include "core/import/materials/ranges.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {
namespace {

/// Where the stages begin, as shares of a typical load.
constexpr float read_share = 0.5F;
constexpr float normals_start = 0.6F;
constexpr float textures_start = 0.75F;

Draft read(const ImportRequest& request, FileFinder& files) {
    request.progress("reading", 0);
    const os::MappedFile file(request.path);
    const std::filesystem::path path = without_gz(request.path);
    const Format& format = format_of(path);
    std::string unpacked;
    std::string converted;
    std::string_view bytes = file.bytes();
    if (!format.gets_raw_bytes || path != request.path) {
        bytes = gunzipped(bytes, unpacked, request.budget);
    }
    const InputFile input{path,
                          format.gets_raw_bytes ? bytes : as_utf8(bytes, converted),
                          files,
                          request.budget,
                          [&](float done) { request.progress("reading", done * read_share); },
                          request.variant};
    if (input.bytes.empty()) fail("the file is empty");
    Draft draft = format.read(input);
    draft.hierarchy.up = draft.stated_up.value_or(format.usual_up);
    return draft;
}

[[noreturn]] void refuse_without_triangles(const Draft& draft) {
    if (draft.surfaces > 0) {
        fail("it holds {} NURBS surfaces and no triangles: export it as a mesh", draft.surfaces);
    }
    if (draft.lines > 0) fail("it holds {} lines and no triangles", draft.lines);
    std::size_t vertices = 0;
    for (const Geometry& geometry : draft.geometries) vertices += geometry.positions.size();
    const std::size_t points = std::max({draft.points, draft.lone_points, vertices});
    if (points > 0) fail("it is a point cloud: {} points and no triangles", points);
    if (!draft.not_drawn.empty()) {
        fail("it has no triangles, only what is not drawn: {}", fmt::join(draft.not_drawn, ", "));
    }
    if (!draft.warnings.empty()) fail("it has no triangles: {}", draft.warnings.front());
    fail("no triangles, lines or points were found in it");
}

/// Readers add materials in case a face needs them, and users are told how many there are.
std::vector<Material> used_materials(const std::vector<Material>& all, std::vector<Mesh>& meshes) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> new_number(all.size(), unused);
    std::vector<Material> used;
    for (Mesh& mesh : meshes) {
        for (Triangle& triangle : mesh.triangles) {
            std::uint32_t& number = new_number[triangle.material];
            if (number == unused) {
                number = used.size();
                used.push_back(all[triangle.material]);
            }
            triangle.material = number;
        }
    }
    return used;
}

void give_each_geometry_a_node(Draft& draft, const std::string& name) {
    for (int i = 0; i < std::ssize(draft.geometries); ++i) {
        draft.hierarchy.nodes.push_back({.name = name, .mesh = i});
    }
}

/// How often each geometry is drawn. Throws if the scene would be empty or too large.
std::vector<std::size_t> count_copies(const Draft& draft, const MemoryBudget& budget) {
    std::vector<std::size_t> copies(draft.geometries.size());
    std::size_t instances = 0;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const Node& node : draft.hierarchy.nodes) {
        if (node.mesh < 0) continue;
        const Geometry& geometry = draft.geometries[node.mesh];
        const std::size_t count = std::max<std::size_t>(node.copies.size(), 1);
        // Only copies that keep their shape can share it.
        const bool deforms = node.skin >= 0 || !node.morph_weights.empty();
        const std::size_t stored = deforms ? count : copies[node.mesh] == 0 ? 1 : 0;
        budget.check(triangles += stored * geometry.triangles.size(),
                     vertices += stored * geometry.positions.size());
        budget.check_instances(instances += count);
        copies[node.mesh] += count;
    }
    if (triangles == 0) refuse_without_triangles(draft);
    return copies;
}

/// Makes a welded mesh of each geometry that is drawn.
void add_meshes(Draft& draft, const MemoryBudget& budget, Imported& imported) {
    const std::vector<std::size_t> copies = count_copies(draft, budget);
    std::vector<Mesh>& meshes = imported.graph.meshes;
    meshes.resize(copies.size());
    std::atomic<std::size_t> all = 0;
    std::atomic<std::size_t> kept = 0;
    tbb::parallel_for(std::size_t{0}, meshes.size(), [&](std::size_t i) {
        if (copies[i] == 0) return;
        all += copies[i] * draft.geometries[i].triangles.size();
        meshes[i] = clean(std::move(draft.geometries[i]));
        kept += copies[i] * meshes[i].triangles.size();
        weld(meshes[i]);
    });
    if (kept == 0) fail("all its {} triangles have no area or are not finite", all.load());
    imported.dropped_triangles = all - kept;
}

void add_materials(Draft& draft, FileFinder& files, const MemoryBudget& budget, SceneGraph& graph) {
    graph.materials = used_materials(draft.materials, graph.meshes);
    for (Material& material : graph.materials) clamp_to_ranges(material);
    std::optional<TextureInference> inference;
    if (!draft.materials_are_exact) inference.emplace(graph);
    for (auto& warning : std::move(draft.images).deliver(graph, files, budget)) {
        draft.warnings.push_back(std::move(warning));
    }
    if (inference) inference->apply(graph);
}

/// Sorted, without repeats, and valid text whatever names they quote.
std::vector<std::string> warnings_of(Draft& draft) {
    if (draft.surfaces > 0) {
        draft.warnings.push_back(fmt::format("{} NURBS surfaces are left out", draft.surfaces));
    }
    if (draft.lone_points > 0) draft.not_drawn.insert(fmt::format("{} points", draft.lone_points));
    if (draft.lines > 0) draft.not_drawn.insert(fmt::format("{} lines", draft.lines));
    if (!draft.not_drawn.empty()) {
        draft.warnings.push_back(fmt::format("not drawn: {}", fmt::join(draft.not_drawn, ", ")));
    }
    std::set<std::string> warnings;
    for (const std::string& warning : draft.warnings) warnings.insert(printable(warning));
    return {warnings.begin(), warnings.end()};
}

}  // namespace

Imported finish(Draft draft, const ImportRequest& request, FileFinder& files) {
    for (const std::string& name : draft.named_textures) files.search_for_texture(name);
    if (draft.hierarchy.nodes.empty())
        give_each_geometry_a_node(draft, without_gz(request.path).stem());
    Imported imported;
    SceneGraph& graph = imported.graph;

    request.progress("joining vertices", read_share);
    add_meshes(draft, request.budget, imported);
    repair(draft.hierarchy, draft.warnings);
    static_cast<Hierarchy&>(graph) = std::move(draft.hierarchy);

    request.progress("making normals", normals_start);
    tbb::parallel_for(std::size_t{0}, graph.meshes.size(), [&](std::size_t i) {
        generate_normals(graph.meshes[i], draft.geometries[i].crease_degrees);
    });

    request.progress("decoding textures", textures_start);
    add_materials(draft, files, request.budget, graph);
    imported.warnings = warnings_of(draft);
    imported.variants = std::move(draft.variants);
    return imported;
}

Imported import_file(const ImportRequest& request) {
    FileFinder files(request.path, request.on_file);
    return finish(read(request, files), request, files);
}

}  // namespace twinray::importer
