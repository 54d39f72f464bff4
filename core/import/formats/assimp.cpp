#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "core/import/error.hpp"
#include "core/import/formats/assimp_materials.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/polygon.hpp"
#include "core/import/io/file.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {
namespace {

/// Hands Assimp the model's decoded bytes, and other files as they are.
class SourceFiles : public Assimp::DefaultIOSystem {
public:
    explicit SourceFiles(const Source& source) : source_(source) {}

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        if (path != source_.path) return DefaultIOSystem::Open(path, mode);
        return new Assimp::MemoryIOStream(
            reinterpret_cast<const std::uint8_t*>(source_.bytes.data()), source_.bytes.size());
    }

private:
    const Source& source_;
};

glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::dmat4 to_glm(const aiMatrix4x4& m) {
    return glm::transpose(glm::dmat4(m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2,
                                     m.c3, m.c4, m.d1, m.d2, m.d3, m.d4));
}

template <class Item>
const Item& checked(Item* const* list, unsigned size, unsigned index) {
    if (index >= size || list[index] == nullptr) fail("it refers to a part that it does not hold");
    return *list[index];
}

/// Exporters fill a colour layer that was never painted with black.
bool has_colours(const aiMesh& mesh) {
    const auto painted = [](const aiColor4D& c) { return c.r > 0 || c.g > 0 || c.b > 0; };
    return mesh.HasVertexColors(0) &&
           std::any_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices, painted);
}

/// Converts meshes and materials as the nodes come to need them.
class SceneConverter {
public:
    SceneConverter(const aiScene& scene, Draft& draft)
        : scene_(scene), draft_(draft), materials_(scene, draft.images) {}

    Geometry convert(const aiMesh& mesh) {
        const bool coloured = has_colours(mesh);
        const aiMaterial& material =
            checked(scene_.mMaterials, scene_.mNumMaterials, mesh.mMaterialIndex);
        const unsigned wanted_set = AssimpMaterials::uv_set(material);
        const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(wanted_set) * wanted_set];

        Geometry geometry;
        geometry.attributes.resize(mesh.mNumVertices);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            geometry.positions.emplace_back(to_glm(mesh.mVertices[i]));
            VertexAttributes& vertex = geometry.attributes[i];
            if (mesh.HasNormals()) vertex.normal = to_glm(mesh.mNormals[i]);
            if (uvs != nullptr) vertex.uv = to_glm(uvs[i]);
            if (coloured) vertex.colour = from_srgb(glm::make_vec3(&mesh.mColors[0][i].r));
        }
        const std::uint32_t number = material_number(material, coloured);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            draft_.points += face.mNumIndices == 1;
            draft_.lines += face.mNumIndices == 2;
            add_polygon(geometry, {face.mIndices, face.mNumIndices}, number);
        }
        return geometry;
    }

private:
    std::uint32_t material_number(const aiMaterial& material, bool coloured) {
        const auto [known, is_new] =
            numbers_.try_emplace({&material, coloured}, draft_.materials.size());
        if (is_new) draft_.materials.push_back(materials_.convert(material, coloured));
        return known->second;
    }

    const aiScene& scene_;
    Draft& draft_;
    AssimpMaterials materials_;
    std::map<std::pair<const aiMaterial*, bool>, std::uint32_t> numbers_;
};

struct Instance {
    const aiMesh* mesh;
    glm::dmat4 to_world;
};

void collect_instances(const aiScene& scene, const aiNode& node, const glm::dmat4& to_world,
                       std::vector<Instance>& instances) {
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        instances.push_back({&checked(scene.mMeshes, scene.mNumMeshes, mesh), to_world});
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        if (child == nullptr) continue;
        collect_instances(scene, *child, to_world * to_glm(child->mTransformation), instances);
    }
}

/// Assimp turns most Z-up files upright in the root's transform, and scales DAE to metres there.
/// Both are taken out again, so that `--up` and the model's size speak of the file's own axes.
glm::dmat4 root_transform(const aiScene& scene, Draft& draft) {
    const glm::dmat4 root = to_glm(scene.mRootNode->mTransformation);
    const double scale = glm::length(root[0]);
    const auto is_scaled = [&](const glm::dmat3& turn) {
        const glm::dmat3 gap = glm::dmat3(root) / scale - turn;
        return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) < 1e-5;
    };
    if (is_scaled({1, 0, 0, 0, 0, -1, 0, 1, 0})) {
        draft.up = UpAxis::z;
        return glm::dmat4(1);
    }
    if (!is_scaled(glm::dmat3(1))) return root;

    // FBX states its axis in metadata, as a number from 0 to 2 and a sign.
    int axis = 1;
    int sign = 1;
    if (scene.mMetaData == nullptr || !scene.mMetaData->Get("UpAxis", axis)) return glm::dmat4(1);
    scene.mMetaData->Get("UpAxisSign", sign);
    draft.up = axis == 2 ? UpAxis::z : UpAxis::y;
    const glm::dmat3 x_to_y = axis == 0 ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1) : glm::dmat3(1);
    const double flip = sign < 0 ? -1 : 1;
    return glm::dmat3(1, 0, 0, 0, flip, 0, 0, 0, flip) * x_to_y;
}

/// Where these formats state no colours, several of Assimp's readers give black.
void lighten_if_all_black(std::vector<Material>& materials) {
    const auto is_black = [](const Material& m) {
        return brightest(m.base_colour + m.emission) == 0;
    };
    if (!std::all_of(materials.begin(), materials.end(), is_black)) return;
    for (Material& material : materials) material.base_colour = glm::vec3(default_grey);
}

const aiScene& import_scene(Assimp::Importer& importer, const Source& source) {
    // A corrupt count can send Assimp into an endless loop or a vast allocation. Sound files need a
    // small part of these allowances.
    const std::size_t megabytes = source.bytes.size() >> 20;
    const auto time = ScopedLimit::processor_time(5 + 3 * megabytes);
    const auto memory = ScopedLimit::memory((1 + megabytes) << 30);

    importer.SetIOHandler(new SourceFiles(source));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    // Assimp's validation would refuse a model for a flaw in a light or an animation, so the
    // indices that matter are checked as they are used instead.
    const aiScene* scene = importer.ReadFile(source.path, aiProcess_GenUVCoords);
    if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
    const std::string_view cause = importer.GetErrorString();
    if (cause.starts_with("No suitable reader")) fail("it is not in a known model format");
    if (cause == std::bad_alloc().what()) fail("it is corrupt, or needs more memory than there is");
    fail("it is corrupt or of a kind that cannot be read ({})", cause);
}

}  // namespace

Draft read_with_assimp(const Source& source) {
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, source);
    Draft draft;
    std::vector<Instance> instances;
    collect_instances(scene, *scene.mRootNode, root_transform(scene, draft), instances);

    std::size_t faces = 0;
    std::size_t vertices = 0;
    for (const Instance& instance : instances) {
        source.budget.check(faces += instance.mesh->mNumFaces,
                            vertices += instance.mesh->mNumVertices);
    }
    SceneConverter converter(scene, draft);
    std::vector<Geometry> parts;
    for (const Instance& instance : instances) {
        parts.push_back(place_copies(converter.convert(*instance.mesh), {&instance.to_world, 1}));
    }
    draft.geometry = join(std::move(parts));
    lighten_if_all_black(draft.materials);
    return draft;
}

bool assimp_reads(const std::string& extension) {
    static const Assimp::Importer importer;
    return importer.IsExtensionSupported(extension);
}

}  // namespace twinray::importer
