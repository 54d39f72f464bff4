#include "core/import/formats/assimp/scene.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <span>

#include "core/import/error.hpp"
#include "os/limits.hpp"

namespace twinray::importer {
namespace {

/// Hands Assimp the model from memory, and no other file unless it is a regular one.
class Files : public Assimp::DefaultIOSystem {
public:
    Files(const InputFile& input, std::string_view bytes) : input_(input), bytes_(bytes) {}

    bool Exists(const char* path) const override {
        std::error_code unreadable;
        return path == input_.path || std::filesystem::is_regular_file(path, unreadable);
    }

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        if (path == input_.path) {
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                              bytes_.size());
        }
        const bool found =
            Exists(path) && input_.files.find(std::filesystem::absolute(path).string());
        return found ? DefaultIOSystem::Open(path, mode) : nullptr;
    }

private:
    const InputFile& input_;
    std::string_view bytes_;
};

template <class Item>
const Item& checked(Item* const* list, unsigned size, unsigned index) {
    if (index >= size || list[index] == nullptr) fail("it refers to a part that it does not hold");
    return *list[index];
}

[[noreturn]] void refuse(std::string_view cause) {
    if (cause.starts_with("No suitable reader")) fail("it is not in a known model format");
    if (cause == std::bad_alloc().what()) fail("it is corrupt, or {}", out_of_memory);
    fail("it is cut short, corrupt or of an unsupported kind ({:.200})", cause);
}

}  // namespace

glm::dmat4 to_glm(const aiMatrix4x4& m) {
    return glm::transpose(glm::dmat4(m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2,
                                     m.c3, m.c4, m.d1, m.d2, m.d3, m.d4));
}

AssimpScene::AssimpScene(const InputFile& input, std::string_view bytes) {
    // A corrupt count can send Assimp into an endless loop or a vast allocation. Sound files need a
    // small part of these allowances.
    const std::size_t megabytes = bytes.size() >> 20;
    const auto time = os::ScopedLimit::processor_time(5 + 3 * megabytes);
    const auto memory = os::ScopedLimit::memory((1 + megabytes) << 29);

    importer_.SetIOHandler(new Files(input, bytes));
    importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // `read_fbx` reads cameras itself, and wants one node for each model.
    importer_.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer_.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    // Assimp's validation would refuse a model for a flaw in a light or an animation, so the
    // indices that matter are checked as they are used instead.
    const aiScene* scene = importer_.ReadFile(input.path, aiProcess_GenUVCoords);
    if (scene == nullptr || scene->mRootNode == nullptr) refuse(importer_.GetErrorString());
    collect(*scene->mRootNode, -1);
    nodes_.front().matrix = root_transform();
    input.budget.check_instances(nodes_.size());
}

const aiMesh& AssimpScene::mesh(unsigned index) const {
    return checked(scene().mMeshes, scene().mNumMeshes, index);
}

const aiMaterial& AssimpScene::material_of(const aiMesh& mesh) const {
    return checked(scene().mMaterials, scene().mNumMaterials, mesh.mMaterialIndex);
}

std::optional<std::uint32_t> AssimpScene::find_node(const aiString& name, int near) const {
    const auto named = by_name_.find(name.C_Str());
    for (int top = near; top >= 0 && named != by_name_.end(); top = nodes_[top].parent) {
        const auto below = std::ranges::lower_bound(named->second, static_cast<std::uint32_t>(top));
        if (below != named->second.end() && *below < nodes_[top].end) return *below;
    }
    return std::nullopt;
}

bool AssimpScene::is_from_blender() const {
    aiString generator;
    return scene().mMetaData != nullptr &&
           scene().mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
           std::string_view(generator.C_Str()).starts_with("Blender");
}

std::vector<std::string> AssimpScene::texture_names() const {
    std::vector<std::string> names;
    for (const aiMaterial* material : std::span(scene().mMaterials, scene().mNumMaterials)) {
        for (const auto* property : std::span(material->mProperties, material->mNumProperties)) {
            aiString name;
            const bool is_file = property->mKey == aiString(_AI_MATKEY_TEXTURE_BASE);
            material->Get(AI_MATKEY_TEXTURE(property->mSemantic, property->mIndex), name);
            if (is_file) names.emplace_back(name.C_Str());
        }
    }
    return names;
}

void AssimpScene::collect(const aiNode& node, int parent) {
    const int index = static_cast<int>(nodes_.size());
    nodes_.push_back({&node, parent, to_glm(node.mTransformation)});
    by_name_[node.mName.C_Str()].push_back(index);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        if (child != nullptr) collect(*child, index);
    }
    nodes_[index].end = nodes_.size();
}

/// Assimp turns most Z-up files upright in the root's transform, and scales DAE to metres there.
/// Both are taken out again, so that `--up` and the model's size speak of the file's own axes.
glm::dmat4 AssimpScene::root_transform() {
    // FBX states its axis in metadata, as a number from 0 to 2 and a sign. Only some versions of
    // Assimp put that, and the unit, into the root.
    if (int axis = 1; scene().mMetaData != nullptr && scene().mMetaData->Get("UpAxis", axis)) {
        int sign = 1;
        scene().mMetaData->Get("UpAxisSign", sign);
        up_ = axis == 2 ? UpAxis::z : UpAxis::y;
        const glm::dmat3 x_to_y =
            axis == 0 ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1) : glm::dmat3(1);
        const double flip = sign < 0 ? -1 : 1;
        return glm::dmat3(1, 0, 0, 0, flip, 0, 0, 0, flip) * x_to_y;
    }
    const glm::dmat4 root = to_glm(scene().mRootNode->mTransformation);
    const double scale = glm::length(root[0]);
    const auto is_scaled = [&](const glm::dmat3& turn) {
        const glm::dmat3 gap = glm::dmat3(root) / scale - turn;
        return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) < 1e-5;
    };
    if (is_scaled({1, 0, 0, 0, 0, -1, 0, 1, 0})) {
        up_ = UpAxis::z;
        return glm::dmat4(1);
    }
    return is_scaled(glm::dmat3(1)) ? glm::dmat4(1) : root;
}

}  // namespace twinray::importer
