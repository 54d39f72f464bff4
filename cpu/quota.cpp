#include "cpu/quota.hpp"

#include <algorithm>
#include <fstream>

#include "core/control_groups.hpp"

namespace twinray::cpu {
namespace {

std::optional<int> quota_of(const std::filesystem::path& group) {
    long quota = 0;  // "max" and -1, which mean none, leave it below 1.
    long period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<int>(std::max(1L, quota / period));
}

}  // namespace

std::optional<int> quota_cores(const std::filesystem::path& membership_file,
                               const std::filesystem::path& mount) {
    std::optional<int> tightest;
    for (const auto& group : control_groups(membership_file, mount)) {
        if (const auto cores = quota_of(group)) {
            tightest = std::min(*cores, tightest.value_or(*cores));
        }
    }
    return tightest;
}

}  // namespace twinray::cpu
