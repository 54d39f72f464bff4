#pragma once

#include <string>

// What the machine has, and what the process uses of it.
namespace twinray::os {

/// Such as "Linux 6.1.0 x86_64".
std::string system_name();
std::size_t installed_memory();

/// The processor time that all of the process's threads have used.
double process_cpu_seconds();

/// Measures how busy other programs keep the cores that the process may use. Time that a
/// hypervisor gave to other machines counts as theirs.
class LoadMeter {
public:
    LoadMeter();

    /// Their share of those cores since the meter was made, from 0 to 1. It errs low by the
    /// kernel's rounding, so that a moment on a quiet machine gives 0.
    [[nodiscard]] double other_programs() const;

private:
    struct Reading {
        int cores = 0;
        double busy_seconds = 0;
        double idle_seconds = 0;
        double own_seconds = 0;
    };

    static Reading read();

    Reading start_;
};

/// The memory that the process had resident when this was first called, which `main` does before
/// anything is loaded.
std::size_t program_bytes();

/// Measures the memory that a piece of work needs, whatever ran before it. It resets the kernel's
/// high-water mark, so only the newest meter is right.
class MemoryMeter {
public:
    MemoryMeter();

    /// The most that resident memory has risen since the meter was made.
    [[nodiscard]] std::size_t peak_growth() const;

private:
    std::size_t start_ = 0;
    /// The high-water mark at the start, which stays up where it cannot be reset.
    std::size_t start_mark_ = 0;
};

}  // namespace twinray::os
