#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <map>
#include <optional>
#include <vector>

#include "core/import/draft.hpp"

namespace twinray::importer {

inline glm::dvec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::dmat4 to_glm(const aiMatrix4x4& m);

/// A file as Assimp reads it, with its nodes listed depth first.
class AssimpScene {
public:
    struct Entry {
        const aiNode* node;
        int parent;
        glm::dmat4 matrix;
        /// Where the nodes below it end.
        std::uint32_t end = 0;
    };

    /// Reads `bytes` as the content of the input's file.
    AssimpScene(const InputFile& input, std::string_view bytes);

    [[nodiscard]] const aiScene& scene() const { return *importer_.GetScene(); }
    [[nodiscard]] const std::vector<Entry>& nodes() const { return nodes_; }
    [[nodiscard]] const aiMesh& mesh(unsigned index) const;
    [[nodiscard]] const aiMaterial& material_of(const aiMesh& mesh) const;
    /// Of the nodes with a name, the one most closely related to `near`.
    [[nodiscard]] std::optional<std::uint32_t> find_node(const aiString& name, int near = 0) const;
    /// The axis that the file states.
    [[nodiscard]] std::optional<UpAxis> up() const { return up_; }
    [[nodiscard]] bool is_from_blender() const;
    [[nodiscard]] std::vector<std::string> texture_names() const;

private:
    glm::dmat4 root_transform();
    void collect(const aiNode& node, int parent);

    Assimp::Importer importer_;
    std::vector<Entry> nodes_;
    std::map<std::string_view, std::vector<std::uint32_t>> by_name_;
    std::optional<UpAxis> up_;
};

}  // namespace twinray::importer
