#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/shading/frame_params.hpp"

namespace twinray {

/// What the studio reads besides the scene: the sky, the lights and the BSDF's tables. Each is made
/// when it is first needed, and given to the engine again only when it changes.
class StudioArrays {
public:
    enum Slot { sky, albedo, emitters, punctual, slot_count };

    /// Returns where the engine has the bytes, which stay as they are until it is given that slot
    /// again.
    using Place = std::function<const void*(Slot, std::span<const std::byte>)>;

    /// By default the arrays are read where they are.
    explicit StudioArrays(Place place = [](Slot, auto bytes) { return bytes.data(); })
        : place_(std::move(place)) {}

    /// Sets the arrays of a studio frame. The scene must always be the same one.
    void supply(const FrameRequest& request, const Scene& scene, const Pose& pose, Studio& studio);

private:
    template <class T>
    const T* place(Slot slot, const std::vector<T>& array) {
        return static_cast<const T*>(place_(slot, std::as_bytes(std::span(array))));
    }

    Place place_;
    std::shared_ptr<const Environment> environment_;
    const Pixel* sky_texels_ = nullptr;
    std::vector<AlbedoCell> albedo_cells_;
    AlbedoTables albedo_{};
    std::optional<LocalLights> lights_;
    std::optional<PoseRequest> lit_pose_;
    LocalLightsView lights_view_{};
};

}  // namespace twinray
