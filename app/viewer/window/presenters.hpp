#pragma once

#include <memory>

#include "app/viewer/rendering/presenter.hpp"

struct SDL_Window;

namespace twinray::viewer {

/// Blits SDL surfaces to the window's own surface, with no OpenGL. The window must outlive it.
std::unique_ptr<Presenter> make_surface_presenter(SDL_Window* window);

/// Call before making the window that `make_gl_presenter` is to use.
void request_gl_attributes();

/// Draws frames as OpenGL textures, so that one window serves both engines. The window must outlive
/// it. Throws where there is no OpenGL 3.3.
std::unique_ptr<Presenter> make_gl_presenter(SDL_Window* window);

}  // namespace twinray::viewer
