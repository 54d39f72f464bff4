#pragma once

#include <memory>

#include "app/viewer/presenter.hpp"

struct SDL_Window;

namespace twinray::viewer {

/// Blits SDL surfaces to the window's own surface, with no OpenGL. The window must outlive it.
std::unique_ptr<Presenter> make_surface_presenter(SDL_Window* window);

}  // namespace twinray::viewer
