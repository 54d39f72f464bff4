#include "core/import/geometry/weld.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/import/geometry/hash.hpp"
#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// For each of `count` items, the lowest index of an item equal to it. The threads share one
/// lock-free table whose slots keep the lowest index, so the result does not depend on their order.
template <class Hash, class Equal>
std::vector<std::uint32_t> first_equal(std::size_t count, const Hash& hash, const Equal& equal) {
    constexpr std::uint32_t vacant = ~0U;
    const auto bits = std::bit_width(count + count / 2 + 1);
    std::vector<std::uint32_t> table(std::size_t{1} << bits, vacant);

    const auto claim_slot = [&](std::uint32_t item, std::size_t slot) {
        for (;; slot = (slot + 1) & (table.size() - 1)) {
            const std::atomic_ref entry(table[slot]);
            std::uint32_t holder = entry.load(relaxed);
            while (holder == vacant || equal(holder, item)) {
                if (holder < item || entry.compare_exchange_weak(holder, item, relaxed)) {
                    return slot;
                }
            }
        }
    };

    // Hashing a batch ahead of its insertion lets the cache misses overlap.
    constexpr std::size_t batch = 256;
    std::vector<std::uint32_t> result(count);
    for_each_block(count, batch, [&](std::size_t, std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            result[i] = hash(i) >> (64 - bits);
            __builtin_prefetch(&table[result[i]], 1);
        }
        for (std::size_t i = first; i < last; ++i) result[i] = claim_slot(i, result[i]);
    });
    for_each_index(count, [&](std::size_t i) { result[i] = table[result[i]]; });
    return result;
}

std::vector<std::uint32_t> first_equal_in_every_array(const Mesh& mesh) {
    const auto hash = [&](std::size_t i) {
        std::uint64_t bits = hash_bits(mesh.positions[i]);
        for_each_vertex_array([&](auto member) {
            for (const auto& item : items_of(mesh, mesh.*member, i)) bits = hash_bits(item, bits);
        });
        return bits;
    };
    const auto equal = [&](std::size_t a, std::size_t b) {
        bool same = bitwise_equal(mesh.positions[a], mesh.positions[b]);
        for_each_vertex_array([&](auto member) {
            same = same && std::ranges::equal(std::as_bytes(items_of(mesh, mesh.*member, a)),
                                              std::as_bytes(items_of(mesh, mesh.*member, b)));
        });
        return same;
    };
    return first_equal(mesh.positions.size(), hash, equal);
}

/// Large scans have no side data, and are spared the loops over it.
std::vector<std::uint32_t> first_equal_vertex(const Mesh& mesh) {
    if (has_side_data(mesh)) return first_equal_in_every_array(mesh);
    const auto& positions = mesh.positions;
    const auto& attributes = mesh.attributes;
    if (attributes.empty()) return first_at_same_place(positions);
    return first_equal(
        positions.size(),
        [&](std::size_t i) { return hash_bits(attributes[i], hash_bits(positions[i])); },
        [&](std::size_t a, std::size_t b) {
            return bitwise_equal(positions[a], positions[b]) &&
                   bitwise_equal(attributes[a], attributes[b]);
        });
}

}  // namespace

std::vector<std::uint32_t> first_at_same_place(const std::vector<glm::vec3>& positions) {
    return first_equal(
        positions.size(), [&](std::size_t i) { return hash_bits(positions[i]); },
        [&](std::size_t a, std::size_t b) { return bitwise_equal(positions[a], positions[b]); });
}

std::vector<std::uint32_t> first_at_same_place(const std::vector<glm::dvec3>& positions,
                                               std::span<const std::uint32_t> groups) {
    // Adding zero turns -0 into +0.
    const auto key = [&](std::size_t i) { return glm::dvec4(positions[i] + 0.0, groups[i]); };
    return first_equal(
        positions.size(), [&](std::size_t i) { return hash_bits(key(i)); },
        [&](std::size_t a, std::size_t b) { return bitwise_equal(key(a), key(b)); });
}

void weld(Mesh& mesh) {
    std::vector<std::uint32_t> new_index = first_equal_vertex(mesh);
    std::vector<std::uint8_t> used(new_index.size());
    const auto mark = [used = used.data(), first = new_index.data()](std::uint32_t vertex) {
        std::atomic_ref(used[first[vertex]]).store(1, relaxed);
    };
    for_each_index(mesh.triangles.size(), [&, mark](std::size_t i) {
        const glm::uvec3 corners = mesh.triangles[i].corners;
        mark(corners.x);
        mark(corners.y);
        mark(corners.z);
    });
    if (std::find(used.begin(), used.end(), 0) == used.end()) return;

    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (used[i] == 0) {
            new_index[i] = new_index[new_index[i]];
            continue;
        }
        copy_vertex(mesh, i, kept);
        new_index[i] = kept++;
    }
    resize_vertices(mesh, kept);
    for_each_index(mesh.triangles.size(), [&](std::size_t i) {
        glm::uvec3& corners = mesh.triangles[i].corners;
        corners = {new_index[corners.x], new_index[corners.y], new_index[corners.z]};
    });
}

}  // namespace twinray::importer
