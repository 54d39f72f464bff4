// The card of the tool in use, and that of the parts or the files.

#include <algorithm>
#include <cmath>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

using Action = SearchList::Action;

/// Returns whether its Close button was clicked.
bool heading(const Theme& theme, const std::string& title) {
    const float close = std::round(3 * theme.em);
    wrapped_text(theme.strong, colour::text, title,
                 ImGui::GetContentRegionAvail().x - close - 2 * theme.gap);
    align_right(close);
    return button(theme, "Close", close);
}

/// Returns whether it was clicked.
bool search_field(const Theme& theme, const SearchList& list) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                      std::round(1.5F * theme.em));
    const ImVec2 end(at.x + size.x, at.y + size.y);
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    drawing.AddRectFilled(at, end, colour::faint, theme.gap);
    if (list.has_focus) drawing.AddRect(at, end, colour::accent, theme.gap);

    const std::string& query = list.query();
    const float typed = width_of(theme.body, query);
    const ImVec2 start(std::min(at.x + 2 * theme.gap, end.x - 3 * theme.gap - typed),
                       at.y + std::round(0.25F * theme.em));
    drawing.PushClipRect(at, end, true);
    drawing.AddText(theme.body, theme.em, start, query.empty() ? colour::muted : colour::text,
                    query.empty() ? " Type to search" : query.c_str());
    if (list.has_focus)
        drawing.AddRectFilled({start.x + typed, start.y}, {start.x + typed + 1, start.y + theme.em},
                              colour::text);
    drawing.PopClipRect();
    return ImGui::InvisibleButton("field", size);
}

void draw_arrow(ImDrawList& drawing, ImVec2 centre, float size, bool is_open) {
    const auto corner = [&](float along, float across) {
        return is_open ? ImVec2(centre.x - across * size, centre.y + along * size)
                       : ImVec2(centre.x + along * size, centre.y + across * size);
    };
    drawing.AddTriangleFilled(corner(-0.7F, -1), corner(1, 0), corner(-0.7F, 1), colour::muted);
}

/// Returns what a click on it asks for.
std::optional<Action> list_row(const Theme& theme, const SearchList& list, std::size_t index,
                               float height) {
    constexpr int deepest_indent = 8;
    const ListRow row = list.row(index);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = at.x + std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("row", {right - at.x, height});
    ImGui::PopID();

    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    if (list.current() == index || ImGui::IsItemHovered()) {
        drawing.AddRectFilled(
            at, {right, at.y + height},
            list.current() == index ? ImGui::GetColorU32(ImGuiCol_ButtonActive) : colour::faint,
            theme.gap);
    }
    const float middle = at.y + height / 2;
    const float top = std::round(middle - theme.em / 2);
    const float left =
        at.x +
        std::round(theme.em * (1 + 0.7F * static_cast<float>(std::min(row.depth, deepest_indent))));
    const float switch_left = right - (row.is_visible ? 1.4F * theme.em : theme.gap);
    const float detail_left = std::round(switch_left - width_of(theme.body, row.detail));
    if (row.is_open)
        draw_arrow(drawing, {left - 0.5F * theme.em, middle}, 0.25F * theme.em, *row.is_open);
    if (row.is_visible) {
        const ImVec2 centre(right - 0.65F * theme.em, middle);
        drawing.AddCircle(centre, 0.33F * theme.em, colour::muted);
        if (*row.is_visible) drawing.AddCircleFilled(centre, 0.2F * theme.em, colour::text);
    }
    drawing.AddText(theme.body, theme.em, {detail_left, top}, colour::muted, row.detail.c_str());
    const ImVec4 room(left, at.y, detail_left - 2 * theme.gap, at.y + height);
    drawing.AddText(theme.body, theme.em, {left, top},
                    row.is_visible.value_or(true) ? colour::text : colour::muted, row.text.c_str(),
                    nullptr, 0, &room);

    if (!clicked) return std::nullopt;
    const float x = ImGui::GetIO().MousePos.x;
    if (row.is_open && x < left) return Action::toggle_open;
    return row.is_visible && x > switch_left ? Action::toggle_visible : list.click_action();
}

/// Scrolls to a row that has just become the current one.
void reveal_current(const SearchList& list, float row_height) {
    const int current = list.current() ? static_cast<int>(*list.current()) : -1;
    int& revealed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("revealed"), -1);
    if (revealed == current) return;
    const float top = static_cast<float>(std::max(current, 0)) * row_height;
    const float scroll = ImGui::GetScrollY();
    const float wanted =
        std::min(std::max(scroll, top + row_height - ImGui::GetWindowHeight()), top);
    // A list that has just grown can only be scrolled in the next pass.
    if (current < 0 || std::abs(wanted - scroll) < 1) revealed = current;
    if (current >= 0) ImGui::SetScrollY(wanted);
}

void list_rows(const Theme& theme, const SearchList& list, float room, Input& input) {
    const float height = std::round(1.3F * theme.em);
    const float shown = std::clamp(static_cast<float>(list.size()), 1.0F,
                                   std::max(std::floor(room / height), 2.0F));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::BeginChild("rows", {0, shown * height});
    reveal_current(list, height);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(list.size()), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const std::optional<Action> action = list_row(theme, list, i, height);
            if (!action) continue;
            input.edits.emplace_back([action = *action, i](Viewer& viewer) {
                viewer.list->has_focus = false;
                viewer.list->act(viewer, action, i);
            });
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

}  // namespace

void draw_widgets(const Theme& theme, const Widgets& widgets, Input& input) {
    for (const auto& [tint, label, value] : widgets.legend) {
        text(theme.strong, colour::of_pixel(tint), label);
        right_text(theme.body, colour::text, value);
    }
    for (const auto& [label, value] : widgets.facts) {
        const bool fits =
            width_of(theme.body, label) + width_of(theme.body, value) + 2 * theme.gap <
            ImGui::GetContentRegionAvail().x;
        fact_row(theme, label, fits ? value : "");
        if (!fits) wrapped_text(theme.body, colour::text, value);
    }
    if (!widgets.scale.empty()) draw_heat_scale(theme, widgets.scale);
    if (!widgets.note.empty()) wrapped_text(theme.small, colour::muted, widgets.note);
    for (const Slider& slider : widgets.sliders) {
        fact_row(theme, slider.label, slider.text);
        const double share =
            (slider.value - slider.least) / std::max(slider.most - slider.least, 1e-300);
        if (const auto held = slider_bar(theme, slider.label.c_str(),
                                         static_cast<float>(std::clamp(share, 0.0, 1.0)))) {
            input.edits.emplace_back([slider, held = *held](Viewer& viewer) {
                slider.set(viewer, std::lerp(slider.least, slider.most, held));
            });
        }
    }
    const float room = ImGui::GetContentRegionAvail().x;
    float used = 0;
    for (const Choice& choice : widgets.choices) {
        const float width = std::round(width_of(theme.small, choice.caption) + theme.em);
        if (used > 0 && used + width <= room) {
            ImGui::SameLine(0, theme.gap);
        } else {
            used = 0;
        }
        used += width + theme.gap;
        if (button(theme, choice.caption, width, choice.chosen)) input.edits.push_back(choice.edit);
    }
}

void draw_tool(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input) {
    const ToolDisplay& tool = state.tool;
    const bool has_two_sides = tool.sides.size() == 2 && state.sides.size() == 2;
    for (std::size_t i = 0; has_two_sides && i < 2; ++i) {
        const Card card(theme, layout, i == 0 ? "left side" : "right side",
                        {.anchor = {static_cast<float>(i), 1}, .width = corner_card_width});
        text(theme.strong, colour::of_viewport(state.sides[i].viewport), state.sides[i].heading);
        draw_widgets(theme, tool.sides[i], input);
    }
    const Card card(
        theme, layout, "tool",
        {.anchor = {has_two_sides ? 0.5F : 1, 1}, .width = list_card_width, .takes_mouse = true});
    if (heading(theme, tool.title)) {
        input.edits.emplace_back([](Viewer& viewer) {
            if (!viewer.tools.put_away()) viewer.selection.reset();
        });
    }
    if (!tool.hint.empty() && !state.switches.presenting)
        wrapped_text(theme.small, colour::muted, tool.hint);
    if (tool.sides.size() == 1) draw_widgets(theme, tool.sides.front(), input);
    draw_widgets(theme, tool.widgets, input);
}

void draw_list(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input) {
    const SearchList& list = *state.list;
    const Card card(
        theme, layout, "list",
        {.anchor = {0, 0}, .width = list_card_width, .takes_mouse = true, .opaque = true});
    const bool closes = heading(theme, list.title());
    if (search_field(theme, list))
        input.edits.emplace_back([](Viewer& viewer) { viewer.list->has_focus = true; });
    // The rest is for this card's other lines, and for the status and the scale bar.
    list_rows(theme, list,
              std::max(layout.whole().size().y - 22 * theme.em, 0.25F * layout.whole().size().y),
              input);
    draw_widgets(theme, state.list_widgets, input);
    if (closes) input.edits.emplace_back([](Viewer& viewer) { viewer.list.reset(); });
}

}  // namespace twinray::viewer
