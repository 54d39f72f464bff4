// Two clicks give the distance between two points, which snap to corners.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "app/viewer/tools/file_units.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

struct Point {
    glm::dvec3 at;
    bool is_corner;
};

/// Those of what a section leaves of a triangle.
std::vector<glm::dvec3> corners_of(const PickHit& hit, const std::optional<Section>& section) {
    if (!section) return {hit.corners.begin(), hit.corners.end()};
    std::vector<glm::dvec3> corners;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& from = hit.corners.at(i);
        const glm::dvec3& to = hit.corners.at((i + 1) % 3);
        const double start = section->height_of(from);
        const double end = section->height_of(to);
        if (start <= 0) corners.push_back(from);
        if ((start <= 0) != (end <= 0))
            corners.push_back(glm::mix(from, to, start / (start - end)));
    }
    return corners;
}

/// The nearest corner of the triangles around the pointer, or else the surface under it.
std::optional<Point> point_under_pointer(Viewer& viewer) {
    const FrameRequest view = viewer.view();
    const glm::dvec2 pointer = viewer.camera.pointer();
    double reach = viewer.camera.holds(Motion::slow) ? 0 : viewer.camera.pointer_reach();
    // A spiral, so that a corner of the outline is found from beside it.
    constexpr int samples = 24;
    std::vector<PickRay> rays;
    for (int i = 0; i < samples; ++i) {
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        const double radius = reach * std::sqrt(1.0 * i / (samples - 1));
        rays.push_back(
            ray_through(view.camera, view.size,
                        pointer + radius * glm::dvec2(std::cos(angle), std::sin(angle))));
    }

    std::optional<Point> best;
    for (const PickHit& hit : viewer.pick(rays)) {
        for (const glm::dvec3& corner : corners_of(hit, view.section)) {
            const glm::dvec3 seen = project(view.camera, view.size, corner);
            const double away = glm::distance(glm::dvec2(seen), pointer);
            if (away >= reach || (seen.z <= 0 && !view.camera.orthographic)) continue;
            reach = away;
            best = {corner, true};
        }
    }
    if (best) return best;
    const std::optional<PickHit> hit = viewer.pick_under_pointer();
    return hit ? std::optional(Point{hit->position, false}) : std::nullopt;
}

void describe(const FileUnits& units, glm::dvec3 from, const glm::dvec3& to, ToolDisplay& shown) {
    const glm::dvec3 parts = units.vector(to - from);
    const std::string distance = units.length_text(glm::length(parts));
    shown.widgets.facts.emplace_back("Distance", distance);
    shown.annotations.marks.push_back({(from + to) / 2.0, Annotations::Mark::none, distance});
    const Annotations::Line direct{from, to};
    for (int axis = 0; axis < 3; ++axis) {
        shown.widgets.facts.emplace_back(fmt::format("Along {}", "xyz"[axis]),
                                         units.length_text(std::abs(parts[axis])));
        const glm::dvec3 next = from + units.axis(axis) * (parts[axis] / units.scale());
        shown.annotations.lines.push_back(
            {std::exchange(from, next), next, Annotations::axis_colours.at(axis), true});
    }
    shown.annotations.lines.push_back(direct);
}

class MeasureTool final : public Tool {
public:
    void click(Viewer& viewer) override {
        hover(viewer);
        if (!hovered_) return;
        if (ends_.size() == 2) ends_.clear();
        ends_.push_back(hovered_->at);
    }

    void hover(Viewer& viewer) override { hovered_ = point_under_pointer(viewer); }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        const FileUnits units(viewer.scene());
        ToolDisplay shown;
        shown.title = "Measure";
        shown.hint = ends_.size() == 1 ? "Click the other end." : "Click a point to start from.";
        shown.hint += " Hold Ctrl to keep from snapping to corners.";
        if (viewer.request.pose.explosion > 0)
            shown.hint += " Parts are measured where the explosion has put them.";

        std::vector<glm::dvec3> ends = ends_;
        if (hovered_ && ends.size() == 1) ends.push_back(hovered_->at);
        if (ends.size() == 2) describe(units, ends[0], ends[1], shown);
        for (std::size_t i = 0; i < ends_.size(); ++i) {
            shown.widgets.facts.emplace_back(i == 0 ? "From" : "To",
                                             units.point_text(units.point(ends_[i])));
            shown.annotations.marks.push_back({ends_[i]});
        }
        if (hovered_ && hovered_->is_corner)
            shown.annotations.marks.push_back({hovered_->at, Annotations::Mark::ring});
        return shown;
    }

private:
    std::vector<glm::dvec3> ends_;
    std::optional<Point> hovered_;
};

}  // namespace

std::unique_ptr<Tool> make_measure_tool(Viewer& viewer) {
    viewer.pause_at(viewer.timeline.seconds());
    return std::make_unique<MeasureTool>();
}

}  // namespace twinray::viewer
