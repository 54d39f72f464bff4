#pragma once

#include <stop_token>

#include "core/scene/mesh.hpp"

namespace twinray::builtin {

/// A Staunton set on an inlaid board, in wood, metal and glass.
Mesh chess_set();

/// A palace whose every tower is ringed by smaller towers, `level` times over.
Mesh fractal_building(int level, const std::stop_token& stop);

}  // namespace twinray::builtin
