#include "app/viewer/tools/section_actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/tools/file_units.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

struct Offsets {
    double least;
    double most;
};

/// Those of the planes with a normal that cut what is visible.
Offsets offsets_along(const Viewer& viewer, const glm::dvec3& normal) {
    const SweptProfile& visible = viewer.visible();
    const double middle = glm::dot(normal, visible.centre);
    const double reach = glm::dot(glm::abs(normal), visible.half_extent);
    return {middle - reach, middle + reach};
}

/// The file's axis that a normal follows, or -1.
int axis_of(const FileUnits& units, const glm::dvec3& normal) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::dot(units.axis(axis), normal)) > 1 - 1e-12) return axis;
    }
    return -1;
}

std::string position_text(const FileUnits& units, const Section& section) {
    const Section in_file = units.section(section);
    const int axis = axis_of(units, section.normal);
    if (axis < 0) return units.length_text(in_file.offset);
    return fmt::format("{} = {}", "xyz"[axis],
                       units.length_text(in_file.offset * in_file.normal[axis]));
}

}  // namespace

Section& section_of(Viewer& viewer) {
    std::optional<Section>& section = viewer.request.section;
    if (section) return *section;
    viewer.measure_visible();
    return section.emplace(Section{.offset = viewer.visible().centre.y});
}

void cut_across(Viewer& viewer, int axis) {
    const glm::dvec3 along = FileUnits(viewer.scene()).axis(axis);
    Section& section = section_of(viewer);
    viewer.measure_visible();
    const glm::dvec3 middle = viewer.visible().centre;
    section.normal = glm::dot(viewer.camera.camera().eye - middle, along) < 0 ? -along : along;
    section.offset = glm::dot(section.normal, middle);
}

void cut_across_next_axis(Viewer& viewer) {
    cut_across(viewer, (axis_of(FileUnits(viewer.scene()), section_of(viewer).normal) + 1) % 3);
}

void flip_section(Viewer& viewer) {
    Section& section = section_of(viewer);
    section = {-section.normal, -section.offset, section.caps};
}

void place_section(Viewer& viewer, double offset) {
    Section& section = section_of(viewer);
    const auto [least, most] = offsets_along(viewer, section.normal);
    section.offset = std::clamp(offset, least, most);
}

void move_section(Viewer& viewer, int step) {
    const double steps = viewer.camera.holds(Motion::hurry) ? 10 : 50;
    const Section& section = section_of(viewer);
    const auto [least, most] = offsets_along(viewer, section.normal);
    place_section(viewer, section.offset + step * (most - least) / steps);
}

Slider section_slider(const Viewer& viewer) {
    const std::optional<Section>& section = viewer.request.section;
    const auto [least, most] = offsets_along(viewer, section.value_or(Section()).normal);
    return {"Section",
            section ? position_text(FileUnits(viewer.scene()), *section) : "none",
            section ? section->offset : most,
            least,
            most,
            place_section};
}

}  // namespace twinray::viewer
