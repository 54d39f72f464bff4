#pragma once

#include <SDL.h>

#include <optional>

#include "app/viewer/input/events.hpp"

namespace twinray::viewer {

/// The viewer's form of an SDL event, if it has a use for it. Frees what the event owns.
std::optional<Event> translate(const SDL_Event& event, float pixels_per_point);

}  // namespace twinray::viewer
