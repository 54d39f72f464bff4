#pragma once

#include <memory>
#include <utility>

#include "app/engines.hpp"
#include "app/viewer/presenter.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// Where an engine's next frame has to end up.
struct Destination {
    Target pixels;
    /// Whether the engine cannot reach `pixels`: CUDA without interop.
    bool needs_copy = false;

    /// What to give `Engine::draw`.
    [[nodiscard]] Target target() const { return needs_copy ? Target{} : pixels; }
    /// Call after `Engine::draw`.
    void complete(const Engine& engine) const {
        if (needs_copy) engine.read(pixels);
    }
};

/// Two frames that take turns: an engine draws into the back one while the front one is shown.
class SwapChain {
public:
    SwapChain(Presenter& presenter, EngineKind kind) : presenter_(presenter), kind_(kind) {}

    /// No engine may still be drawing to the last destination.
    Destination open_back(Size size) {
        const bool cuda = kind_ == EngineKind::cuda;
        if (!back_ || back_->size() != size) {
            back_.reset();
            back_ = presenter_.make_frame(size, cuda);
        }
        return {back_->open(), cuda && !back_->is_shared()};
    }

    /// Brings the back frame to the front. `close_front` must follow before it is shown; the two
    /// are apart so that the next trace can start in between.
    void flip() { std::swap(front_, back_); }
    void close_front() { front_->close(); }

    /// Null before the first flip.
    [[nodiscard]] const Frame* front() const { return front_.get(); }

private:
    Presenter& presenter_;
    EngineKind kind_;
    std::unique_ptr<Frame> front_;
    std::unique_ptr<Frame> back_;
};

}  // namespace twinray::viewer
