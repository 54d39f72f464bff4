#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "core/scene/mesh.hpp"

namespace twinray {

/// The mesh of `chess`, `fractal` or `fractal:LEVEL`, or nothing for any other name. Throws at once
/// for a level that does not exist, and `Cancelled` soon after `stop`.
std::optional<Mesh> make_builtin(std::string_view name, const std::stop_token& stop = {});

}  // namespace twinray
