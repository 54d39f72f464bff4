#pragma once

#include <string>
#include <vector>

#include "app/report/entries.hpp"

namespace twinray {

/// The figures that compare engines and modes on one model.
std::string subject_plots(const Subject& subject);

/// The figures that compare models, or nothing if there is only one.
std::string scaling_plots(std::vector<Subject> subjects);

}  // namespace twinray
