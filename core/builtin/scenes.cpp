#include "core/builtin/scenes.hpp"

#include <cmath>

namespace twinray::builtin {
namespace {

Mesh torus(unsigned steps) {
    Mesh mesh{.positions = {}, .attributes = {}, .triangles = {}, .materials = {{}}, .images = {}};
    for (unsigned i = 0; i < steps; ++i) {
        for (unsigned j = 0; j < steps; ++j) {
            const float a = 6.2831853F * i / steps;
            const float b = 6.2831853F * j / steps;
            const glm::vec3 out(std::sin(a), 0, std::cos(a));
            const glm::vec3 normal = out * std::cos(b) + glm::vec3(0, std::sin(b), 0);
            mesh.positions.push_back(out + normal * 0.4F);
            mesh.attributes.push_back({.normal = normal});
            const auto at = [&](unsigned u, unsigned v) { return u % steps * steps + v % steps; };
            mesh.triangles.push_back({{at(i, j), at(i + 1, j), at(i + 1, j + 1)}});
            mesh.triangles.push_back({{at(i, j), at(i + 1, j + 1), at(i, j + 1)}});
        }
    }
    return mesh;
}

}  // namespace

Mesh chess_set() {
    return torus(160);
}

Mesh fractal_building(int level, const std::stop_token& /*stop*/) {
    return torus(static_cast<unsigned>(14 * std::pow(1.732, level)));
}

}  // namespace twinray::builtin
