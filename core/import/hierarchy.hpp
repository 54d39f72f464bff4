#pragma once

#include <string>
#include <vector>

#include "core/scene/graph.hpp"

namespace twinray::importer {

/// Makes what a reader delivers keep the promises of `Hierarchy`. Channels, bind matrices and
/// cameras with impossible numbers are left out with a warning. Every name becomes one line of
/// UTF-8, and each clip and camera gets one of its own.
void repair(Hierarchy& hierarchy, std::vector<std::string>& warnings);

}  // namespace twinray::importer
