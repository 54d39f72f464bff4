#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include <array>
#include "core/frame/image.hpp"
#include "core/frame/request.hpp"
#include "core/inspection/inspector.hpp"

namespace twinray {

/// A failure of an engine's device, a lack of its memory included. The engine is finished.
struct DeviceError : std::runtime_error {
    explicit DeviceError(const std::string& message, bool lasts = false)
        : std::runtime_error(message), permanent(lasts) {}

    /// Whether the device cannot be used again until the program restarts.
    bool permanent;
};

struct DeviceStatus {
    /// Why the device cannot be used here, as a short phrase for users; empty if it can.
    std::string problem;
    std::string name = {};
    std::string driver_version = {};
    std::string runtime_version = {};

    [[nodiscard]] bool usable() const { return problem.empty(); }
};

/// An OpenGL pixel buffer object that a device writes to. Use it on the thread of the buffer's
/// context, and destroy it before the buffer is resized or deleted. Failures throw `DeviceError`.
class SharedBuffer {
public:
    virtual ~SharedBuffer() = default;

    /// Hands the buffer to the device. Any thread may draw to the pointer, until `unmap`.
    virtual Pixel* map() = 0;
    virtual void unmap() = 0;
};

struct EngineInfo {
    /// The processor or graphics card, for people to read.
    std::string device;
    /// What the engine holds now, beyond the scene that it was given.
    std::size_t host_bytes = 0;
    std::size_t device_bytes = 0;
    /// Whether it traces a tree that was quick to build, in place of its finished one.
    bool has_quick_tree = false;
};

struct FrameStats {
    /// Every ray traced for the frame, counted.
    std::uint64_t rays = 0;
    /// CUDA kernel launches that traced, and how long the longest took; 0 on the CPU.
    int launches = 0;
    double longest_launch_ms = 0;
};

struct PickHit {
    /// In model space.
    double distance = 0;
    /// Indices into the scene's faces and parts.
    std::uint32_t triangle = 0;
    std::uint32_t part = 0;
    // These are in model space too.
    glm::dvec3 position{0};
    /// Of length 1, on the side that the ray arrives from.
    glm::dvec3 normal{0};
    /// The triangle's. Where a section's cap is hit, it is one that the plane cuts.
    std::array<glm::dvec3, 3> corners{};
};

/// Traces one scene, whose tree it builds when it is made. Any thread may call it, one at a time
/// for `finish_tree`, `draw`, `inspect` and the reads; `describe` and `cast` may overlap with
/// those.
class Engine {
public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual EngineInfo describe() const = 0;

    /// An engine may start with a quick tree, and change to its finished one between two later
    /// frames; the pictures are the same. This returns once it has, or has found that memory is too
    /// short. Throws `Cancelled` soon after `stop`.
    virtual void finish_tree(const std::stop_token& /*stop*/) {}

    /// Returns once the finished pixels are in `target`, which is in the engine's own kind of
    /// memory (host for cpu, device for cuda). With an empty target they stay in the engine, for
    /// `read`; a refined picture is then not denoised until it is read. Throws `Cancelled` soon
    /// after `stop`; a refined picture must then start again.
    virtual FrameStats draw(const FrameRequest& request, ImageView target,
                            const std::stop_token& stop) = 0;

    /// Copies the last frame that was drawn with an empty target into host memory.
    virtual void read(ImageView host) const = 0;

    /// Copies the last refined or realistic frame as linear, premultiplied RGBA, before exposure
    /// and tone mapping, top row first. It is denoised if its request asked for that. Throws
    /// `std::logic_error` if the last frame was of another kind, or of another size than `host`.
    virtual void read_linear(std::span<glm::vec4> host) const = 0;

    /// The nearest triangle along each ray, in the pose, section and look of the last frame that
    /// was drawn.
    [[nodiscard]] virtual std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const = 0;

    /// Prepares a frame as `draw` does, to be looked into. Use it on this thread, and before the
    /// next `draw`; the last frame can no longer be read. Null if the engine offers no such view.
    virtual std::unique_ptr<Inspector> inspect(const FrameRequest& /*request*/,
                                               const std::stop_token& /*stop*/) {
        return nullptr;
    }
};

/// Draws one frame and brings it to host memory.
inline Image draw_image(Engine& engine, const FrameRequest& request,
                        const std::stop_token& stop = {}) {
    engine.draw(request, {}, stop);
    Image image(request.size);
    engine.read(image.target());
    return image;
}

}  // namespace twinray
