#include "core/import/import_file.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/import/error.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/clean.hpp"
#include "core/import/geometry/normals.hpp"
#include "core/import/geometry/weld.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {
namespace {

struct Format {
    std::string_view extension;
    Draft (*read)(const InputFile&);
    UpAxis usual_up;
    /// A format with no magic number can start with bytes that look like a byte-order mark.
    bool gets_raw_bytes = false;
};

/// The formats that differ from `other_formats` in their reader or their axis.
constexpr std::array formats{
    Format{".3mf", read_3mf, UpAxis::z},           Format{".amf", read_with_assimp, UpAxis::z},
    Format{".blend", read_with_assimp, UpAxis::z}, Format{".cob", read_with_assimp, UpAxis::z},
    Format{".glb", read_gltf, UpAxis::y},          Format{".gltf", read_gltf, UpAxis::y},
    Format{".vrm", read_gltf, UpAxis::y},          Format{".hmp", read_with_assimp, UpAxis::z},
    Format{".obj", read_obj, UpAxis::y},           Format{".off", read_off, UpAxis::y},
    Format{".ply", read_ply, UpAxis::y},           Format{".smd", read_with_assimp, UpAxis::z},
    Format{".stl", read_stl, UpAxis::z, true},     Format{".tri", read_tri, UpAxis::z, true},
};
constexpr Format other_formats{"", read_with_assimp, UpAxis::y};

const Format& format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().native());
    const auto* format = std::find_if(formats.begin(), formats.end(),
                                      [&](const Format& f) { return f.extension == extension; });
    return format != formats.end() ? *format : other_formats;
}

/// Where the stages begin, as shares of a typical load.
constexpr float read_share = 0.5F;
constexpr float normals_start = 0.6F;
constexpr float textures_start = 0.75F;

Draft read(const ImportRequest& request, FileFinder& files) {
    request.progress("reading", 0);
    const os::MappedFile file(request.path);
    std::string converted;
    const Format& format = format_of(request.path);
    const InputFile input{
        request.path, format.gets_raw_bytes ? file.bytes() : as_utf8(file.bytes(), converted),
        files, request.budget, [&](float done) { request.progress("reading", done * read_share); }};
    if (input.bytes.empty()) fail("the file is empty");
    Draft draft = format.read(input);
    if (!draft.up) draft.up = format.usual_up;
    return draft;
}

[[noreturn]] void refuse_without_triangles(const Draft& draft) {
    if (draft.surfaces > 0) {
        fail("it holds {} NURBS surfaces and no triangles: export it as a mesh", draft.surfaces);
    }
    if (draft.lines > 0) fail("it holds {} lines and no triangles", draft.lines);
    const std::size_t points = std::max(draft.points, draft.geometry.positions.size());
    if (points > 0) fail("it is a point cloud: {} points and no triangles", points);
    fail("no triangles, lines or points were found in it");
}

/// Brings every number into the range that shading expects. A NaN becomes the lower bound.
void repair(Material& material) {
    const auto clamp = [](float& value, float low, float high) {
        value = value > low ? std::min(value, high) : low;
    };
    constexpr float huge = 1e6F;
    for (float* share : {&material.opacity, &material.metallic, &material.roughness,
                         &material.transmission, &material.alpha_cutoff}) {
        clamp(*share, 0, 1);
    }
    clamp(material.ior, 1, 4);
    clamp(material.normal_scale, -huge, huge);
    for (int i = 0; i < 3; ++i) {
        clamp(material.base_colour[i], 0, 1);
        clamp(material.emission[i], 0, huge);
        for (TextureUse* use : {&material.base_texture, &material.emission_texture,
                                &material.metallic_roughness_texture, &material.normal_texture}) {
            clamp(use->to_u[i], -huge, huge);
            clamp(use->to_v[i], -huge, huge);
        }
    }
}

/// Readers add materials in case a face needs them, and users are told how many there are.
void remove_unused_materials(Mesh& mesh) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> new_number(mesh.materials.size(), unused);
    std::vector<Material> used;
    for (Triangle& triangle : mesh.triangles) {
        std::uint32_t& number = new_number[triangle.material];
        if (number == unused) {
            number = used.size();
            used.push_back(mesh.materials[triangle.material]);
        }
        triangle.material = number;
    }
    mesh.materials = std::move(used);
}

}  // namespace

Imported finish(Draft draft, const ImportRequest& request, FileFinder& files) {
    const auto& progress = request.progress;
    for (const std::string& name : draft.named_textures) files.search_for_texture(name);
    if (draft.geometry.triangles.empty()) refuse_without_triangles(draft);
    request.budget.check(draft.geometry.triangles.size(), draft.geometry.positions.size());
    Model model;
    model.up = request.up.value_or(draft.up.value_or(UpAxis::y));

    progress("joining vertices", read_share);
    auto [mesh, size, dropped_triangles] = clean(std::move(draft.geometry), model.up);
    model.size = size;
    model.dropped_triangles = dropped_triangles;
    weld(mesh);

    progress("making normals", normals_start);
    generate_normals(mesh);

    progress("decoding textures", textures_start);
    mesh.materials = std::move(draft.materials);
    remove_unused_materials(mesh);
    for (Material& material : mesh.materials) repair(material);
    std::set<std::string> warnings(draft.warnings.begin(), draft.warnings.end());
    if (draft.surfaces > 0) {
        warnings.insert(fmt::format("{} NURBS surfaces are left out", draft.surfaces));
    }
    for (auto& warning : std::move(draft.images).deliver(mesh, files, request.budget)) {
        warnings.insert(std::move(warning));
    }
    model.warnings.assign(warnings.begin(), warnings.end());
    return {std::move(mesh), std::move(model)};
}

Imported import_file(const ImportRequest& request) {
    FileFinder files(request.path, request.on_file);
    return finish(read(request, files), request, files);
}

}  // namespace twinray::importer
