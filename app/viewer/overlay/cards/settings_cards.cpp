// The table of controls, to click on.

#include <array>
#include <cmath>
#include <string>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

/// The mouse does all that the flying keys do.
constexpr std::array pages{Group::view,    Group::parts,    Group::tools, Group::surface,
                           Group::engines, Group::teaching, Group::modes, Group::picture,
                           Group::scene,   Group::models,   Group::window};

bool slide_switch(const Theme& theme, bool on) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float radius = std::round(0.5F * theme.em);
    const ImVec2 size(std::round(2 * theme.em), 2 * radius);
    const bool clicked = ImGui::InvisibleButton("switch", {size.x, theme.em * 1.15F});
    const ImU32 off =
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, {at.x + size.x, at.y + size.y}, on ? colour::accent : off, radius);
    list.AddCircleFilled({on ? at.x + size.x - radius : at.x + radius, at.y + radius},
                         0.75F * radius, colour::text);
    return clicked;
}

void setting_line(const Theme& theme, const Control& control, const OverlayState& state,
                  Input& input) {
    const auto width_for = [&](const Binding& key) {
        return std::round(key.caption.empty() ? 2 * theme.em
                                              : width_of(theme.small, key.caption) + theme.em);
    };
    float width = -theme.gap;
    for (const Binding& key : control.bindings) width += width_for(key) + theme.gap;

    text(theme.body, colour::text, control.label);
    align_right(width);
    for (const Binding& key : control.bindings) {
        if (&key != &control.bindings.front()) ImGui::SameLine(0, theme.gap);
        const bool on = state.on.contains(&key);
        ImGui::PushID(&key);
        const bool pressed = key.caption.empty() ? slide_switch(theme, on)
                                                 : button(theme, key.caption, width_for(key), on);
        ImGui::PopID();
        if (pressed) input.clicked.push_back(&key);
    }
}

}  // namespace

void draw_buttons(const Theme& theme, CardLayout& layout, Input& input) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {1.5F * theme.gap, 1.5F * theme.gap});
    const Card card(theme, layout, "buttons", {.anchor = {1, 0}, .takes_mouse = true});
    ImGui::PopStyleVar();
    for (const Control& control : controls_in(Group::window)) {
        const Binding& binding = control.bindings.front();
        if (binding.key == keys::help || binding.key == keys::panel) {
            if (button(theme, control.label, 0)) input.clicked.push_back(&binding);
            ImGui::SameLine(0, theme.gap);
        }
    }
}

void draw_settings(const Theme& theme, CardLayout& layout, const OverlayState& state, Group& page,
                   Input& input) {
    const Card card(theme, layout, "settings",
                    {.anchor = {1, 0}, .below = true, .takes_mouse = true, .opaque = true});
    for (const Group tab : pages) {
        if (tab != pages.front() && tab != pages[(pages.size() + 1) / 2])
            ImGui::SameLine(0, theme.gap);
        if (button(theme, heading_of(tab), std::round(3.9F * theme.em), tab == page)) page = tab;
    }
    rule(theme);
    for (const Control& control : controls_in(page)) {
        // The window has a button of its own for quitting.
        if (control.bindings.front().key != keys::quit) setting_line(theme, control, state, input);
    }
    if (const auto more = state.settings_widgets.find(page); more != state.settings_widgets.end()) {
        draw_widgets(theme, more->second, input);
    }
}

}  // namespace twinray::viewer
