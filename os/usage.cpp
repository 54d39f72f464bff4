#include "os/usage.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "os/limits.hpp"

namespace twinray::os {

std::string system_name() {
    utsname system{};
    uname(&system);
    return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

std::size_t installed_memory() {
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

double process_cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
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

}  // namespace twinray::os
