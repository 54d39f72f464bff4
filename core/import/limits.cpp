#include "core/import/limits.hpp"

#include <algorithm>

#include "core/import/error.hpp"
#include "core/scene/graph.hpp"

namespace twinray::importer {

void MemoryBudget::check(std::size_t triangles, std::size_t vertices, std::size_t texels) const {
    if (triangles > max_triangles) {
        fail("it has at least {} triangles, and the limit is {}", triangles, max_triangles);
    }
    if (vertices > 3 * max_triangles) {
        fail("it has at least {} vertices, and the limit is {}", vertices, 3 * max_triangles);
    }
    check_bytes(std::max(triangles * peak_bytes_per_triangle, vertices * peak_bytes_per_vertex) +
                texels * peak_bytes_per_texel);
}

void MemoryBudget::check_instances(std::size_t count) const {
    if (count > max_instances) {
        fail("it has at least {} parts or copies, and the limit is {}", count, max_instances);
    }
    check_bytes(count * peak_bytes_per_instance);
}

void MemoryBudget::check_bytes(std::size_t needed) const {
    if (needed > bytes) {
        constexpr std::size_t megabyte = 1'000'000;
        fail("it needs at least {} MB of memory, and {} MB is available", needed / megabyte + 1,
             bytes / megabyte);
    }
}

}  // namespace twinray::importer
