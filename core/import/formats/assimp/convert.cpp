#include "core/import/formats/assimp/convert.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/import/formats/assimp/clips.hpp"
#include "core/import/formats/assimp/materials.hpp"
#include "core/import/geometry/polygon.hpp"
#include "core/import/geometry/transform.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {
namespace {

/// Exporters fill a colour layer that was never painted with black, or with white.
bool has_colours(const aiMesh& mesh) {
    const auto is_all = [&](float level) {
        return std::all_of(
            mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices,
            [=](const aiColor4D& c) { return c.r == level && c.g == level && c.b == level; });
    };
    return mesh.HasVertexColors(0) && !is_all(0) && !is_all(1);
}

/// Where these formats state no colours, several of Assimp's readers give black.
void lighten_if_all_black(std::vector<Material>& materials) {
    const auto is_black = [](const Material& m) {
        return brightest(m.base_colour + m.emission) == 0;
    };
    if (!std::all_of(materials.begin(), materials.end(), is_black)) return;
    for (Material& material : materials) material.base_colour = glm::vec3(default_grey);
}

std::vector<VertexAttributes> attributes_of(const aiMesh& mesh, unsigned uv_set, bool coloured) {
    const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(uv_set) ? uv_set : 0];
    std::vector<VertexAttributes> attributes(mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        if (mesh.HasNormals()) attributes[i].normal = to_glm(mesh.mNormals[i]);
        if (uvs != nullptr) attributes[i].uv = to_glm(uvs[i]);
        if (coloured) attributes[i].colour = from_srgb(glm::make_vec3(&mesh.mColors[0][i].r));
    }
    return attributes;
}

/// Adds one reading of a mesh to the positions and morph offsets, which start at zero.
void add_coordinates(const aiMesh& mesh, Geometry& geometry) {
    const std::size_t targets = mesh.mNumAnimMeshes;
    if (mesh.mNumVertices != geometry.positions.size() ||
        mesh.mNumVertices * targets != geometry.morph_offsets.size()) {
        fail("two readings of a mesh differ");
    }
    for (unsigned i = 0; i < mesh.mNumVertices; ++i)
        geometry.positions[i] += to_glm(mesh.mVertices[i]);
    for (std::size_t target = 0; target < targets; ++target) {
        const aiAnimMesh& shape = *mesh.mAnimMeshes[target];
        if (!shape.HasPositions() || shape.mNumVertices != mesh.mNumVertices) continue;
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            MorphOffset& offset = geometry.morph_offsets[i * targets + target];
            offset.position += to_glm(shape.mVertices[i] - mesh.mVertices[i]);
            if (shape.HasNormals() && mesh.HasNormals())
                offset.normal = to_glm(shape.mNormals[i] - mesh.mNormals[i]);
        }
    }
}

/// The mesh's bones are the joints from `first_joint` on.
std::vector<JointWeight> joint_weights_of(const aiMesh& mesh, std::uint32_t first_joint) {
    if (!mesh.HasBones() || mesh.mNumVertices == 0) return {};
    const auto for_each_pull = [&](const auto& visit) {
        for (unsigned i = 0; i < mesh.mNumBones; ++i) {
            for (const aiVertexWeight& pull :
                 std::span(mesh.mBones[i]->mWeights, mesh.mBones[i]->mNumWeights)) {
                if (pull.mWeight <= 0) continue;
                if (pull.mVertexId >= mesh.mNumVertices) {
                    fail("a bone moves vertex {}, but there are only {}", pull.mVertexId,
                         mesh.mNumVertices);
                }
                visit(pull.mVertexId, JointWeight{first_joint + i, pull.mWeight});
            }
        }
    };
    std::vector<std::size_t> counts(mesh.mNumVertices);
    for_each_pull([&](unsigned vertex, JointWeight) { ++counts[vertex]; });
    const std::size_t width = std::ranges::max(counts);
    std::vector<JointWeight> pulls(width * mesh.mNumVertices);
    for_each_pull([&](unsigned vertex, JointWeight pull) {
        pulls[vertex * width + --counts[vertex]] = pull;
    });
    return pulls;
}

/// Adds a scene's nodes to a draft, and their meshes and materials as they come to be needed.
class Converter {
public:
    Converter(const AssimpScene& scene, const AssimpScene* remainder, const MemoryBudget& budget)
        : scene_(scene), remainder_(remainder), budget_(budget), materials_(scene, draft_.images) {}

    Draft convert() && {
        draft_.stated_up = scene_.up();
        draft_.named_textures = scene_.texture_names();
        for (std::uint32_t i = 0; i < scene_.nodes().size(); ++i) add_node(i);
        for (const aiCamera* camera :
             std::span(scene_.scene().mCameras, scene_.scene().mNumCameras)) {
            if (camera != nullptr) add_camera(*camera);
        }
        draft_.hierarchy.clips = clips_of(scene_);
        lighten_if_all_black(draft_.materials);
        return std::move(draft_);
    }

private:
    void add_node(std::uint32_t index) {
        const AssimpScene::Entry& entry = scene_.nodes()[index];
        Node node{
            .name = entry.node->mName.C_Str(), .parent = entry.parent, .matrix = entry.matrix};
        if (remainder_ != nullptr) {
            node.matrix[3] += glm::dvec4(glm::dvec3(remainder_->nodes().at(index).matrix[3]), 0);
        }
        const std::vector meshes(entry.node->mMeshes, entry.node->mMeshes + entry.node->mNumMeshes);
        if (!meshes.empty()) {
            node.mesh = geometry_number(meshes);
            node.skin = add_skin(meshes, index);
            node.morph_weights.resize(scene_.mesh(meshes.front()).mNumAnimMeshes);
        }
        // Assimp makes up the root.
        if (index == 0 && meshes.empty()) node.name.clear();
        draft_.hierarchy.nodes.push_back(std::move(node));
    }

    /// Assimp has a mesh for each material. Those of one node make one geometry.
    int geometry_number(const std::vector<unsigned>& meshes) {
        const auto [known, is_new] =
            geometry_numbers_.try_emplace(meshes, draft_.geometries.size());
        if (!is_new) return known->second;
        std::vector<Geometry> parts;
        for (std::uint32_t first_joint = 1; const unsigned mesh : meshes) {
            parts.push_back(geometry_of(mesh, first_joint));
            first_joint += scene_.mesh(mesh).mNumBones;
        }
        draft_.geometries.push_back(join(std::move(parts)));
        return known->second;
    }

    Geometry geometry_of(unsigned index, std::uint32_t first_joint) {
        const aiMesh& mesh = scene_.mesh(index);
        budget_.check(faces_ += mesh.mNumFaces, vertices_ += mesh.mNumVertices);
        const aiMaterial& material = scene_.material_of(mesh);
        const bool coloured = has_colours(mesh);
        Geometry geometry;
        geometry.positions.resize(mesh.mNumVertices, glm::dvec3(0));
        geometry.morph_offsets.resize(std::size_t{mesh.mNumVertices} * mesh.mNumAnimMeshes);
        add_coordinates(mesh, geometry);
        if (remainder_ != nullptr) add_coordinates(remainder_->mesh(index), geometry);
        geometry.attributes = attributes_of(mesh, AssimpMaterials::uv_set(material), coloured);
        geometry.joint_weights = joint_weights_of(mesh, first_joint);
        const std::uint32_t number = material_number(material, coloured);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            draft_.lone_points += face.mNumIndices == 1;
            draft_.lines += face.mNumIndices == 2;
            add_polygon(geometry, {face.mIndices, face.mNumIndices}, number);
        }
        return geometry;
    }

    std::uint32_t material_number(const aiMaterial& material, bool coloured) {
        const auto [known, is_new] =
            material_numbers_.try_emplace({&material, coloured}, draft_.materials.size());
        if (is_new) {
            draft_.materials.emplace_back(materials_.convert(material, coloured))
                .set_name(material.GetName().C_Str());
        }
        return known->second;
    }

    /// Returns the skin's number, or -1. A bone's offset includes the bind-shape matrix.
    int add_skin(const std::vector<unsigned>& meshes, std::uint32_t node) {
        Skin skin;
        for (const unsigned index : meshes) {
            const aiMesh& mesh = scene_.mesh(index);
            for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
                const auto joint = scene_.find_node(bone->mName, node);
                skin.push_back(joint ? Joint{*joint, to_glm(bone->mOffsetMatrix)} : Joint{node});
                if (!joint) draft_.warnings.emplace_back("a bone is left out: it has no node");
            }
        }
        if (skin.empty()) return -1;
        draft_.hierarchy.skins.push_back(std::move(skin));
        return static_cast<int>(draft_.hierarchy.skins.size()) - 1;
    }

    void add_camera(const aiCamera& camera) {
        const auto owner = scene_.find_node(camera.mName);
        if (!owner) return;
        constexpr double usual_aspect = 4.0 / 3;
        const double aspect = camera.mAspect > 0 ? camera.mAspect : usual_aspect;
        std::vector<Node>& nodes = draft_.hierarchy.nodes;
        draft_.hierarchy.cameras.push_back({camera.mName.C_Str(),
                                            static_cast<std::uint32_t>(nodes.size()),
                                            vertical_angle(camera.mHorizontalFOV, aspect)});
        nodes.push_back({.parent = static_cast<int>(*owner),
                         .matrix = looking(to_glm(camera.mPosition), to_glm(camera.mLookAt),
                                           to_glm(camera.mUp))});
    }

    const AssimpScene& scene_;
    const AssimpScene* remainder_;
    const MemoryBudget& budget_;
    Draft draft_;
    AssimpMaterials materials_;
    std::map<std::vector<unsigned>, int> geometry_numbers_;
    std::map<std::pair<const aiMaterial*, bool>, std::uint32_t> material_numbers_;
    std::size_t faces_ = 0;
    std::size_t vertices_ = 0;
};

}  // namespace

Draft convert(const AssimpScene& scene, const AssimpScene* remainder, const MemoryBudget& budget) {
    return Converter(scene, remainder, budget).convert();
}

}  // namespace twinray::importer
