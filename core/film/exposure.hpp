#pragma once

#include <functional>
#include <glm/vec4.hpp>
#include <optional>
#include <vector>

#include <array>
#include "core/frame/request.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// Chooses the exposure of studio frames, from a few small pictures of its own.
///
/// The model is metered once, from fixed places around it. An eye that the model encloses meters
/// all directions instead. So the exposure depends on the request alone, follows the eye smoothly,
/// and neither changes nor costs anything while the camera orbits or turns.
class ExposureMeter {
public:
    /// Traces a request at an exposure of 1 and returns its linear light. A panorama shows all
    /// directions from the eye, with the same solid angle in each pixel.
    using Trace = std::function<std::vector<glm::vec4>(const FrameRequest&, bool panorama)>;

    /// The scene must outlive this.
    explicit ExposureMeter(const Scene& scene) : scene_(scene) {}

    /// A linear factor, without the request's own stops.
    float exposure_for(const FrameRequest& request, const Trace& trace);

    /// The directions in which the moving frame and the paths are compared.
    static constexpr int sectors = 6;

    /// What some pictures show of the model.
    struct Reading {
        /// The share of the pictures that it covers.
        float coverage = 0;
        /// The brightest channel of the parts that set the exposure.
        float key = 0;
        /// The sum of the lightness, as the eye judges it, in each sector of the horizon.
        std::array<float, sectors> lightness{};
    };

private:
    /// The readings of one place in one light.
    struct Readings {
        FrameRequest request;
        std::optional<Reading> preview;
        std::optional<Reading> paths;
    };

    const Reading& read(Readings& known, const FrameRequest& request, bool with_paths,
                        const Trace& trace);

    const Scene& scene_;
    Readings outside_;
    Readings inside_;
};

}  // namespace twinray
