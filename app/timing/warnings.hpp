#pragma once

#include <string>
#include <vector>

#include "app/timing/summary.hpp"

namespace twinray {

/// Why the summary's times should not be trusted, each as a phrase; none if nothing is amiss.
std::vector<std::string> warnings_about(const Summary& summary, const Facts& machine);

}  // namespace twinray
