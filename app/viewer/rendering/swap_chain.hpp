#pragma once

#include <memory>
#include <utility>

#include "app/engines/table.hpp"
#include "app/viewer/rendering/presenter.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// Where an engine's next frame has to end up.
struct Destination {
    ImageView pixels;
    /// Whether the engine cannot reach `pixels`: a GPU without interop.
    bool needs_copy = false;

    /// What to give `Engine::draw`.
    [[nodiscard]] ImageView target() const { return needs_copy ? ImageView{} : pixels; }
    /// Call after `Engine::draw`.
    void complete(const Engine& engine) const {
        if (needs_copy) engine.read(pixels);
    }
};

/// Two frames that take turns: an engine draws into the back one while the front one is shown.
class SwapChain {
public:
    SwapChain(Presenter& presenter, const EngineType& type) : presenter_(presenter), type_(type) {}

    /// No engine may still be drawing to the last destination.
    Destination open_back(Size size) {
        if (!back_ || back_->size() != size) {
            back_.reset();
            back_ = presenter_.make_framebuffer(size, type_.share_buffer);
        }
        return {back_->open(), !type_.on_host() && !back_->is_shared()};
    }

    /// Brings the back frame to the front. `close_front` must follow before it is shown; the two
    /// are apart so that the next trace can start in between.
    void flip() { std::swap(front_, back_); }
    void close_front() { front_->close(); }

    /// Null before the first flip.
    [[nodiscard]] const Framebuffer* front() const { return front_.get(); }

private:
    Presenter& presenter_;
    const EngineType& type_;
    std::unique_ptr<Framebuffer> front_;
    std::unique_ptr<Framebuffer> back_;
};

}  // namespace twinray::viewer
