#include "core/import/formats/gltf/materials.hpp"
#include "core/import/formats/gltf/nodes.hpp"
#include "core/import/formats/gltf/primitive.hpp"
#include "core/import/formats/parts.hpp"
#include "core/import/formats/readers.hpp"

namespace twinray::importer {
namespace {

using namespace gltf;

/// A primitive in one deformation, which is decoded once however many copies of it there are.
struct PrimitiveUse {
    const Json* primitive;
    Deformation deformation;
    std::vector<glm::dmat4> copies = {};
};

/// Lists what a scene draws, and refuses it as soon as that is too much.
class PrimitiveUses {
public:
    PrimitiveUses(const Document& document, Draft& draft)
        : document_(document), draft_(draft), materials_(document, draft) {}

    void add(const Json& mesh, const Json& node, const std::vector<glm::dmat4>& copies,
             const std::vector<glm::dmat4>& joints) {
        const bool is_deformed = !joints.empty() || node.contains("weights");
        const auto weights =
            value_or(node.contains("weights") ? node : mesh, "weights", std::vector<double>());
        for (const Json& primitive : member(mesh, "primitives")) {
            if (!count(primitive, copies.size())) continue;
            const auto [known, is_new] =
                use_of_.try_emplace({&primitive, is_deformed ? &node : nullptr}, uses_.size());
            if (is_new) {
                const auto [material, uv_set] = materials_.of(primitive);
                uses_.push_back({&primitive, {material, uv_set, weights, joints}});
            }
            auto& all_copies = uses_[known->second].copies;
            all_copies.insert(all_copies.end(), copies.begin(), copies.end());
        }
    }

    [[nodiscard]] const std::vector<PrimitiveUse>& uses() const { return uses_; }

private:
    /// Whether there is anything to draw.
    bool count(const Json& primitive, std::size_t copies) {
        const Contents contents = contents_of(document_, primitive);
        draft_.lines += contents.lines;
        draft_.points += contents.vertices;
        if (contents.triangles == 0 || copies == 0) return false;
        document_.budget().check(contents.triangles, contents.vertices);
        document_.budget().check(triangles_ += contents.triangles * copies,
                                 vertices_ += contents.vertices * copies);
        return true;
    }

    const Document& document_;
    Draft& draft_;
    Materials materials_;
    std::vector<PrimitiveUse> uses_;
    std::map<std::pair<const Json*, const Json*>, std::size_t> use_of_;
    std::size_t triangles_ = 0;
    std::size_t vertices_ = 0;
};

void list_scene(const Document& document, PrimitiveUses& list) {
    const std::vector in_place{glm::dmat4(1)};
    const Nodes nodes(document);
    for (const PlacedNode& placed : nodes.all()) {
        const Json& node = *placed.node;
        if (!node.contains("mesh")) continue;
        // Joints alone place a skinned mesh.
        const auto joints = nodes.joints(node);
        list.add(document.entry("meshes", node.at("mesh")), node,
                 joints.empty() ? nodes.copies(placed) : in_place, joints);
    }
    if (!nodes.all().empty()) return;
    for (const Json& mesh : member(document.root(), "meshes")) list.add(mesh, {}, in_place, {});
}

Draft read_document(const Document& document, const InputFile& input) {
    Draft draft;
    PrimitiveUses list(document, draft);
    list_scene(document, list);
    for (const Json& image : member(document.root(), "images")) {
        const auto uri = value_or<std::string>(image, "uri", "data:");
        if (!uri.starts_with("data:")) draft.named_textures.push_back(uri);
    }
    std::vector<Geometry> parts(list.uses().size());
    read_parts(input, parts.size(), [&](std::size_t i) {
        const PrimitiveUse& job = list.uses()[i];
        parts[i] =
            place_copies(read_primitive(document, *job.primitive, job.deformation), job.copies);
    });
    draft.geometry = join(std::move(parts));
    return draft;
}

}  // namespace

Draft read_gltf(const InputFile& input) {
    try {
        if (const auto document = Document::open(input)) return read_document(*document, input);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        fail("it is not valid glTF ({:.160})", cause.substr(cause.find(' ') + 1));
    }
    return read_with_assimp(input);
}

}  // namespace twinray::importer
