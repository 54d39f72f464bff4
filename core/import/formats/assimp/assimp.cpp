#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <span>

#include "core/import/formats/assimp/materials.hpp"
#include "core/import/formats/assimp/rewrite.hpp"
#include "core/import/formats/assimp/scene.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/polygon.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {
namespace {

using Instance = AssimpScene::Instance;

glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

/// Exporters fill a colour layer that was never painted with black.
bool has_colours(const aiMesh& mesh) {
    const auto painted = [](const aiColor4D& c) { return c.r > 0 || c.g > 0 || c.b > 0; };
    return mesh.HasVertexColors(0) &&
           std::any_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices, painted);
}

/// Where these formats state no colours, several of Assimp's readers give black.
void lighten_if_all_black(std::vector<Material>& materials) {
    const auto is_black = [](const Material& m) {
        return brightest(m.base_colour + m.emission) == 0;
    };
    if (!std::all_of(materials.begin(), materials.end(), is_black)) return;
    for (Material& material : materials) material.base_colour = glm::vec3(default_grey);
}

/// Adds a scene's meshes to a draft, and their materials as they come to be needed.
class Converter {
public:
    explicit Converter(const AssimpScene& scene) : materials_(scene, draft_.images) {
        draft_.up = scene.up();
        draft_.named_textures = scene.texture_names();
    }

    /// `remainder` is the same instance, read with the parts of its coordinates that `instance`
    /// lacks.
    void add(const Instance& instance, const Instance* remainder = nullptr) {
        const aiMesh& mesh = *instance.mesh;
        const bool coloured = has_colours(mesh);
        Geometry geometry = vertices_of(instance, coloured);
        glm::dmat4 to_world = instance.to_world;
        if (remainder != nullptr) {
            to_world[3] += glm::dvec4(glm::dvec3(remainder->to_world[3]), 0);
            for (unsigned i = 0; i < std::min(mesh.mNumVertices, remainder->mesh->mNumVertices);
                 ++i) {
                geometry.positions[i] += to_glm(remainder->mesh->mVertices[i]);
            }
        }
        const std::uint32_t material = material_number(*instance.material, coloured);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            draft_.lines += face.mNumIndices == 2;
            add_polygon(geometry, {face.mIndices, face.mNumIndices}, material);
        }
        parts_.push_back(place_copies(std::move(geometry), {&to_world, 1}));
    }

    Draft finish() && {
        draft_.geometry = join(std::move(parts_));
        lighten_if_all_black(draft_.materials);
        return std::move(draft_);
    }

private:
    static Geometry vertices_of(const Instance& instance, bool coloured) {
        const aiMesh& mesh = *instance.mesh;
        const unsigned uv_set = AssimpMaterials::uv_set(*instance.material);
        const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(uv_set) ? uv_set : 0];
        Geometry geometry;
        geometry.attributes.resize(mesh.mNumVertices);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            geometry.positions.emplace_back(to_glm(mesh.mVertices[i]));
            VertexAttributes& vertex = geometry.attributes[i];
            if (mesh.HasNormals()) vertex.normal = to_glm(mesh.mNormals[i]);
            if (uvs != nullptr) vertex.uv = to_glm(uvs[i]);
            if (coloured) vertex.colour = from_srgb(glm::make_vec3(&mesh.mColors[0][i].r));
        }
        return geometry;
    }

    std::uint32_t material_number(const aiMaterial& material, bool coloured) {
        const auto [known, is_new] =
            numbers_.try_emplace({&material, coloured}, draft_.materials.size());
        if (is_new) draft_.materials.push_back(materials_.convert(material, coloured));
        return known->second;
    }

    Draft draft_;
    std::vector<Geometry> parts_;
    AssimpMaterials materials_;
    std::map<std::pair<const aiMaterial*, bool>, std::uint32_t> numbers_;
};

/// Whether single precision is coarser, at the file's coordinates, than a 30,000th of the model.
bool is_far_from_origin(const AssimpScene& scene) {
    glm::dvec3 low(std::numeric_limits<double>::max());
    glm::dvec3 high = -low;
    double furthest = 0;
    for (const auto& [mesh, material, to_world] : scene.instances()) {
        for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices)) {
            const glm::dvec3 turned = glm::dmat3(to_world) * glm::dvec3(to_glm(vertex));
            const glm::dvec3 placed = turned + glm::dvec3(to_world[3]);
            low = glm::min(low, placed);
            high = glm::max(high, placed);
            furthest = std::max({furthest, glm::length(turned), glm::length(placed)});
        }
    }
    return furthest > 256 * glm::distance(low, high);
}

/// A whole number that single precision holds exactly.
double coarse_part(double coordinate) {
    return std::round(static_cast<float>(coordinate));
}

double fine_part(double coordinate) {
    return coordinate - coarse_part(coordinate);
}

/// Assimp rounds to single precision as it reads, which moves a vertex at survey coordinates of
/// 5,000 km by up to 25 cm and has no option against it. But a vertex's place is linear in
/// the file's coordinates and translations, so two readings, of their coarse parts and of their
/// fine parts, add up to the exact place.
Draft read_in_two_parts(const InputFile& input, Rewriter rewrite) {
    const AssimpScene coarse(input, rewrite(input.bytes, coarse_part));
    const AssimpScene fine(input, rewrite(input.bytes, fine_part));
    Converter converter(coarse);
    for (std::size_t i = 0; i < coarse.instances().size(); ++i) {
        converter.add(coarse.instances()[i], &fine.instances().at(i));
    }
    return std::move(converter).finish();
}

}  // namespace

Draft read_with_assimp(const InputFile& original) {
    const std::string extension = lower_case(original.path.extension().native());
    InputFile input = original;
    std::string repaired;
    if (extension == ".dae") input.bytes = repaired = repair_dae(original.bytes);

    const AssimpScene scene(input, input.bytes);
    const bool is_far = is_far_from_origin(scene);
    if (is_far && extension == ".dae") return read_in_two_parts(input, rewrite_dae);
    if (is_far && extension == ".fbx") return read_in_two_parts(input, rewrite_fbx);

    Converter converter(scene);
    for (const Instance& instance : scene.instances()) converter.add(instance);
    Draft draft = std::move(converter).finish();
    if (extension == ".blend") {
        // Assimp passes on Blender's smooth normals even where the faces are flat.
        for (VertexAttributes& vertex : draft.geometry.attributes) vertex.normal = glm::vec3(0);
    }
    if (is_far) {
        draft.warnings.emplace_back(
            "it is far from the origin, and this format is read in single precision: fine detail "
            "may be lost");
    }
    return draft;
}

}  // namespace twinray::importer
