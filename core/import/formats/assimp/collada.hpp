#pragma once

#include <string>
#include <string_view>

namespace twinray::importer {

/// The same DAE file in a form that Assimp reads rightly. What is not XML comes back as it is.
std::string repair_dae(std::string_view file);

}  // namespace twinray::importer
