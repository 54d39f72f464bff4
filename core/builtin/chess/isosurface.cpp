#include "core/builtin/chess/isosurface.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <glm/glm.hpp>
#include <map>

namespace twinray::builtin {
namespace {

constexpr std::array<glm::ivec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

glm::vec3 gradient(Field field, glm::vec3 p, float reach) {
    glm::vec3 slope;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 step = glm::vec3(axes[axis]) * reach;
        slope[axis] = (field(p + step) - field(p - step)) / (2 * reach);
    }
    return slope;
}

/// Newton's steps onto the surface, each kept short so that a vertex stays near its cell.
glm::vec3 settled(Field field, glm::vec3 p, float cell) {
    for (int step = 0; step < 2; ++step) {
        const glm::vec3 slope = gradient(field, p, cell / 8);
        p -= glm::clamp(slope * field(p) / glm::dot(slope, slope), -cell / 4, cell / 4);
    }
    return p;
}

/// Cuts a quad along its shorter diagonal, which follows ridges and grooves best.
void add_quad(Mesh& mesh, glm::uvec4 q, std::uint32_t material) {
    const auto& at = mesh.positions;
    if (glm::distance(at[q.x], at[q.z]) > glm::distance(at[q.y], at[q.w])) q = {q.y, q.z, q.w, q.x};
    mesh.triangles.push_back({{q.x, q.y, q.z}, material});
    mesh.triangles.push_back({{q.x, q.z, q.w}, material});
}

}  // namespace

Mesh isosurface(Field field, glm::vec3 origin, glm::ivec3 samples, float cell,
                std::uint32_t material) {
    const glm::ivec3 stride(1, samples.x, samples.x * samples.y);
    const int count = stride.z * samples.z;
    const auto point = [&](int i) { return origin + cell * glm::vec3(i / stride % samples); };
    std::vector<float> values(count);
    tbb::parallel_for(0, count, [&](int i) { values[i] = field(point(i)); });

    // Each edge that crosses the surface gives a quad between the four cells around it, and each
    // cell's vertex starts at the mean of its edges' crossings.
    std::map<int, std::uint32_t> vertex_of_cell;
    std::vector<glm::vec4> sums;
    std::vector<glm::uvec4> quads;
    for (int edge = 0; edge < 3 * (count - stride.z); ++edge) {
        const int i = edge / 3;
        const int axis = edge % 3;
        const float from = values[i];
        const float to = values[i + stride[axis]];
        if ((from < 0) == (to < 0)) continue;
        const glm::vec3 crossing = point(i) + glm::vec3(axes[axis]) * (cell * from / (from - to));
        int u = stride[(axis + 1) % 3];
        int v = stride[(axis + 2) % 3];
        if (to < 0) std::swap(u, v);
        const glm::ivec4 cells(i - u - v, i - v, i, i - u);
        glm::uvec4& quad = quads.emplace_back();
        for (int corner = 0; corner < 4; ++corner) {
            const auto [entry, is_new] = vertex_of_cell.try_emplace(cells[corner], sums.size());
            if (is_new) sums.emplace_back(0);
            sums[entry->second] += glm::vec4(crossing, 1);
            quad[corner] = entry->second;
        }
    }

    Mesh mesh;
    mesh.positions.resize(sums.size());
    mesh.attributes.resize(sums.size());
    tbb::parallel_for(std::size_t{0}, sums.size(), [&](std::size_t i) {
        mesh.positions[i] = settled(field, glm::vec3(sums[i]) / sums[i].w, cell);
        mesh.attributes[i].normal = glm::normalize(gradient(field, mesh.positions[i], cell / 3));
    });
    for (const glm::uvec4 quad : quads) add_quad(mesh, quad, material);
    return mesh;
}

}  // namespace twinray::builtin
