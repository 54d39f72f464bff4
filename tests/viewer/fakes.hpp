#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "app/viewer/rendering/presenter.hpp"
#include "app/viewer/settings.hpp"

namespace twinray::viewer {

/// Calls `condition` until it holds, or for far longer than even a loaded machine needs.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// The places of the fake engines in their table.
enum FakeKind { cpu, cuda };

/// What a fake engine paints: a colour that tells its kind and the mode, with a black first row.
Pixel fake_colour(FakeKind kind, Mode mode);

/// The switches and the log of every fake engine of one kind.
struct FakeDevice {
    /// While set, frames never finish unless they are cancelled.
    std::atomic<bool> stalled = false;
    std::atomic<bool> fails_to_draw = false;
    std::atomic<bool> fails_for_good = false;
    std::atomic<bool> fails_to_build = false;
    std::atomic<int> builds = 0;
    /// Of the engine that was built last.
    std::atomic<bool> has_animated_scene = false;
    std::atomic<int> reads = 0;

    void log(const FrameRequest& request);
    /// Every frame that has been started.
    [[nodiscard]] std::vector<FrameRequest> requests() const;

private:
    mutable std::mutex mutex_;
    std::vector<FrameRequest> requests_;
};

/// A machine with fake engines and one-triangle models. A model whose name holds "broken" fails to
/// load, one with "endless" loads until it is cancelled, one with "untextured" warns, and one with
/// "flat" lies in the plane x = 0. One with "animated" has the parts "body" and "arm", and the
/// clips "wave" (2 s) and "nod" (0.5 s). One with "room" has a camera at its centre.
struct FakeMachine {
    bool has_cuda = true;
    FakeDevice cpu;
    FakeDevice cuda;

    /// The settings, with this machine's engines and models.
    [[nodiscard]] Settings settings_for(Settings settings);

    std::array<EngineType, 2> types;
};

/// Frames in host memory and no window. It fails the test if a frame is shown while it is open.
class FakePresenter final : public Presenter {
public:
    Size window{64, 48};
    bool has_interop = true;
    bool vsync = false;

    [[nodiscard]] Size size() const override { return window; }
    std::unique_ptr<Framebuffer> make_framebuffer(Size size, const BufferSharer& share) override;
    void present(const Composition& composition) override { capture(composition); }
    /// Fills each pane with its frame's last pixel.
    Image capture(const Composition& composition) override;
    void set_vsync(bool on) override { vsync = on; }
};

}  // namespace twinray::viewer
