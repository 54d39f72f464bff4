// What is drawn from the camera's point of view: annotations, the axis gizmo and the scale bar.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/input/actions.hpp"
#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"
#include "app/viewer/tools/file_units.hpp"

namespace twinray::viewer {
namespace {

constexpr ImU32 casing = IM_COL32(0, 0, 0, 150);

ImVec2 on_screen(const PaneView& pane, const glm::dvec3& point) {
    const glm::vec2 place = pane.place_of(point);
    return {place.x, place.y};
}

void draw_mark(const Theme& theme, ImDrawList& list, const Annotations::Mark& mark, ImVec2 at) {
    const ImU32 tint = colour::of_pixel(mark.colour);
    if (mark.shape == Annotations::Mark::dot) {
        list.AddCircleFilled(at, 0.3F * theme.em, casing);
        list.AddCircleFilled(at, 0.22F * theme.em, tint);
    } else if (mark.shape == Annotations::Mark::ring) {
        list.AddCircle(at, 0.6F * theme.em, casing, 0, 0.25F * theme.em);
        list.AddCircle(at, 0.6F * theme.em, tint, 0, 0.13F * theme.em);
    }
    if (mark.label.empty()) return;
    const float width = width_of(theme.strong, mark.label);
    const ImVec2 corner(std::round(at.x - width / 2), std::round(at.y - 1.9F * theme.em));
    list.AddRectFilled({corner.x - 2 * theme.gap, corner.y - theme.gap},
                       {corner.x + width + 2 * theme.gap, corner.y + theme.em + theme.gap},
                       colour::card, theme.gap);
    list.AddText(theme.strong, theme.em, corner, colour::text, mark.label.c_str());
}

/// The greatest of 1, 2 and 5 times a power of ten that is no more than a length.
double round_length(double length) {
    const double power = std::pow(10.0, std::floor(std::log10(length)));
    return power * (length >= 5 * power ? 5 : length >= 2 * power ? 2 : 1);
}

}  // namespace

void draw_annotations(const Theme& theme, const OverlayState& state) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const PaneView& pane : state.panes) {
        for (auto [from, to, tint, thin] : state.tool.annotations.lines) {
            if (!pane.clip(from, to)) continue;
            const float width = std::max((thin ? 0.09F : 0.17F) * theme.em, 1.1F);
            if (!thin) list.AddLine(on_screen(pane, from), on_screen(pane, to), casing, width + 2);
            list.AddLine(on_screen(pane, from), on_screen(pane, to), colour::of_pixel(tint), width);
        }
        for (const Annotations::Mark& mark : state.tool.annotations.marks) {
            glm::dvec3 at = mark.at;
            if (pane.clip(at, at)) draw_mark(theme, list, mark, on_screen(pane, at));
        }
    }
}

void draw_gizmo(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme.gap, theme.gap});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 2.5F * theme.em + theme.gap);
    const Card card(theme, layout, "gizmo", {.anchor = {1, 0.1F}, .takes_mouse = true});
    ImGui::PopStyleVar(2);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const glm::vec2 centre = glm::vec2(corner.x, corner.y) + 2.5F * theme.em;
    const bool clicked = ImGui::InvisibleButton("axes", {5 * theme.em, 5 * theme.em});

    struct End {
        int axis;
        bool is_positive;
        glm::dvec3 direction;
    };
    const FileUnits units(*state.model->scene);
    const CameraAxes view(state.view.camera);
    std::array<End, 6> ends{};
    for (int i = 0; i < 6; ++i)
        ends.at(i) = {i / 2, i % 2 == 0, units.axis(i / 2) * (i % 2 == 0 ? 1.0 : -1.0)};
    std::ranges::stable_sort(ends, std::greater(),
                             [&](const End& end) { return glm::dot(end.direction, view.forward); });

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 mouse(ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y);
    std::optional<glm::dvec3> chosen;
    for (const auto& [axis, is_positive, direction] : ends) {
        const glm::vec2 at = glm::round(centre + 1.75F * theme.em *
                                                     glm::vec2(glm::dot(direction, view.right),
                                                               glm::dot(direction, view.down)));
        const ImU32 tint = colour::of_pixel(Annotations::axis_colours.at(axis));
        if (clicked && glm::distance(mouse, at) < 0.8F * theme.em) chosen = direction;
        if (!is_positive) {
            list.AddCircle({at.x, at.y}, 0.4F * theme.em, tint, 0, 0.1F * theme.em);
            continue;
        }
        const std::string name(1, "XYZ"[axis]);
        list.AddLine({centre.x, centre.y}, {at.x, at.y}, tint, 0.12F * theme.em);
        list.AddCircleFilled({at.x, at.y}, 0.6F * theme.em, tint);
        list.AddText(
            theme.strong, theme.em,
            {std::round(at.x - width_of(theme.strong, name) / 2), std::round(at.y - theme.em / 2)},
            IM_COL32_BLACK, name.c_str());
    }
    if (!chosen) return;
    // The end that faces the eye hides the one behind it, so a second click goes there.
    const glm::dvec3 side = glm::dot(*chosen, view.forward) < -0.9999 ? -*chosen : *chosen;
    input.edits.emplace_back([side](Viewer& viewer) { view_from(viewer, side); });
}

void draw_scale_bar(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const FileUnits units(*state.model->scene);
    const double per_pixel = state.view.camera.height() * units.scale() / state.view.size.height;
    const double length = round_length(12 * theme.em * per_pixel);
    const auto width = static_cast<float>(length / per_pixel);

    const Card card(theme, layout, "scale", {.anchor = {0, 1}});
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float height = std::round(0.4F * theme.em);
    constexpr int pieces = 4;
    for (int i = 0; i < pieces; ++i) {
        const auto x = [&](int piece) {
            return at.x + std::round(width * static_cast<float>(piece) / pieces);
        };
        ImGui::GetWindowDrawList()->AddRectFilled({x(i), at.y}, {x(i + 1), at.y + height},
                                                  i % 2 == 0 ? colour::text : colour::accent);
    }
    ImGui::Dummy({width, height});
    text(theme.strong, colour::text, fmt::format("{:g}{}", length, units.unit()));
}

}  // namespace twinray::viewer
