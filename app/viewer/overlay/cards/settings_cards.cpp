// The table of controls, to click on.

#include <array>
#include <cmath>
#include <string>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

/// The mouse does all that the flying keys do.
constexpr std::array pages{Group::view,    Group::engines, Group::modes,
                           Group::picture, Group::models,  Group::window};

bool button(const Theme& theme, std::string_view caption, float width, bool chosen = false) {
    ImGui::PushFont(theme.small);
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : part));
    }
    const bool clicked = ImGui::Button(std::string(caption).c_str(), {width, theme.em * 1.15F});
    ImGui::PopStyleColor(2);
    ImGui::PopFont();
    return clicked;
}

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

void setting_line(const Theme& theme, const Control& control, const Readout& readout,
                  std::vector<Command>& commands) {
    const auto width_for = [&](const Key& key) {
        return std::round(key.caption.empty() ? 2 * theme.em
                                              : width_of(theme.small, key.caption) + theme.em);
    };
    float width = -theme.gap;
    for (const Key& key : control.keys) width += width_for(key) + theme.gap;

    text(theme.body, colour::text, control.label);
    align_right(width);
    for (const Key& key : control.keys) {
        if (&key != &control.keys.front()) ImGui::SameLine(0, theme.gap);
        const auto [action, value] = key.command;
        const bool chosen =
            action == Action::set_mode && static_cast<Mode>(value) == readout.view.mode;
        ImGui::PushID(&key);
        const bool clicked = key.caption.empty()
                                 ? slide_switch(theme, readout.on.contains(action))
                                 : button(theme, key.caption, width_for(key), chosen);
        ImGui::PopID();
        if (clicked) commands.push_back(key.command);
    }
}

}  // namespace

void draw_buttons(const Theme& theme, Desk& desk, std::vector<Command>& commands) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {1.5F * theme.gap, 1.5F * theme.gap});
    const Card card(theme, desk, "buttons", {.anchor = {1, 0}, .takes_mouse = true});
    ImGui::PopStyleVar();
    for (const Control& control : controls_in(Group::window)) {
        const Command command = control.keys.front().command;
        if (command.action == Action::toggle_help || command.action == Action::toggle_panel) {
            if (button(theme, control.label, 0)) commands.push_back(command);
            ImGui::SameLine(0, theme.gap);
        }
    }
}

void draw_settings(const Theme& theme, Desk& desk, const Readout& readout, Group& page,
                   std::vector<Command>& commands) {
    const Card card(theme, desk, "settings",
                    {.anchor = {1, 0}, .below = true, .takes_mouse = true, .opaque = true});
    for (const Group tab : pages) {
        if (tab != pages.front()) ImGui::SameLine(0, theme.gap);
        if (button(theme, heading_of(tab), 0, tab == page)) page = tab;
    }
    rule(theme);
    for (const Control& control : controls_in(page)) {
        // The window has a button of its own for quitting.
        if (control.keys.front().command.action == Action::quit) continue;
        setting_line(theme, control, readout, commands);
    }
}

}  // namespace twinray::viewer
