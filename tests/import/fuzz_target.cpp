// A libFuzzer target for every parser of our own. docs/formats.md says how to run it.
// The first byte chooses the parser, and the rest is the file.

#include <zip.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <glm/geometric.hpp>

#include "core/import/formats/dae/repair.hpp"
#include "core/import/formats/fbx/records.hpp"
#include "core/import/formats/gltf/document.hpp"
#include "core/import/formats/light_image.hpp"
#include "core/import/formats/obj/mtl.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/import_file.hpp"
#include "core/import/io/gzip.hpp"
#include "core/import/io/text_encoding.hpp"

namespace {

using namespace twinray;
using namespace twinray::importer;

Draft read_mtl(const InputFile& source) {
    Draft draft;
    MtlDefinitions definitions;
    add_mtl_definitions(source.bytes, definitions);
    auto& geometry = draft.geometries.emplace_back();
    geometry.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    for (const auto& [name, text] : definitions) {
        geometry.triangles.push_back(
            {{0, 1, 2}, static_cast<std::uint32_t>(draft.materials.size())});
        draft.materials.push_back(convert(parse_mtl_definition(text, draft.images), draft.images));
    }
    return draft;
}

/// Version 1 would go on to Assimp, which is not ours to fuzz.
Draft read_gltf_2(const InputFile& source) {
    try {
        if (!gltf::Document::open(source)) return {};
    } catch (const gltf::Json::exception&) {
        return {};
    }
    return read_gltf(source);
}

template <Rewriter rewrite>
Draft only_rewrite(const InputFile& source) {
    rewrite(source.bytes, [](double coordinate) { return coordinate / 2; });
    return {};
}

Draft only_panorama(const InputFile& source) {
    read_light_image(source.bytes);
    return {};
}

/// Mutations seldom get past a ZIP file's checksums, so these bytes are every part of one.
Draft read_3mf_model(const InputFile& source) {
    const std::string_view links =
        R"(<Relationships><Relationship Target="m" Type="/3dmodel"/></Relationships>)";
    zip_source_t* package = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* zip = zip_open_from_source(package, ZIP_TRUNCATE, nullptr);
    zip_source_keep(package);
    for (const char* name :
         {"_rels/.rels", "m", "Metadata/Slic3r_PE.config", "Metadata/model_settings.config"}) {
        const std::string_view text = name[0] == '_' ? links : source.bytes;
        const auto index =
            zip_file_add(zip, name, zip_source_buffer(zip, text.data(), text.size(), 0), 0);
        zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
    }
    zip_close(zip);
    std::string bytes(3 * source.bytes.size() + 1024, '\0');
    zip_source_open(package);
    bytes.resize(zip_source_read(package, bytes.data(), bytes.size()));
    zip_source_close(package);
    zip_source_free(package);
    return read_3mf({source.path, bytes, source.files, source.budget});
}

Draft read_gzipped_obj(const InputFile& source) {
    std::string text;
    return read_obj(
        {source.path, gunzipped(source.bytes, text, source.budget), source.files, source.budget});
}

constexpr std::array readers{read_obj,
                             read_mtl,
                             read_ply,
                             read_stl,
                             read_off,
                             read_tri,
                             read_gltf_2,
                             read_3mf,
                             only_rewrite<fbx::rewrite>,
                             only_rewrite<dae::rewrite>,
                             only_panorama,
                             read_vrml,
                             read_3mf_model,
                             read_gzipped_obj};

/// What `Mesh` promises to the engines.
bool is_sound(const Mesh& mesh, std::size_t materials) {
    bool sound = mesh.attributes.size() == mesh.positions.size();
    for (const auto& [corners, material] : mesh.triangles) {
        sound &= material < materials &&
                 std::max({corners.x, corners.y, corners.z}) < mesh.positions.size();
    }
    for (const glm::vec3 p : mesh.positions) sound &= std::isfinite(p.x + p.y + p.z);
    for (const VertexAttributes& vertex : mesh.attributes) {
        sound &= vertex.normal == glm::vec3(0) || std::abs(glm::length(vertex.normal) - 1) < 1e-3F;
    }
    return sound;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (size < 2) return 0;
    const ImportRequest request{.path = "/nonexistent/model", .budget = {16 << 20}};
    try {
        std::string converted;
        FileFinder files(request.path);
        const InputFile source{request.path, as_utf8({data + 1, size - 1}, converted), files,
                               request.budget};
        const auto read = readers[static_cast<unsigned char>(data[0]) % readers.size()];
        const SceneGraph graph = finish(read(source), request, files).graph;
        for (const Mesh& mesh : graph.meshes) {
            if (!is_sound(mesh, graph.materials.size())) std::abort();
        }
        for (const Clip& clip : graph.clips) {
            if (NodeStates(graph, &clip, clip.seconds() / 2).to_world.empty()) std::abort();
        }
    } catch (const std::runtime_error&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
