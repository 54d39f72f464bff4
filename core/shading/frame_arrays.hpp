#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/shading/frame_params.hpp"

namespace twinray {

/// What frames read besides the scene: the studio's sky, lights and BSDF tables, open edges and the
/// selection. Each is made when it is first needed, and given to the engine again only when it
/// changes.
class FrameArrays {
public:
    enum Slot { sky, albedo, emitters, punctual, open_edges, selection, slot_count };

    /// Returns where the engine has the bytes, which stay as they are until it is given that slot
    /// again.
    using Place = std::function<const void*(Slot, std::span<const std::byte>)>;

    /// By default the arrays are read where they are.
    explicit FrameArrays(Place place = [](Slot, auto bytes) { return bytes.data(); })
        : place_(std::move(place)) {}

    /// Sets the arrays that a frame needs. The scene must always be the same one.
    void supply(const FrameRequest& request, const Scene& scene, const Pose& pose,
                FrameParams& frame);

private:
    void supply_studio(const FrameRequest& request, const Scene& scene, const Pose& pose,
                       Studio& studio);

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
    std::optional<Section> lit_section_;
    LocalLightsView lights_view_{};

    std::vector<std::uint8_t> open_edges_;
    const std::uint32_t* open_edge_words_ = nullptr;
    std::shared_ptr<const PartSet> selected_;
    PoseRequest selected_pose_;
    std::vector<std::uint32_t> selection_bits_;
    SelectionView selection_{};
};

}  // namespace twinray
