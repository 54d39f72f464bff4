// What a room should be able to read: the caption, and the names of the wipe's and the lenses'
// modes.

#include <fmt/core.h>

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

/// Indexed by a mode's value.
constexpr std::array<std::string_view, mode_names.size()> mode_lines{
    "Steps in the finished picture are found and blended, with no more rays.",
    "The brighter the pixel, the more boxes and triangles its ray was tested against.",
    "The colour shows which way the surface faces.",
    "Everything that a ray can hit is a triangle.",
    "One ray for each pixel takes the colour of what it hits.",
    "A surface is brighter the more it faces the light.",
    "A second ray, toward the light, finds what is in the way.",
    "Many short rays find how open each point is.",
    "Four rays for each pixel smooth the edges, at several times the cost.",
    "A third ray, in the mirror direction, gives reflections."};

std::string title_of(Mode mode) {
    return fmt::format("{} · {}", static_cast<int>(mode),
                       capitalised(mode_names.at(static_cast<std::size_t>(mode))));
}

std::string_view line_about(const OverlayState& state) {
    const FrameRequest& view = state.view;
    if (!view.is_studio()) return mode_lines.at(static_cast<std::size_t>(view.mode));
    if (state.still)
        return "While the view is still, paths of light add up to soft shadows and bounce light.";
    return view.look == Look::studio
               ? "In motion, the studio has direct light and reflections."
               : "Paths of light are traced in every frame, and their noise is filtered.";
}

/// `anchor` is the share of the label that lies left of and above the point.
void draw_label(const Theme& theme, ImFont* font, const std::string& words, glm::vec2 at,
                glm::vec2 anchor) {
    const glm::vec2 padding(2 * theme.gap, theme.gap);
    const glm::vec2 size = glm::vec2(width_of(font, words), font->FontSize) + 2.0F * padding;
    const glm::vec2 corner = glm::round(at - anchor * size);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}, colour::card,
                       theme.gap);
    list.AddText(font, font->FontSize, {corner.x + padding.x, corner.y + padding.y}, colour::text,
                 words.c_str());
}

void draw_wipe_line(const Theme& theme, const OverlayState& state) {
    const auto x = static_cast<float>(state.wipe->column_in(state.view.size));
    const auto bottom = static_cast<float>(state.view.size.height);
    float top = 0;
    const auto line_to = [&](float y) {
        ImGui::GetBackgroundDrawList()->AddRectFilled({x - 1, top}, {x + 1, y}, colour::text);
    };
    if (!state.lenses.empty()) {
        const Lens& first = state.lenses.front();
        const Lens& last = state.lenses.back();
        if (x > static_cast<float>(first.position.x) &&
            x < static_cast<float>(last.position.x + last.size.width)) {
            line_to(static_cast<float>(first.position.y));
            top = static_cast<float>(first.position.y + first.size.height);
        }
    }
    line_to(bottom);
    if (state.switches.presenting) return;  // The caption names both.
    draw_label(theme, theme.strong, title_of(state.wipe->left_mode),
               {x - 2 * theme.gap, 4 * theme.em}, {1, 0});
    draw_label(theme, theme.strong, title_of(state.view.mode), {x + 2 * theme.gap, 4 * theme.em},
               {0, 0});
}

std::string lens_name(const OverlayState& state, std::size_t lens) {
    if (state.sides.size() > 1) return state.sides.at(lens).heading;
    if (!state.wipe) return fmt::format("{}×", Lens::zoom);
    return title_of(lens == 0 ? state.wipe->left_mode : state.view.mode);
}

}  // namespace

void draw_close_ups(const Theme& theme, const OverlayState& state) {
    if (state.wipe) draw_wipe_line(theme, state);
    for (std::size_t i = 0; i < state.lenses.size(); ++i) {
        const glm::vec2 low = state.lenses[i].position;
        const glm::vec2 high =
            low + glm::vec2(state.lenses[i].size.width, state.lenses[i].size.height);
        ImGui::GetBackgroundDrawList()->AddRect({low.x, low.y}, {high.x, high.y}, colour::text, 0,
                                                0, theme.em / 8);
        draw_label(theme, theme.strong, lens_name(state, i), low + 2 * theme.gap, {0, 0});
    }
}

void draw_caption(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    std::string title = title_of(state.view.mode);
    if (state.wipe) title = title_of(state.wipe->left_mode) + "  |  " + title;
    if (state.view.is_studio()) title += fmt::format(" · {} look", name_of(state.view.look));
    const std::string_view line = line_about(state);
    const float width =
        std::max(width_of(theme.title, title), width_of(theme.caption, line)) / theme.em + 2;
    const Card card(theme, layout, "caption", {.anchor = {0.5F, 1}, .width = width});
    centred_text(theme.title, colour::text, title);
    centred_text(theme.caption, colour::muted, line);
}

void draw_rate(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    constexpr float width = 12;
    const Card card(theme, layout, "rate", {.anchor = {0, 0}, .width = width});
    const Side& side = state.sides.front();
    text(theme.strong, colour::of_viewport(side.viewport), side.heading);
    headline(theme, theme.figure, state.still ? colour::muted : colour::text,
             side.figures ? figure(side.figures->fps) : "-", "FPS");
    text(theme.body, colour::text, grouped(state.model->scene->triangles) + " triangles");
    if (state.engine_activity && !state.still)
        text(theme.small, colour::muted, state.engine_activity->text);
}

}  // namespace twinray::viewer
