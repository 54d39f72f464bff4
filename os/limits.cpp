#include "os/limits.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <vector>

namespace twinray::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = ~std::size_t{0};
constexpr std::size_t kibibyte = 1024;

/// The folders of the process's control groups and of all their parents, whose limits bind it too.
/// Some may not exist: a container sees its own group as the topmost one.
std::vector<fs::path> control_groups(const fs::path& root) {
    std::vector<fs::path> groups;
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                            std::getline(lines, controllers, ':') &&
                                            std::getline(lines, path);) {
        groups.push_back(root / "sys/fs/cgroup" / controllers);
        for (const auto& part : fs::path(path).relative_path()) {
            groups.push_back(groups.back() / part);
        }
    }
    return groups;
}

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

std::size_t left_under(int resource, std::size_t used) {
    rlimit limit{};
    getrlimit(resource, &limit);
    return left_of(limit.rlim_cur, used);
}

}  // namespace

std::optional<int> quota_cores(const fs::path& root) {
    std::optional<int> tightest;
    for (const fs::path& group : control_groups(root)) {
        long quota = 0;  // "max" and -1, which mean none, leave it below 1.
        long period = 0;
        std::ifstream(group / "cpu.max") >> quota >> period;
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
        if (quota <= 0 || period <= 0) continue;
        const int cores = static_cast<int>(std::max(1L, quota / period));
        tightest = std::min(cores, tightest.value_or(cores));
    }
    return tightest;
}

std::size_t available_memory(const fs::path& root) {
    const auto free = read_number(root / "proc/meminfo", "MemAvailable:");
    std::size_t least = std::min({free ? *free * kibibyte : unlimited,
                                  left_under(RLIMIT_AS, status_bytes("VmSize:", root)),
                                  left_under(RLIMIT_DATA, status_bytes("VmData:", root))});
    for (const auto& group : control_groups(root)) least = std::min(least, left_in_group(group));
    return least;
}

std::size_t status_bytes(const std::string& key, const fs::path& root) {
    return read_number(root / "proc/self/status", key).value_or(0) * kibibyte;
}

ScopedLimit ScopedLimit::memory(std::size_t bytes) {
    return {RLIMIT_DATA, status_bytes("VmData:"), bytes};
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

}  // namespace twinray::os
