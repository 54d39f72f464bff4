#include "core/import/limits.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <optional>
#include <string>

#include "core/control_groups.hpp"
#include "core/import/error.hpp"
#include "core/scene/mesh.hpp"

namespace twinray::importer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = ~std::size_t{0};
constexpr std::size_t kibibyte = 1024;

/// The number after `key` in a file of words, or the first number if there is no key.
std::optional<std::size_t> read_number(const fs::path& file, const std::string& key = "") {
    std::ifstream words(file);
    for (std::string word; word != key && words >> word;) continue;
    std::size_t number = 0;
    return words >> number ? std::optional(number) : std::nullopt;
}

std::size_t left_of(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

/// Cached files count as used, but give way to a program's own memory.
std::size_t left_in_group(const fs::path& group) {
    const auto left = [&](const char* limit_file, const char* usage_file, const std::string& all) {
        const auto limit = read_number(group / limit_file);
        if (!limit) return unlimited;
        const auto cache = read_number(group / "memory.stat", all + "inactive_file").value_or(0) +
                           read_number(group / "memory.stat", all + "active_file").value_or(0);
        return left_of(*limit, left_of(read_number(group / usage_file).value_or(0), cache));
    };
    return std::min(left("memory.max", "memory.current", ""),
                    left("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"));
}

std::size_t left_in_groups(const fs::path& root) {
    std::size_t least = unlimited;
    for (const auto& group : control_groups(root / "proc/self/cgroup", root / "sys/fs/cgroup")) {
        least = std::min(least, left_in_group(group));
    }
    return least;
}

std::size_t own_usage(const fs::path& root, const std::string& key) {
    return read_number(root / "proc/self/status", key).value_or(0) * kibibyte;
}

std::size_t left_under(int resource, std::size_t used) {
    rlimit limit{};
    getrlimit(resource, &limit);
    return left_of(limit.rlim_cur, used);
}

}  // namespace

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

void MemoryBudget::check_bytes(std::size_t needed) const {
    if (needed > bytes) {
        constexpr std::size_t megabyte = 1'000'000;
        fail("it needs at least {} MB of memory, and {} MB is available", needed / megabyte + 1,
             bytes / megabyte);
    }
}

std::size_t available_memory(const fs::path& root) {
    const auto free = read_number(root / "proc/meminfo", "MemAvailable:");
    return std::min({free ? *free * kibibyte : unlimited, left_in_groups(root),
                     left_under(RLIMIT_AS, own_usage(root, "VmSize:")),
                     left_under(RLIMIT_DATA, own_usage(root, "VmData:"))});
}

ScopedLimit ScopedLimit::memory(std::size_t bytes) {
    return {RLIMIT_DATA, own_usage("/", "VmData:"), bytes};
}

ScopedLimit ScopedLimit::processor_time(std::size_t seconds) {
    return {RLIMIT_CPU, static_cast<std::size_t>(std::clock() / CLOCKS_PER_SEC) + 1, seconds};
}

ScopedLimit::ScopedLimit(int resource, std::size_t used, std::size_t more) : resource_(resource) {
    getrlimit(resource, &before_);
    const rlimit tighter{used + std::min(more, left_of(before_.rlim_cur, used)), before_.rlim_max};
    setrlimit(resource, &tighter);
}

ScopedLimit::~ScopedLimit() {
    setrlimit(resource_, &before_);
}

}  // namespace twinray::importer
