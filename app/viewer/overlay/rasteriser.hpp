#pragma once

#include <imgui.h>

#include <cstdint>

#include "app/viewer/rendering/presenter.hpp"

namespace twinray::viewer {

/// The font atlas: one byte of coverage for each texel.
struct Coverage {
    const std::uint8_t* texels = nullptr;
    Size size;
};

/// Draws one ImGui window into a layer just large enough for what lies inside `display`.
///
/// Layers look the same under both presenters and cost one blit a frame until they change. SDL's
/// software renderer is no use here: it rounds vertices, which ruins text and smooth edges.
Layer rasterise(const ImDrawList& list, const Coverage& atlas, Size display);

}  // namespace twinray::viewer
