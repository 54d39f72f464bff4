#include "core/builtin/assembly.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>

#include "core/big_array.hpp"
#include "core/builtin/shapes.hpp"
#include "core/cancel.hpp"

namespace twinray::builtin {
namespace {

glm::mat3 rotation(float angle) {
    return {turned({1, 0}, angle + pi / 2), glm::vec3(0, 1, 0), turned({1, 0}, angle)};
}

/// Where a part's copy begins in the arrays of the whole.
struct Offsets {
    std::size_t vertex = 0;
    std::size_t triangle = 0;
};

Offsets after(Offsets start, const Mesh& part) {
    return {start.vertex + part.positions.size(), start.triangle + part.triangles.size()};
}

void copy(const Mesh& part, const Placement& placement, Mesh& whole, Offsets start) {
    const glm::mat3 turn = rotation(placement.angle);
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
        whole.positions[start.vertex + i] =
            placement.position + turn * part.positions[i] * placement.scale;
        whole.attributes[start.vertex + i] = part.attributes[i];
        whole.attributes[start.vertex + i].normal = turn * part.attributes[i].normal;
    }
    for (std::size_t i = 0; i < part.triangles.size(); ++i) {
        const auto [corners, material] = part.triangles[i];
        whole.triangles[start.triangle + i] = {corners + glm::uvec3(start.vertex), material};
    }
}

/// Gigabytes take seconds to clear, so this stops between slices.
template <class Item>
void grow(std::vector<Item>& items, std::size_t size, const std::stop_token& stop) {
    constexpr std::size_t slice = 1 << 20;
    items.reserve(size);
    os::prefer_huge_pages(items.data(), size * sizeof(Item));
    while (items.size() < size) {
        throw_if_stopped(stop);
        items.resize(std::min(size, items.size() + slice));
    }
}

}  // namespace

Placement operator*(const Placement& outer, const Placement& inner) {
    return {outer.position + rotation(outer.angle) * inner.position * outer.scale,
            outer.angle + inner.angle, outer.scale * inner.scale};
}

void add(Mesh& whole, const Mesh& part, const Placement& placement) {
    const Offsets start = after({}, whole);
    const Offsets end = after(start, part);
    whole.positions.resize(end.vertex);
    whole.attributes.resize(end.vertex);
    whole.triangles.resize(end.triangle);
    copy(part, placement, whole, start);
}

void add_around(Mesh& whole, const Mesh& part, int count, const Placement& first) {
    for (int i = 0; i < count; ++i)
        add(whole, part, Placement{.angle = 2 * pi * i / count} * first);
}

Mesh assemble(std::span<const Instance> instances, const std::stop_token& stop) {
    std::vector<Offsets> starts(1);
    for (const Instance& instance : instances)
        starts.push_back(after(starts.back(), *instance.part));
    Mesh whole;
    tbb::parallel_invoke([&] { grow(whole.positions, starts.back().vertex, stop); },
                         [&] { grow(whole.attributes, starts.back().vertex, stop); },
                         [&] { grow(whole.triangles, starts.back().triangle, stop); });
    tbb::parallel_for(std::size_t{0}, instances.size(), [&](std::size_t i) {
        throw_if_stopped(stop);
        copy(*instances[i].part, instances[i].placement, whole, starts[i]);
    });
    return whole;
}

}  // namespace twinray::builtin
