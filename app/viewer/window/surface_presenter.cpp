#include "app/viewer/window/presenters.hpp"

#include <thread>

#include "app/support/clock.hpp"
#include "app/viewer/window/sdl.hpp"

namespace twinray::viewer {
namespace {

class SurfaceFramebuffer final : public Framebuffer {
public:
    explicit SurfaceFramebuffer(Size size) : surface_(make_surface(size)) {}

    [[nodiscard]] Size size() const override { return {surface_->w, surface_->h}; }
    [[nodiscard]] bool is_shared() const override { return false; }
    ImageView open() override { return pixels_of(*surface_); }
    void close() override {}

    [[nodiscard]] SDL_Surface* surface() const { return surface_.get(); }

private:
    SdlSurface surface_;
};

/// A surface over an image's pixels. It changes them only if something is blitted to it.
SdlSurface surface_over(const Image& image) {
    SdlSurface surface(SDL_CreateRGBSurfaceWithFormatFrom(
        const_cast<Pixel*>(image.pixels.data()), image.size.width, image.size.height, 32,
        image.size.width * static_cast<int>(sizeof(Pixel)), SDL_PIXELFORMAT_ARGB8888));
    if (!surface) throw SdlError("cannot draw to the window");
    return surface;
}

void blit(const Pane& pane, SDL_Surface* to) {
    SDL_Surface* from = static_cast<const SurfaceFramebuffer*>(pane.frame)->surface();
    SDL_Rect area{pane.position.x, pane.position.y, pane.size.width, pane.size.height};
    if (const auto& part = pane.part) {
        const SDL_Rect pixels{part->corner.x, part->corner.y, part->size.width, part->size.height};
        SDL_BlitScaled(from, &pixels, to, &area);
        return;
    }
    // Only this stretch filters. It refuses to clip or to convert between formats.
    if (pane.frame->size() != pane.size && SDL_SoftStretchLinear(from, nullptr, to, &area) == 0) {
        return;
    }
    SDL_BlitScaled(from, nullptr, to, &area);
}

void compose(const Composition& composition, SDL_Surface* to) {
    const bool covered =
        !composition.panes.empty() && composition.panes[0].size == Size{to->w, to->h};
    if (!covered) {
        const glm::uvec4 colour = channels_of(backdrop);
        SDL_FillRect(to, nullptr, SDL_MapRGB(to->format, colour.x, colour.y, colour.z));
    }
    for (const Pane& pane : composition.panes) blit(pane, to);
    for (const auto& layer : composition.layers) {
        SDL_Rect place{layer->position.x, layer->position.y, 0, 0};
        SDL_BlitSurface(surface_over(layer->image).get(), nullptr, to, &place);
    }
}

class SurfacePresenter final : public Presenter {
public:
    explicit SurfacePresenter(SDL_Window* window) : window_(window) {}

    [[nodiscard]] Size size() const override {
        const SDL_Surface* screen = surface();
        return {screen->w, screen->h};
    }

    std::unique_ptr<Framebuffer> make_framebuffer(Size size,
                                                  const BufferSharer& /*share*/) override {
        return std::make_unique<SurfaceFramebuffer>(size);
    }

    void present(const Composition& composition) override {
        compose(composition, surface());
        if (vsync_) wait_for_refresh();
        // This fails only if the window has just been resized, and then a repaint follows.
        SDL_UpdateWindowSurface(window_);
    }

    Image capture(const Composition& composition) override {
        Image image(size());
        compose(composition, surface_over(image).get());
        return image;
    }

    void set_vsync(bool on) override { vsync_ = on; }

private:
    /// Every resize replaces the window's surface.
    [[nodiscard]] SDL_Surface* surface() const {
        SDL_Surface* screen = SDL_GetWindowSurface(window_);
        if (screen == nullptr) throw SdlError("cannot draw to the window");
        return screen;
    }

    /// A window surface cannot wait for the display, so it keeps to the display's rate instead.
    void wait_for_refresh() {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
        const Seconds period(1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
        last_refresh_ = std::max<Time>(last_refresh_ + period, Clock::now());
        std::this_thread::sleep_until(last_refresh_);
    }

    SDL_Window* window_;
    bool vsync_ = false;
    Time last_refresh_;
};

}  // namespace

std::unique_ptr<Presenter> make_surface_presenter(SDL_Window* window) {
    return std::make_unique<SurfacePresenter>(window);
}

}  // namespace twinray::viewer
