#pragma once

#include <functional>
#include <optional>

#include "core/film/passes.hpp"
#include "core/shading/frame_params.hpp"

namespace twinray {

/// Runs `Overpaint` for an engine. A frame with no selection and no plain background costs nothing.
class Overpainter {
public:
    /// Draws a frame that has no film.
    using Draw = std::function<void(const FrameParams&, ImageView)>;

    explicit Overpainter(FilmDevice& device) : device_(device) {}

    /// Before a frame is traced.
    void prepare(FrameParams frame, const Draw& draw) {
        pass_ = {frame.size, frame.background, {}, {}};
        if (frame.selection.bits == nullptr) return;
        void* memory = device_.reserve(FilmDevice::selection, frame.size.area() * sizeof(Pixel));
        pass_.selection = {static_cast<Pixel*>(memory), frame.size.width};
        frame.shader = ShaderKind::selection;
        frame.mode = Mode::plain;
        frame.samples = {0, 1};
        draw(frame, pass_.selection);
    }

    /// Once its pixels are otherwise finished. Returns whether the device was given work.
    bool paint(ImageView target) {
        if (pass_.background == 0 && pass_.selection.pixels == nullptr) return false;
        pass_.pixels = target;
        device_.run({pass_}, pass_.size);
        return true;
    }

private:
    FilmDevice& device_;
    Overpaint pass_{};
};

}  // namespace twinray
