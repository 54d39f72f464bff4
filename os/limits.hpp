#pragma once

#include <sys/resource.h>

#include <filesystem>
#include <optional>

// What the process may use. `root` is where /proc and /sys are.
namespace twinray::os {

/// The tightest CPU quota on the process's control groups (version 1 or 2), in whole cores and at
/// least 1. oneTBB honours affinity but not this.
std::optional<int> quota_cores(const std::filesystem::path& root = "/");

/// The least of what the machine has free, what the process's control groups still allow, and what
/// its resource limits leave.
std::size_t available_memory(const std::filesystem::path& root = "/");

/// A figure of /proc/self/status, such as "VmRSS:", in bytes.
std::size_t status_bytes(const std::string& key, const std::filesystem::path& root = "/");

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

}  // namespace twinray::os
