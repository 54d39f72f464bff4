#pragma once

#include <stop_token>

#include "core/scene/graph.hpp"

namespace twinray::builtin {

/// A Staunton set on an inlaid board, in wood, metal and glass, in the middle of a game.
SceneGraph chess_set();

/// The set in the opening position, with a clip in which it plays the Opera Game.
SceneGraph chess_game();

/// A sitting room in the sun, with a camera inside it and a material of every kind.
SceneGraph furnished_room();

/// A palace whose every tower is ringed by smaller towers, `level` times over.
SceneGraph fractal_building(int level, const std::stop_token& stop);

}  // namespace twinray::builtin
