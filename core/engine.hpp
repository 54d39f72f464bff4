#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/frame/image.hpp"
#include "core/frame/request.hpp"

namespace twinray {

struct EngineInfo {
    /// "cpu" or "cuda".
    std::string name;
    /// The processor or graphics card, for people to read.
    std::string device;
    /// What the engine holds now, beyond the scene that it was given.
    std::size_t host_bytes = 0;
    std::size_t device_bytes = 0;
};

struct FrameStats {
    /// Every ray traced for the frame, counted.
    std::uint64_t rays = 0;
    /// CUDA kernel launches that traced, and how long the longest took; 0 on the CPU.
    int launches = 0;
    double longest_launch_ms = 0;
};

/// A ray in scene units. The direction has length 1.
struct Probe {
    glm::vec3 origin;
    glm::vec3 direction;
};

struct ProbeHit {
    float distance = 0;
    std::uint32_t triangle = 0;
};

/// Traces one scene, whose tree it builds when it is made. Any thread may call it, one at a time
/// for `draw` and `read`; `describe` and `cast` may overlap with those.
class Engine {
public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual EngineInfo describe() const = 0;

    /// Returns once the finished pixels are in `target`, which is in the engine's own kind of
    /// memory (host for cpu, device for cuda). With an empty target they stay in the engine, for
    /// `read`. Throws `Cancelled` soon after `stop`; a refined picture must then start again.
    virtual FrameStats draw(const FrameRequest& request, Target target,
                            const std::stop_token& stop) = 0;

    /// Copies the last frame that was drawn with an empty target into host memory.
    virtual void read(Target host) const = 0;

    /// The nearest triangle along each ray.
    [[nodiscard]] virtual std::vector<std::optional<ProbeHit>> cast(
        std::span<const Probe> rays) const = 0;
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
