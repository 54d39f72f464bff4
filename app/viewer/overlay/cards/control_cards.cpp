// The cards that are made from the table of controls.

#include <algorithm>
#include <cmath>
#include <string>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

// In ems.
constexpr float help_column = 20.5F;
constexpr float settings_column = 19.5F;
constexpr float column_gap = 1.4F;

/// Lays groups out in as many columns as fit, each of about the same number of lines.
template <class Lines, class Draw>
void in_columns(const Theme& theme, float column_width, int most_columns, Lines lines_in,
                Draw draw) {
    const float pitch = std::round((column_width + column_gap) * theme.em);
    const float room = ImGui::GetIO().DisplaySize.x - (4 - column_gap) * theme.em;
    const int columns = std::clamp(static_cast<int>(room / pitch), 1, most_columns);
    int total = 0;
    for (std::size_t i = 0; i < group_names.size(); ++i) total += lines_in(static_cast<Group>(i));

    int column = 0;
    int done = 0;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < group_names.size(); ++i) {
        const auto group = static_cast<Group>(i);
        const int lines = lines_in(group);
        if (lines == 0) continue;
        if ((2 * done + lines) * columns > 2 * total * (column + 1)) {
            ImGui::EndGroup();
            ImGui::SameLine(0, column_gap * theme.em);
            ImGui::BeginGroup();
            ++column;
        }
        text(theme.strong, colour::accent, group_names[i]);
        draw(group);
        ImGui::Dummy({column_width * theme.em, std::round(0.3F * theme.em)});
        done += lines;
    }
    ImGui::EndGroup();
}

int lines_of(Group group) {
    return 1 + static_cast<int>(std::ranges::count(controls(), group, &Control::group));
}

void help_line(const Theme& theme, const Control& control) {
    if (!control.gesture.empty()) text(theme.body, colour::muted, control.gesture);
    for (const Key& key : control.keys) {
        if (&key != &control.keys.front()) ImGui::SameLine(0, std::round(0.2F * theme.em));
        key_cap(theme, key.name);
    }
    ImGui::SameLine(std::round((control.group == Group::modes ? 2.0F : 6.2F) * theme.em));
    text(theme.body, colour::text, control.label);
}

bool button(const Theme& theme, std::string_view caption, float width, bool chosen = false) {
    ImGui::PushFont(theme.small);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool clicked = ImGui::Button(std::string(caption).c_str(), {width, theme.em * 1.15F});
    ImGui::PopStyleColor();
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
    const float gap = std::round(0.2F * theme.em);
    const auto width_for = [&](const Key& key) {
        return std::round(key.caption.empty() ? 2 * theme.em
                                              : width_of(theme.small, key.caption) + theme.em);
    };
    float width = -gap;
    for (const Key& key : control.keys) width += width_for(key) + gap;

    text(theme.body, colour::text, control.label);
    ImGui::SameLine(std::round(settings_column * theme.em - width));
    for (const Key& key : control.keys) {
        if (&key != &control.keys.front()) ImGui::SameLine(0, gap);
        ImGui::PushID(&key);
        const bool clicked = key.caption.empty()
                                 ? slide_switch(theme, readout.on.contains(key.command.action))
                                 : button(theme, key.caption, width_for(key));
        ImGui::PopID();
        if (clicked) commands.push_back(key.command);
    }
}

/// The modes take one strip of digits, and a line to name the one in use or under the pointer.
void mode_strip(const Theme& theme, Mode current, std::vector<Command>& commands) {
    const float gap = std::round(0.2F * theme.em);
    const float width = std::floor((settings_column * theme.em + gap) / mode_names.size()) - gap;
    const Control* chosen = nullptr;
    const Control* hovered = nullptr;
    for (const Control& control : controls()) {
        if (control.group != Group::modes) continue;
        const Key& key = control.keys.front();
        if (static_cast<Mode>(key.command.value) == current) chosen = &control;
        if (button(theme, key.caption, width, chosen == &control)) commands.push_back(key.command);
        if (ImGui::IsItemHovered()) hovered = &control;
        ImGui::SameLine(0, gap);
    }
    ImGui::NewLine();
    if (const Control* named = hovered != nullptr ? hovered : chosen) {
        text(theme.body, colour::muted, named->label);
    }
}

}  // namespace

void draw_help(const Theme& theme) {
    const Card card(theme, "help", {.anchor = {0.5F, 0.5F}, .takes_mouse = true, .in_front = true});
    in_columns(theme, help_column, 3, lines_of, [&](Group group) {
        for (const Control& control : controls()) {
            if (control.group == group) help_line(theme, control);
        }
    });
}

void draw_buttons(const Theme& theme, bool racing, std::vector<Command>& commands) {
    const float padding = std::round(0.3F * theme.em);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    const Card card(
        theme, "buttons",
        {.anchor = {1, 0}, .shift = {0, racing ? 10 * theme.em : 0}, .takes_mouse = true});
    ImGui::PopStyleVar();
    for (const Control& control : controls()) {
        if (control.keys.empty()) continue;
        const Command command = control.keys.front().command;
        if (command.action != Action::toggle_help && command.action != Action::toggle_panel)
            continue;
        if (button(theme, control.label, 0)) commands.push_back(command);
        ImGui::SameLine(0, padding);
    }
}

void draw_settings(const Theme& theme, const Readout& readout, std::vector<Command>& commands) {
    const Card card(
        theme, "settings",
        {.anchor = {1, 0}, .shift = {0, 2.2F * theme.em}, .takes_mouse = true, .in_front = true});
    const auto lines_in = [](Group group) {
        if (group == Group::mouse || group == Group::flying) return 0;
        return group == Group::modes ? 3 : lines_of(group);
    };
    // Two columns only where one would not fit.
    const int columns = ImGui::GetIO().DisplaySize.y > 60 * theme.em ? 1 : 2;
    in_columns(theme, settings_column, columns, lines_in, [&](Group group) {
        if (group == Group::modes) return mode_strip(theme, readout.view.mode, commands);
        for (const Control& control : controls()) {
            if (control.group == group) setting_line(theme, control, readout, commands);
        }
    });
}

}  // namespace twinray::viewer
