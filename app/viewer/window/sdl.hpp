#pragma once

#include <SDL.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "app/viewer/input/events.hpp"
#include "core/frame/image.hpp"

namespace twinray::viewer {

/// What failed, followed by SDL's reason.
struct SdlError : std::runtime_error {
    explicit SdlError(std::string_view what)
        : std::runtime_error(std::string(what) + ": " + SDL_GetError()) {}
};

template <auto destroy>
struct Destroyer {
    void operator()(auto* handle) const { destroy(handle); }
};

using SdlWindow = std::unique_ptr<SDL_Window, Destroyer<SDL_DestroyWindow>>;
using SdlSurface = std::unique_ptr<SDL_Surface, Destroyer<SDL_FreeSurface>>;
using SdlGlContext = std::unique_ptr<void, Destroyer<SDL_GL_DeleteContext>>;
using SdlString = std::unique_ptr<char, Destroyer<SDL_free>>;

/// An opaque surface of `Pixel`s.
inline SdlSurface make_surface(Size size) {
    SdlSurface surface(
        SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_RGB888));
    if (!surface) throw SdlError("cannot make a picture for the window");
    return surface;
}

inline ImageView pixels_of(const SDL_Surface& surface) {
    return {static_cast<Pixel*>(surface.pixels), surface.pitch / static_cast<int>(sizeof(Pixel))};
}

/// The viewer's form of an SDL event, if it has a use for it. Frees what the event owns.
std::optional<Event> translate(const SDL_Event& event, float pixels_per_point);

LayoutEvent keyboard_layout();

}  // namespace twinray::viewer
