#include "core/import/geometry/geometry.hpp"

#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer {
namespace {

/// Joins one array of all the parts, and frees theirs. Every vertex gets as many items as any has.
template <class Owner, class Item>
std::vector<Item> join_vertex_array(std::vector<Geometry>& parts, std::vector<Item> Owner::*member,
                                    std::size_t vertices) {
    std::size_t width = 0;
    for (const Geometry& part : parts) width = std::max(width, width_of(part, part.*member));
    std::vector<Item> whole;
    whole.reserve(vertices * width);
    for (Geometry& part : parts) {
        const std::size_t count = part.positions.size();
        const std::size_t own_width = width_of(part, part.*member);
        const std::vector<Item> own = std::move(part.*member);
        if (own_width == width) {
            whole.insert(whole.end(), own.begin(), own.end());
            continue;
        }
        const std::size_t first = whole.size();
        whole.resize(first + count * width);
        for (std::size_t i = 0; i < count; ++i) {
            std::copy_n(own.data() + i * own_width, own_width, &whole[first + i * width]);
        }
    }
    return whole;
}

}  // namespace

Geometry join(std::vector<Geometry> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    std::size_t triangles = 0;
    for (const Geometry& part : parts) triangles += part.triangles.size();

    Geometry whole;
    whole.triangles.reserve(triangles);
    std::size_t vertices = 0;
    for (Geometry& part : parts) {
        std::vector<Triangle> own = std::move(part.triangles);
        for (Triangle& triangle : own) triangle.corners += vertices;
        whole.triangles.insert(whole.triangles.end(), own.begin(), own.end());
        vertices += part.positions.size();
    }
    for_each_vertex_array(
        [&](auto member) { whole.*member = join_vertex_array(parts, member, vertices); });
    whole.positions = join_vertex_array(parts, &Geometry::positions, vertices);
    return whole;
}

}  // namespace twinray::importer
