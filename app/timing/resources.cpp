#include "app/timing/resources.hpp"

#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <string>
#include <string_view>

namespace twinray {
namespace {

std::size_t status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) return 1024 * std::stoull(line.substr(field.size()));
    }
    return 0;
}

}  // namespace

double process_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

std::size_t program_bytes() {
    static const std::size_t bytes = status_bytes("VmRSS:");
    return bytes;
}

MemoryMeter::MemoryMeter() {
    // Freed memory that the allocator kept would be used again without showing as growth.
    malloc_trim(0);
    constexpr char reset_high_water_mark = '5';
    std::ofstream("/proc/self/clear_refs") << reset_high_water_mark;
    start_ = status_bytes("VmRSS:");
    start_mark_ = status_bytes("VmHWM:");
}

std::size_t MemoryMeter::peak_growth() const {
    const std::size_t mark = status_bytes("VmHWM:");
    return std::max({mark > start_mark_ ? mark : 0, status_bytes("VmRSS:"), start_}) - start_;
}

}  // namespace twinray
