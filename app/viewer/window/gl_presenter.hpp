#pragma once

#include <functional>
#include <memory>

#include "app/viewer/presenter.hpp"
#include "gpu/interop.hpp"

struct SDL_Window;

namespace twinray::viewer {

/// `gpu::share_buffer`, or what stands in for it.
using BufferSharer = std::function<std::unique_ptr<gpu::SharedBuffer>(unsigned gl_buffer)>;

/// Call before making the window that `make_gl_presenter` is to use.
void request_gl_attributes();

/// Draws frames as OpenGL textures, so that one window serves both engines. The window must outlive
/// it. Throws where there is no OpenGL 3.3.
std::unique_ptr<Presenter> make_gl_presenter(SDL_Window* window, BufferSharer share);

}  // namespace twinray::viewer
