#include "core/import/formats/gltf/attachments.hpp"
#include "core/import/formats/gltf/clips.hpp"
#include "core/import/formats/gltf/extensions.hpp"
#include "core/import/formats/gltf/primitive.hpp"
#include "core/import/formats/parts.hpp"
#include "core/import/formats/readers.hpp"

namespace twinray::importer {
namespace {

using namespace gltf;

/// Lists the meshes that nodes draw, refuses them as soon as they are too much, and decodes each
/// once however many copies of it there are.
class Meshes {
public:
    Meshes(const Document& document, std::string_view variant, Draft& draft)
        : document_(document), draft_(draft), materials_(document, variant, draft) {}

    void attach(const Json& mesh, const Json& description, Node& node) {
        if (node.name.empty()) node.name = name_of(mesh);
        const auto [known, is_new] = by_address_.try_emplace(&mesh);
        if (is_new) known->second = number_of(member(mesh, "primitives"));
        node.mesh = known->second;
        if (node.name.empty()) node.name = fmt::format("mesh {}", node.mesh + 1);
        Listed& listed = meshes_[node.mesh];
        node.morph_weights = value_or(description.contains("weights") ? description : mesh,
                                      "weights", std::vector<float>());
        node.morph_weights.resize(listed.morph_targets);
        if (node.skin < 0) return;
        const std::size_t joints = draft_.hierarchy.skins[node.skin].size();
        listed.joints = listed.joints == 0 ? joints : std::min(listed.joints, joints);
    }

    void decode(const Accessors& accessors, const InputFile& input) {
        std::vector<std::vector<Geometry>> parts;
        for (const Listed& listed : meshes_) parts.emplace_back(listed.primitives);
        read_parts(input, primitives_.size(), [&](std::size_t i) {
            const auto& [description, material, mesh, place] = primitives_[i];
            parts[mesh][place] =
                read_primitive(document_, accessors, *description, material, meshes_[mesh].joints);
        });
        draft_.geometries.resize(parts.size());
        tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t i) {
            draft_.geometries[i] = join(std::move(parts[i]));
            draft_.geometries[i].crease_degrees = 0;  // The specification asks for flat faces.
        });
    }

private:
    struct Listed {
        std::size_t primitives = 0;
        std::size_t morph_targets = 0;
        /// In the smallest skin that it has, or 0.
        std::size_t joints = 0;
    };
    struct Primitive {
        const Json* description;
        MaterialUse material;
        std::size_t mesh;
        std::size_t place;
    };

    /// Some exporters write a mesh anew for each copy of the same arrays.
    int number_of(const Json& primitives) {
        const auto [known, is_new] = by_content_.try_emplace(primitives.dump(), meshes_.size());
        if (is_new) list(primitives);
        return known->second;
    }

    void list(const Json& primitives) {
        Listed listed;
        const std::size_t vertices_before = vertices_;
        for (const Json& primitive : primitives) {
            const Contents contents = contents_of(document_, primitive);
            draft_.lines += contents.lines;
            if (contents.triangles == 0) {
                draft_.lone_points += contents.vertices;
                continue;
            }
            document_.budget().check(triangles_ += contents.triangles,
                                     vertices_ += contents.vertices);
            primitives_.push_back(
                {&primitive, materials_.of(primitive), meshes_.size(), listed.primitives++});
            listed.morph_targets =
                std::max(listed.morph_targets, member(primitive, "targets").size());
        }
        morph_offsets_ += (vertices_ - vertices_before) * listed.morph_targets;
        document_.budget().check_bytes(morph_offsets_ * peak_bytes_per_morph_offset);
        meshes_.push_back(listed);
    }

    const Document& document_;
    Draft& draft_;
    Materials materials_;
    std::vector<Listed> meshes_;
    std::vector<Primitive> primitives_;
    std::map<const Json*, int> by_address_;
    std::map<std::string, int> by_content_;
    std::size_t triangles_ = 0;
    std::size_t vertices_ = 0;
    std::size_t morph_offsets_ = 0;
};

Draft read_document(const Document& document, const InputFile& input) {
    Draft draft;
    Hierarchy& hierarchy = draft.hierarchy;
    hierarchy.metres_per_unit = 1;
    draft.materials_are_exact = true;
    const Accessors accessors(document);
    const Nodes nodes(document);
    read_nodes(document, accessors, nodes, hierarchy);

    Meshes meshes(document, input.variant, draft);
    for (std::size_t i = 0; i < nodes.all().size(); ++i) {
        const Json& description = *nodes.all()[i].description;
        if (!description.contains("mesh")) continue;
        meshes.attach(document.entry("meshes", description.at("mesh")), description,
                      hierarchy.nodes[i]);
    }
    if (nodes.all().empty()) {
        for (const Json& mesh : member(document.root(), "meshes"))
            meshes.attach(mesh, {}, hierarchy.nodes.emplace_back());
    }
    for (const Json& image : member(document.root(), "images")) {
        const auto uri = value_or<std::string>(image, "uri", "data:");
        if (!uri.starts_with("data:")) draft.named_textures.push_back(uri);
    }
    meshes.decode(accessors, input);
    read_attachments(document, nodes, draft);
    read_clips(document, accessors, nodes, draft);
    draft.not_drawn.merge(unknown_extensions(document));
    return draft;
}

}  // namespace

Draft read_gltf(const InputFile& input) {
    try {
        if (const auto document = Document::open(input)) return read_document(*document, input);
    } catch (const Json::exception& error) {
        fail("{}", cause_of(error));
    }
    return read_with_assimp(input);
}

}  // namespace twinray::importer
