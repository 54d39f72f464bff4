// Shows the section's plane, with a handle to drag it by. A click lays it along a face.

#include <array>

#include "app/viewer/tools/file_units.hpp"
#include "app/viewer/tools/section_actions.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

/// The point of the plane that is nearest to the middle of what is visible.
glm::dvec3 handle_of(const Viewer& viewer, const Section& section) {
    return viewer.visible().centre - section.normal * section.height_of(viewer.visible().centre);
}

/// How far the handle moves in the picture for each unit along the normal. A plane that faces the
/// eye follows the pointer up and down.
glm::dvec2 pixels_per_unit(const FrameRequest& view, const glm::dvec3& handle,
                           const glm::dvec3& normal) {
    const CameraAxes axes(view.camera);
    const double step = 1e-4 * view.camera.distance();
    const auto shift = [&](const glm::dvec3& direction) {
        return glm::dvec2(project(view.camera, view.size, handle + direction * step) -
                          project(view.camera, view.size, handle)) /
               step;
    };
    const glm::dvec2 up = shift(-axes.down);
    return glm::length(shift(normal)) > 0.2 * glm::length(up) ? shift(normal) : up;
}

void outline_plane(const Viewer& viewer, const Section& section, Annotations& annotations) {
    const CameraAxes axes({.eye = section.normal});
    const auto half_side = [&](const glm::dvec3& axis) {
        return axis * (1.03 * glm::dot(glm::abs(axis), viewer.visible().half_extent));
    };
    const glm::dvec3 middle = handle_of(viewer, section);
    const glm::dvec3 right = half_side(axes.right);
    const glm::dvec3 down = half_side(axes.down);
    const std::array corners{right + down, right - down, -right - down, down - right};
    for (int i = 0; i < 4; ++i) {
        annotations.lines.push_back({middle + corners.at(i), middle + corners.at((i + 1) % 4),
                                     Annotations::highlight, true});
    }
    const glm::dvec3 shaft = section.normal * (0.07 * viewer.camera.camera().height());
    annotations.lines.push_back({middle, middle + shaft});
    annotations.marks.push_back({middle, Annotations::Mark::ring});
    annotations.marks.push_back({middle});
}

class SectionTool final : public Tool {
public:
    void click(Viewer& viewer) override {
        const std::optional<PickHit> hit = viewer.pick_under_pointer();
        if (!hit) return;
        Section& section = section_of(viewer);
        section.normal = hit->normal;
        // A face that was meant to follow an axis misses it by its corners' rounding.
        if (const glm::dvec3 axis = glm::round(hit->normal);
            glm::distance(axis, hit->normal) < 1e-4)
            section.normal = axis;
        section.offset = glm::dot(section.normal, hit->position);
    }

    bool grab(Viewer& viewer) override {
        const Section& section = section_of(viewer);
        const FrameRequest view = viewer.view();
        const glm::dvec3 handle = handle_of(viewer, section);
        grabbed_at_ = viewer.camera.pointer();
        grabbed_offset_ = section.offset;
        direction_ = pixels_per_unit(view, handle, section.normal);
        const glm::dvec2 seen = project(view.camera, view.size, handle);
        return glm::distance(seen, grabbed_at_) < 1.5 * viewer.camera.pointer_reach();
    }

    void drag(Viewer& viewer) override {
        const double along = glm::dot(viewer.camera.pointer() - grabbed_at_, direction_);
        place_section(viewer, grabbed_offset_ + along / glm::dot(direction_, direction_));
    }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = "Section";
        shown.hint = "Drag the ring to move the plane. Click a face to lay the plane along it.";
        shown.widgets.sliders = {section_slider(viewer)};
        const Section section = viewer.request.section.value_or(Section());
        const FileUnits units(viewer.scene());
        for (int axis = 0; axis < 3; ++axis) {
            shown.widgets.choices.push_back(
                {std::string(1, "XYZ"[axis]), [axis](Viewer& v) { cut_across(v, axis); },
                 glm::abs(section.normal) == glm::abs(units.axis(axis))});
        }
        shown.widgets.choices.insert(
            shown.widgets.choices.end(),
            {{"Flip", flip_section},
             {"Caps", [](Viewer& v) { section_of(v).caps ^= true; }, section.caps},
             {"Remove", binding_of(keys::section).action}});
        if (viewer.request.section) outline_plane(viewer, section, shown.annotations);
        return shown;
    }

private:
    glm::dvec2 grabbed_at_{0};
    double grabbed_offset_ = 0;
    glm::dvec2 direction_{0};
};

}  // namespace

std::unique_ptr<Tool> make_section_tool(Viewer& viewer) {
    viewer.camera.set_spinning(false);
    viewer.measure_visible();
    section_of(viewer);
    return std::make_unique<SectionTool>();
}

}  // namespace twinray::viewer
