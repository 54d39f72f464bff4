#pragma once

#include "app/timing/experiment.hpp"
#include "app/timing/results.hpp"

namespace twinray {

/// The program's version, such as "1.2.0".
std::string_view program_version();

/// The Git commit that the program was built from, with "-dirty" after it if files had been
/// changed, or "unknown". The build defines it.
const char* source_commit();

/// Results with no runs yet: the date, machine, versions and settings, and the command that repeats
/// the plan. A device is only asked about itself if the plan uses it.
Results describe_experiment(const Plan& plan, bool in_window);

}  // namespace twinray
