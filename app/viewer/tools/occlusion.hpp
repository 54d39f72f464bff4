#pragma once

#include <span>
#include <vector>

#include "app/viewer/rendering/pane_view.hpp"
#include "app/viewer/tools/tool.hpp"

namespace twinray::viewer {

struct VisibleLines {
    std::vector<Annotations::Line> seen;
    std::vector<Annotations::Line> hidden;
};

/// Cuts lines where the model comes between them and a pane's eye, to within a few pixels. What is
/// out of view is left out.
VisibleLines sort_by_visibility(Viewer& viewer, const PaneView& pane,
                                std::span<const Annotations::Line> lines);

}  // namespace twinray::viewer
