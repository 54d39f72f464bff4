#include "core/scene/open_edges.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace twinray {
namespace {

/// For each vertex of a range, a number that those in the same place share.
std::vector<std::uint32_t> weld(std::span<const glm::vec3> positions) {
    struct Vertex {
        glm::vec3 at;
        std::uint32_t index;
    };
    std::vector<Vertex> sorted(positions.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i) sorted[i] = {positions[i], i};
    tbb::parallel_sort(sorted, [](const Vertex& a, const Vertex& b) {
        return std::tie(a.at.x, a.at.y, a.at.z) < std::tie(b.at.x, b.at.y, b.at.z);
    });
    std::vector<std::uint32_t> places(sorted.size());
    for (std::uint32_t i = 1; i < sorted.size(); ++i) {
        places[sorted[i].index] =
            sorted[i].at == sorted[i - 1].at ? places[sorted[i - 1].index] : i;
    }
    return places;
}

void mark_open_edges(const Scene& scene, IndexRange range, std::vector<std::uint8_t>& marks) {
    const auto faces = std::span(scene.faces.data() + range.first, range.count);
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
    for (const Face& face : faces) {
        first = std::min({first, face.corners.x, face.corners.y, face.corners.z});
        last = std::max({last, face.corners.x, face.corners.y, face.corners.z});
    }
    const std::vector<std::uint32_t> places = weld({&scene.positions[first], last - first + 1});
    const auto for_each_edge = [&](const Face& face, const auto& visit) {
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t a = places[face.corners[i] - first];
            const std::uint32_t b = places[face.corners[(i + 1) % 3] - first];
            if (a != b) visit(i, std::min(a, b), std::max(a, b));
        }
    };

    // The edges' higher ends, listed by their lower ends.
    std::vector<std::uint32_t> starts(places.size() + 1);
    for (const Face& face : faces) for_each_edge(face, [&](int, auto low, auto) { ++starts[low]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> ends(starts.back());
    for (const Face& face : faces)
        for_each_edge(face, [&](int, auto low, auto high) { ends[--starts[low]] = high; });
    const auto ends_from = [&](std::size_t low) {
        return std::span(ends).subspan(starts[low], starts[low + 1] - starts[low]);
    };
    tbb::parallel_for(std::size_t{0}, places.size(),
                      [&](std::size_t low) { std::ranges::sort(ends_from(low)); });

    tbb::parallel_for(std::size_t{0}, faces.size(), [&](std::size_t i) {
        for_each_edge(faces[i], [&](int edge, auto low, auto high) {
            const auto list = ends_from(low);
            const auto [from, to] = std::equal_range(list.begin(), list.end(), high);
            if (to - from == 1) marks[range.first + i] |= 1U << edge;
        });
    });
}

}  // namespace

std::vector<std::uint8_t> find_open_edges(const Scene& scene) {
    std::vector<std::uint8_t> marks((scene.faces.size() / 4 + 1) * 4);
    // Parts may share a surface, as an OBJ file's groups do.
    if (!scene.baked.empty()) mark_open_edges(scene, {0, scene.baked.back().faces.end()}, marks);
    tbb::parallel_for(std::size_t{0}, scene.geometries.size(), [&](std::size_t i) {
        mark_open_edges(scene, scene.geometries[i].faces, marks);
    });
    return marks;
}

}  // namespace twinray
