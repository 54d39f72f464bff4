// The table of controls, to read.

#include <algorithm>
#include <cmath>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

// In ems.
constexpr float column_width = 16;
constexpr float column_gap = 1.2F;

float keys_width(const Theme& theme, const Keymap& keymap, const Control& control) {
    float width = width_of(theme.body, control.gesture);
    for (const Binding& key : control.bindings)
        width += key_cap_width(theme, keymap.label(key.key)) + theme.gap;
    return width;
}

void draw_group(const Theme& theme, const Keymap& keymap, Group group) {
    float indent = 0;
    for (const Control& control : controls_in(group)) {
        indent = std::max(indent, keys_width(theme, keymap, control));
    }
    text(theme.strong, colour::accent, heading_of(group));
    for (const Control& control : controls_in(group)) {
        if (!control.gesture.empty()) text(theme.body, colour::muted, control.gesture);
        for (const Binding& key : control.bindings) {
            if (&key != &control.bindings.front()) ImGui::SameLine(0, theme.gap);
            key_cap(theme, keymap.label(key.key));
        }
        ImGui::SameLine(std::round(indent + 0.6F * theme.em));
        text(theme.body, colour::text, control.label);
    }
    ImGui::Dummy({column_width * theme.em, theme.gap});
}

}  // namespace

void draw_help(const Theme& theme, CardLayout& layout, const Keymap& keymap) {
    const Card card(theme, layout, "help",
                    {.anchor = {0.5F, 0.5F}, .below = true, .takes_mouse = true, .opaque = true});
    const float room = ImGui::GetIO().DisplaySize.x / theme.em - 4 + column_gap;
    const auto columns =
        static_cast<std::size_t>(std::clamp(room / (column_width + column_gap), 1.0F, 4.0F));
    const std::size_t all_lines = controls().size() + group_names.size();

    std::size_t column = 0;
    std::size_t done = 0;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < group_names.size(); ++i) {
        const auto group = static_cast<Group>(i);
        const std::size_t lines = 1 + controls_in(group).size();
        // A group goes to the column that its middle line would fall in.
        if ((done + lines / 2) * columns / all_lines > column) {
            ImGui::EndGroup();
            ImGui::SameLine(0, std::round(column_gap * theme.em));
            ImGui::BeginGroup();
            ++column;
        }
        draw_group(theme, keymap, group);
        done += lines;
    }
    ImGui::EndGroup();
}

}  // namespace twinray::viewer
