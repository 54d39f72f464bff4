#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <vector>

#include <array>
#include "app/viewer/input/widgets.hpp"
#include "app/viewer/rendering/presenter.hpp"
#include "core/frame/image.hpp"
#include "core/inspection/oriented_box.hpp"
#include "core/scene/bounds.hpp"

namespace twinray::viewer {

/// Lines and points in model space, which the overlay draws over each pane's picture.
struct Annotations {
    static constexpr Pixel highlight = 0xFFFF9614;
    static constexpr Pixel plain = 0xFFF0F2F6;
    /// Of the file's x, y and z.
    static constexpr std::array<Pixel, 3> axis_colours{0xFFF2665E, 0xFF8CD45A, 0xFF60A8FF};

    struct Line {
        glm::dvec3 from;
        glm::dvec3 to;
        Pixel colour = highlight;
        bool thin = false;
    };
    struct Mark {
        enum Shape { none, dot, ring };
        glm::dvec3 at;
        Shape shape = dot;
        std::string label = {};
        Pixel colour = highlight;
    };

    void add_box(const OrientedBox& box, Pixel colour, bool thin = true);
    void add_box(const Bounds& box, Pixel colour);
    [[nodiscard]] bool empty() const { return lines.empty() && marks.empty(); }

    std::vector<Line> lines;
    std::vector<Mark> marks;
};

/// All that a tool shows. With no title, it has no card.
struct ToolDisplay {
    std::string title;
    /// What to do next.
    std::string hint;
    Widgets widgets;
    /// What it says about each engine on show, from left to right.
    std::vector<Widgets> sides;
    Annotations annotations;
};

/// What the left button does, besides orbiting, and what is shown of it. One tool is in use at a
/// time, and lasts until another takes over or the model changes. The pointer is
/// `Viewer::camera`'s. A failure is thrown.
class Tool {
public:
    virtual ~Tool() = default;

    /// A press and release in one place.
    virtual void click(Viewer& /*viewer*/) {}
    /// At a press: whether the tool takes the drag from the camera.
    virtual bool grab(Viewer& /*viewer*/) { return false; }
    /// The pointer has moved, at most once in a turn of the event loop.
    virtual void drag(Viewer& /*viewer*/) {}
    virtual void hover(Viewer& /*viewer*/) {}
    /// Once in each turn of the event loop, after any new picture has arrived.
    virtual void update(Viewer& /*viewer*/) {}
    /// Whether it takes the keys that step back and forward, which otherwise go to the clip.
    virtual bool step(Viewer& /*viewer*/, int /*by*/) { return false; }
    /// To one of the places that it steps through.
    virtual void go_to(Viewer& /*viewer*/, int /*position*/) {}
    /// Before it is put away.
    virtual void leave(Viewer& /*viewer*/) {}

    /// Whether it has work to do without an event.
    [[nodiscard]] virtual bool waiting() const { return false; }
    /// Whether it holds nothing of one model, and so stays in use for the next.
    [[nodiscard]] virtual bool outlasts_model() const { return false; }
    /// What it paints over the pictures, under the overlay.
    [[nodiscard]] virtual Layers layers() const { return {}; }
    [[nodiscard]] virtual ToolDisplay display(const Viewer& viewer) const = 0;
};

/// Starts a tool on the model that is shown.
using ToolMaker = std::unique_ptr<Tool> (*)(Viewer&);

// One file each. The table of controls gives them their keys.
std::unique_ptr<Tool> make_select_tool(Viewer& viewer);
std::unique_ptr<Tool> make_measure_tool(Viewer& viewer);
std::unique_ptr<Tool> make_section_tool(Viewer& viewer);
std::unique_ptr<Tool> make_walk_tool(Viewer& viewer);
std::unique_ptr<Tool> make_ray_tool(Viewer& viewer);
std::unique_ptr<Tool> make_tree_tool(Viewer& viewer);
std::unique_ptr<Tool> make_work_tool(Viewer& viewer);
std::unique_ptr<Tool> make_wipe_tool(Viewer& viewer);

inline void Annotations::add_box(const OrientedBox& box, Pixel colour, bool thin) {
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0)
                lines.push_back({box.corner(bits), box.corner(bits | axis), colour, thin});
        }
    }
}

inline void Annotations::add_box(const Bounds& box, Pixel colour) {
    const glm::dvec3 half = (box.high - box.low) / 2.0;
    add_box(OrientedBox{box.centre(), {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}}, colour);
}

}  // namespace twinray::viewer
