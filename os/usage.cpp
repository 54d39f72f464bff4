#include "os/usage.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>

#include "os/limits.hpp"

namespace twinray::os {
namespace {

double tick_seconds() {
    return 1.0 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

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

LoadMeter::LoadMeter() : start_(read()) {}

LoadMeter::Reading LoadMeter::read() {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    Reading reading{.own_seconds = process_cpu_seconds()};
    std::ifstream file("/proc/stat");
    for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
        if (line.starts_with("cpu ")) continue;  // The sum of all cores.
        std::istringstream words(line.substr(3));
        int core = 0;
        words >> core;
        if (!CPU_ISSET(core, &allowed)) continue;
        ++reading.cores;
        // The columns are user, nice, system, idle, iowait, irq, softirq and steal.
        for (const bool busy : {true, true, true, false, false, true, true, true}) {
            double ticks = 0;
            words >> ticks;
            (busy ? reading.busy_seconds : reading.idle_seconds) += ticks * tick_seconds();
        }
    }
    return reading;
}

double LoadMeter::other_programs() const {
    const Reading now = read();
    const double busy = now.busy_seconds - start_.busy_seconds;
    const double rounding = 2 * now.cores * tick_seconds();
    const double others = busy - (now.own_seconds - start_.own_seconds) - rounding;
    return others > 0 ? others / (busy + now.idle_seconds - start_.idle_seconds) : 0;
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
