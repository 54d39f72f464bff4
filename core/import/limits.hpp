#pragma once

#include <sys/resource.h>

#include <cstddef>
#include <filesystem>

namespace twinray::importer {

/// What a triangle costs at the peak of loading a scene and building its tree.
inline constexpr std::size_t peak_bytes_per_triangle = 330;
/// What a vertex costs while it is read, whether or not a triangle uses it.
inline constexpr std::size_t peak_bytes_per_vertex = 84;
/// What a texel costs while its decoded image and its mip levels both exist.
inline constexpr std::size_t peak_bytes_per_texel = 10;

/// Refuses a model that cannot fit, before time is spent on it. Readers call it as soon as they
/// know a count, or a lower bound of one.
struct MemoryBudget {
    std::size_t bytes = ~std::size_t{0};

    void check(std::size_t triangles, std::size_t vertices, std::size_t texels = 0) const;
    void check_bytes(std::size_t needed) const;
};

/// The least of what the machine has free, what the process's control groups (version 1 or 2) still
/// allow, and what its resource limits leave. `root` is where /proc and /sys are.
std::size_t available_memory(const std::filesystem::path& root = "/");

/// Tightens one of this process's resource limits while it exists.
class ScopedLimit {
public:
    /// Allocations fail once the process holds `bytes` more than it does now.
    static ScopedLimit memory(std::size_t bytes);
    /// SIGXCPU ends the process after `seconds` more of work. Unlike a deadline, this is fair to a
    /// busy or suspended machine.
    static ScopedLimit processor_time(std::size_t seconds);

    ScopedLimit(const ScopedLimit&) = delete;
    ScopedLimit& operator=(const ScopedLimit&) = delete;
    ~ScopedLimit();

private:
    ScopedLimit(int resource, std::size_t used, std::size_t more);

    int resource_;
    rlimit before_{};
};

}  // namespace twinray::importer
