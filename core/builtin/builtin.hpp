#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/scene/graph.hpp"

namespace twinray {

inline constexpr std::string_view chess_name = "chess";
/// The same set in the opening position, with a clip in which it plays a game.
inline constexpr std::string_view chess_game_name = "chess:game";
/// A furnished room, to be seen first through its camera.
inline constexpr std::string_view room_name = "room";

/// Each level of the fractal building has about three times the triangles of the one before, up
/// to more than a billion.
inline constexpr int min_fractal_level = 0;
inline constexpr int max_fractal_level = 13;
/// What plain `fractal` means.
inline constexpr int default_fractal_level = 6;

/// The level that `fractal` or `fractal:LEVEL` names, or nothing for any other name. Throws for a
/// level that does not exist.
std::optional<int> fractal_level(std::string_view name);

/// `fractal:LEVEL`.
std::string fractal_name(int level);

/// Whether a name means a built-in scene, and not a file. Throws as `fractal_level` does.
bool is_builtin(std::string_view name);

/// The scene of a built-in name, or nothing for any other. Throws at once for a level that does not
/// exist, and `Cancelled` soon after `stop`.
std::optional<SceneGraph> make_builtin(std::string_view name, const std::stop_token& stop = {});

}  // namespace twinray
