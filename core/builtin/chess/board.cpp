#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/builtin/assembly.hpp"
#include "core/builtin/chess/meshes.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin::chess {
namespace {

constexpr int squares = 8;
constexpr float half_field = squares / 2.0F;

/// Each square is cut from another place in the veneer, with the grain across its neighbours'.
Mesh square(int file, int rank) {
    const bool dark = (file + rank) % 2 == 0;
    const float x = static_cast<float>(file) - half_field;
    const float z = half_field - static_cast<float>(rank);
    Mesh veneer = loft({{{x, 0, z}, {x + 1, 0, z}}, {{x, 0, z - 1}, {x + 1, 0, z - 1}}},
                       {.material = dark ? walnut : maple, .closed = false});
    const auto cut =
        glm::fract(glm::vec2(0.7549F, 0.5698F) * static_cast<float>(file * squares + rank));
    for (std::size_t i = 0; i < veneer.positions.size(); ++i) {
        const glm::vec3 p = veneer.positions[i];
        veneer.attributes[i].uv = cut + 0.4F * (dark ? glm::vec2(p.x, p.z) : glm::vec2(p.z, p.x));
    }
    return veneer;
}

/// One mitred side of the frame, with the grain along it. It has a point wherever two squares meet,
/// so that no crack opens beside them.
Mesh rail(const std::vector<Stroke>& section, MaterialId material, glm::vec3 outward) {
    const glm::vec3 along(outward.z, 0, -outward.x);
    std::vector<Ring> rings;
    for (const glm::vec2 point : trace(section, 0.002F)) {
        Ring& ring = rings.emplace_back();
        for (int i = 0; i <= squares; ++i) {
            const float offset = point.x * (static_cast<float>(i) / half_field - 1);
            ring.push_back(outward * point.x + along * offset + glm::vec3(0, point.y, 0));
        }
    }
    Mesh mesh = loft(rings, {.material = material, .closed = false});
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 p = mesh.positions[i];
        mesh.attributes[i].uv = {0.5F * (glm::dot(p, outward) - p.y) + 0.3F * outward.x,
                                 0.17F * glm::dot(p, along)};
    }
    return mesh;
}

}  // namespace

Mesh board() {
    Mesh mesh;
    for (int file = 0; file < squares; ++file) {
        for (int rank = 0; rank < squares; ++rank) add(mesh, square(file, rank));
    }
    const std::vector<Stroke> moulding{{{0, board_underside}}, {{4.56F, board_underside}},
                                       {{4.60F, -0.38F}, 90},  {{4.60F, -0.25F}},
                                       {{4.56F, -0.21F}, 90},  {{4.46F, -0.09F}, -80},
                                       {{4.37F, 0}, 90},       {{4.31F, 0}}};
    for (const glm::vec3 side : {glm::vec3(0, 0, 1), {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}}) {
        add(mesh, rail(moulding, mahogany, side));
        float outer = moulding.back().to.x;
        for (const auto& [inner, inlay] :
             {std::pair{4.285F, brass}, {4.08F, mahogany}, {4.035F, maple}, {half_field, ebony}}) {
            add(mesh, rail({{{outer, 0}}, {{inner, 0}}}, inlay, side));
            outer = inner;
        }
    }
    return mesh;
}

}  // namespace twinray::builtin::chess
