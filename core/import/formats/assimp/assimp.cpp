#include "core/import/formats/assimp/assimp.hpp"

#include <algorithm>

#include "core/import/error.hpp"
#include "core/import/formats/assimp/convert.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/scene/bounds.hpp"

namespace twinray::importer {
namespace {

/// Whether single precision is coarser, at the file's coordinates, than a 30,000th of the model.
bool is_far_from_origin(const Draft& draft) {
    std::vector<Bounds> boxes;
    for (const Geometry& geometry : draft.geometries) {
        Bounds& box = boxes.emplace_back();
        for (const glm::dvec3& position : geometry.positions) box.grow(position);
    }
    const NodeStates states(draft.hierarchy, nullptr, 0);
    Bounds whole;
    double furthest = 0;
    for (std::size_t i = 0; i < states.to_world.size(); ++i) {
        const int mesh = draft.hierarchy.nodes[i].mesh;
        if (mesh < 0 || boxes[mesh].empty()) continue;
        const Bounds placed = boxes[mesh].transformed(states.to_world[i]);
        whole.grow(placed);
        furthest = std::max({furthest, glm::length(placed.centre()),
                             glm::distance(placed.centre(), glm::dvec3(states.to_world[i][3]))});
    }
    return furthest > 512 * whole.radius();
}

/// A whole number that single precision holds exactly.
double coarse_part(double coordinate) {
    return std::round(static_cast<float>(coordinate));
}

double fine_part(double coordinate) {
    return coordinate - coarse_part(coordinate);
}

Draft read_blend(const InputFile& input) {
    // The version follows the pointer size and the byte order. Zstandard came with version 3.
    const std::string_view start = input.bytes.substr(0, 10);
    const bool is_new =
        start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("BLENDER17") ||
        (start.starts_with("BLENDER") && start.back() >= '3' && start.back() <= '9');
    Draft draft;
    try {
        draft = read_assimp_draft(input);
    } catch (const std::runtime_error&) {
        if (!is_new) throw;
        fail("it is from Blender 3 or later, which Assimp does not read: export it as glTF");
    }
    // Assimp passes on Blender's smooth normals even where the faces are flat.
    for (Geometry& geometry : draft.geometries) {
        for (VertexAttributes& vertex : geometry.attributes) vertex.normal = glm::vec3(0);
    }
    return draft;
}

}  // namespace

Draft read_assimp_draft(const InputFile& input, Rewriter rewrite) {
    Draft draft = convert(AssimpScene(input, input.bytes), nullptr, input.budget);
    if (!is_far_from_origin(draft)) return draft;
    if (rewrite == nullptr) {
        draft.warnings.emplace_back(
            "it is far from the origin, and this format is read in single precision: fine detail "
            "may be lost");
        return draft;
    }
    // Assimp rounds to single precision as it reads, which moves a vertex at survey coordinates of
    // 5,000 km by up to 25 cm and has no option against it. But a vertex's place is linear in the
    // file's coordinates and translations, so two readings, of their coarse parts and of their fine
    // parts, add up to the exact place.
    draft = {};
    const AssimpScene coarse(input, rewrite(input.bytes, coarse_part));
    const AssimpScene fine(input, rewrite(input.bytes, fine_part));
    return convert(coarse, &fine, input.budget);
}

Draft read_with_assimp(const InputFile& input) {
    if (input.bytes.starts_with("Kaydara FBX") || input.bytes.starts_with("; FBX"))
        return read_fbx(input);
    const std::string extension = lower_case(input.path.extension().native());
    Draft draft = extension == ".blend" ? read_blend(input) : read_assimp_draft(input);
    if (extension == ".mdl") {
        // Assimp lists Half-Life's bones side by side, each placed as if it lay in its parent.
        for (Node& node : draft.hierarchy.nodes) node.skin = -1;
        draft.hierarchy.clips.clear();
    }
    return draft;
}

}  // namespace twinray::importer
