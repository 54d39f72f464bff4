// Two modes of one view, on either side of a line that can be dragged.

#include <fmt/core.h>

#include <algorithm>

#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

class WipeTool final : public Tool {
public:
    explicit WipeTool(Viewer& viewer) {
        viewer.viewports.set_racing(false);
        // What was on show stays on the left, unless that leaves nothing to compare it with.
        const Mode shown = viewer.view().mode;
        viewer.viewports.wipe = Wipe{shown == Mode::mlaa ? Mode::plain : shown};
        viewer.mode = {Mode::mlaa};
    }

    void click(Viewer& viewer) override { drag(viewer); }

    bool grab(Viewer& viewer) override {
        const int column = viewer.viewports.wipe->column_in(viewer.view().size);
        return std::abs(viewer.camera.pointer().x - column) < 2 * viewer.camera.pointer_reach();
    }

    void drag(Viewer& viewer) override {
        move_to(viewer, viewer.camera.pointer().x / viewer.view().size.width);
    }

    bool step(Viewer& viewer, int by) override {
        constexpr double share_per_step = 0.05;
        move_to(viewer, viewer.viewports.wipe->share + by * share_per_step);
        return true;
    }

    void leave(Viewer& viewer) override { viewer.viewports.wipe.reset(); }

    [[nodiscard]] bool outlasts_model() const override { return true; }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = "Wipe";
        shown.hint =
            "Drag the line. The digits choose the mode on its right, and these buttons the mode on "
            "its left.";
        for (const int number : {1, 2, 3, 4, 5, 6, 7, 8, 9, 0}) {
            const auto mode = static_cast<Mode>(number);
            shown.widgets.choices.push_back(
                {std::to_string(number), [mode](Viewer& v) { v.viewports.wipe->left_mode = mode; },
                 viewer.viewports.wipe->left_mode == mode});
        }
        return shown;
    }

private:
    static void move_to(Viewer& viewer, double share) {
        viewer.viewports.wipe->share = std::clamp(share, 0.0, 1.0);
    }
};

}  // namespace

std::unique_ptr<Tool> make_wipe_tool(Viewer& viewer) {
    return std::make_unique<WipeTool>(viewer);
}

}  // namespace twinray::viewer
