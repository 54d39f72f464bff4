#pragma once

#include <memory>
#include <optional>

#include "app/viewer/input/events.hpp"
#include "app/viewer/tools/tool.hpp"

namespace twinray::viewer {

/// Holds the tool in use, and shares the mouse between it and the camera.
class Toolbox {
public:
    explicit Toolbox(Viewer& viewer) : viewer_(viewer), tool_(make_select_tool(viewer)) {}

    [[nodiscard]] bool uses(ToolMaker maker) const { return maker_ == maker; }
    void use(ToolMaker maker);
    /// Goes back to selecting. Returns whether another tool was in use.
    bool put_away();

    void handle(const ButtonEvent& event);
    void handle(const MotionEvent& event);
    /// Lets go of the button, whose release the window may never hear of.
    void release() { press_.reset(); }
    /// Tells the tool where the pointer has moved to.
    void update();

    /// Lets the tool see the new pictures. Returns whether its layers have changed. One that fails
    /// is put away.
    bool refresh();
    /// Puts away a tool that holds something of the last model.
    void change_model();

    /// Returns whether the tool took the step.
    bool step(int by) { return tool_->step(viewer_, by); }
    void go_to(int position) { tool_->go_to(viewer_, position); }

    [[nodiscard]] bool waiting() const { return tool_->waiting(); }
    [[nodiscard]] const Layers& layers() const { return layers_; }
    [[nodiscard]] ToolDisplay display() const { return tool_->display(viewer_); }

private:
    struct Press {
        glm::vec2 position;
        bool is_grabbed;
        bool is_click;
    };

    Viewer& viewer_;
    ToolMaker maker_ = make_select_tool;
    std::unique_ptr<Tool> tool_;
    Layers layers_;
    std::optional<Press> press_;
    bool pointer_moved_ = false;
};

}  // namespace twinray::viewer
