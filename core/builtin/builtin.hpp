#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/scene/mesh.hpp"

namespace twinray {

/// Each level of the fractal building has about three times the triangles of the one before.
inline constexpr int min_fractal_level = 0;
inline constexpr int max_fractal_level = 10;
/// What plain `fractal` means.
inline constexpr int default_fractal_level = 6;

/// The level that `fractal` or `fractal:LEVEL` names, or nothing for any other name. Throws for a
/// level that does not exist.
std::optional<int> fractal_level(std::string_view name);

/// `fractal:LEVEL`.
std::string fractal_name(int level);

/// The mesh of `chess`, `fractal` or `fractal:LEVEL`, or nothing for any other name. Throws at once
/// for a level that does not exist, and `Cancelled` soon after `stop`.
std::optional<Mesh> make_builtin(std::string_view name, const std::stop_token& stop = {});

}  // namespace twinray
