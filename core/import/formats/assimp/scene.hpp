#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <optional>
#include <vector>

#include "core/import/draft.hpp"

namespace twinray::importer {

/// A file as Assimp reads it, with its node tree flattened in double precision.
class AssimpScene {
public:
    struct Instance {
        const aiMesh* mesh;
        const aiMaterial* material;
        glm::dmat4 to_world;
    };

    /// Reads `bytes` as the content of the input's file.
    AssimpScene(const InputFile& input, std::string_view bytes);

    [[nodiscard]] const aiScene& scene() const { return *importer_.GetScene(); }
    [[nodiscard]] const std::vector<Instance>& instances() const { return instances_; }
    /// The axis that the file states.
    [[nodiscard]] std::optional<UpAxis> up() const { return up_; }
    [[nodiscard]] bool is_from_blender() const;
    [[nodiscard]] std::vector<std::string> texture_names() const;

private:
    glm::dmat4 root_transform();
    void collect(const aiNode& node, const glm::dmat4& to_world);

    Assimp::Importer importer_;
    std::vector<Instance> instances_;
    std::optional<UpAxis> up_;
};

}  // namespace twinray::importer
