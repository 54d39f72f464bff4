#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "app/engines/table.hpp"

namespace twinray::viewer {

/// One picture's memory, which an engine and the window take turns to use. Only the event thread
/// calls it. A shared frame throws `DeviceError` when its device fails.
class Framebuffer {
public:
    virtual ~Framebuffer() = default;

    [[nodiscard]] virtual Size size() const = 0;
    /// Whether `open` gives device memory that is shared with OpenGL, and not host memory.
    [[nodiscard]] virtual bool is_shared() const = 0;
    /// The pixels, which any thread may draw to until `close`. The frame may be open already.
    virtual ImageView open() = 0;
    /// Makes what was drawn ready to present.
    virtual void close() = 0;
};

/// A closed frame, stretched over part of the window.
struct Pane {
    struct Part {
        glm::ivec2 corner;
        Size size;
    };

    const Framebuffer* frame = nullptr;
    glm::ivec2 position{0};
    Size size;
    /// Shows only these of the frame's pixels, with no filtering between them.
    std::optional<Part> part = std::nullopt;
};

/// A piece of the overlay. It never changes, so a presenter may keep a copy by its address.
struct Layer {
    glm::ivec2 position{0};
    Image image;
};

using Layers = std::vector<std::shared_ptr<const Layer>>;

/// Everything in the window, back to front. What no pane covers is `backdrop`.
struct Composition {
    std::vector<Pane> panes;
    Layers layers;
};

inline constexpr Pixel backdrop = 0xFF15171C;

/// Puts frames and the overlay on the screen. Its frames must be destroyed before it is.
class Presenter {
public:
    virtual ~Presenter() = default;

    /// The window's size in pixels.
    [[nodiscard]] virtual Size size() const = 0;
    /// It is shared if `share` is set and works, and otherwise in host memory.
    virtual std::unique_ptr<Framebuffer> make_framebuffer(Size size, const BufferSharer& share) = 0;
    virtual void present(const Composition& composition) = 0;
    /// What `present` would show.
    virtual Image capture(const Composition& composition) = 0;
    /// Costs nothing if it changes nothing.
    virtual void set_vsync(bool on) = 0;
};

}  // namespace twinray::viewer
