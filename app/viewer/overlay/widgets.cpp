#include "app/viewer/overlay/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace twinray::viewer {

Card::Card(const Theme& theme, CardLayout& layout, const char* id, const Placement& placement) {
    const CardLayout::Area room = placement.below ? layout.rest() : layout.whole();
    // A card with no place is laid out beyond the window's edge, so that its size stays known.
    const glm::vec2 corner =
        layout.place(id, room, placement.anchor).value_or(layout.whole().high + 2 * theme.em);
    ImGui::SetNextWindowPos({corner.x, corner.y});
    const glm::vec2 most = glm::max(room.size(), 1.0F);
    const float width = std::min(std::floor(placement.width * theme.em), most.x);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : most.x, most.y});
    if (placement.opaque) ImGui::SetNextWindowBgAlpha(1);

    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav;
    if (!placement.takes_mouse) flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
    ImGui::Begin(id, nullptr, flags);
    layout.measure(id, {ImGui::GetWindowWidth(), ImGui::GetWindowHeight()});
}

void text(ImFont* font, ImU32 tint, std::string_view words) {
    ImGui::PushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    // ImGui takes a null start for a mistake, even with no length.
    const char* start = words.empty() ? "" : words.data();
    ImGui::TextUnformatted(start, start + words.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void wrapped_text(ImFont* font, ImU32 tint, std::string_view words, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    text(font, tint, words);
    ImGui::PopTextWrapPos();
}

void centred_text(ImFont* font, ImU32 tint, std::string_view words) {
    const float spare = ImGui::GetContentRegionAvail().x - width_of(font, words);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::round(std::max(spare, 0.0F) / 2));
    wrapped_text(font, tint, words);
}

void align_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
}

void right_text(ImFont* font, ImU32 tint, std::string_view words) {
    align_right(width_of(font, words));
    text(font, tint, words);
}

float width_of(ImFont* font, std::string_view words) {
    if (words.empty()) return 0;
    ImGui::PushFont(font);
    const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    ImGui::PopFont();
    return width;
}

void fact_row(const Theme& theme, std::string_view label, std::string_view value) {
    text(theme.body, colour::muted, label);
    right_text(theme.body, colour::text, value);
}

void headline(const Theme& theme, ImFont* font, ImU32 tint, const std::string& number,
              std::string_view unit) {
    // As shares of a line's height. Digits leave the top and the bottom of theirs empty.
    constexpr float baseline = 0.79F;
    constexpr float spare_above = 0.06F;
    constexpr float used = 0.9F;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushFont(font);
    const float height = ImGui::GetFontSize();
    ImGui::PopFont();
    const float top = at.y - std::round(spare_above * height);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(font, height, {at.x, top}, tint, number.c_str());
    list.AddText(theme.strong, theme.em,
                 {at.x + width_of(font, number) + 2 * theme.gap,
                  top + std::round(baseline * (height - theme.em))},
                 colour::muted, unit.data(), unit.data() + unit.size());
    ImGui::Dummy({0, std::round(used * height)});
}

bool button(const Theme& theme, std::string_view caption, float width, bool chosen) {
    ImGui::PushFont(theme.small);
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : part));
    }
    const bool clicked = ImGui::Button(std::string(caption).c_str(), {width, theme.em * 1.15F});
    ImGui::PopStyleColor(2);
    ImGui::PopFont();
    return clicked;
}

std::optional<float> slider_bar(const Theme& theme, const char* id, float share) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float radius = std::round(0.4F * theme.em);
    const float length = std::max(ImGui::GetContentRegionAvail().x - 2 * radius, 1.0F);
    const float left = at.x + radius;
    ImGui::InvisibleButton(id, {length + 2 * radius, theme.em});
    const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    if (held) share = std::clamp((ImGui::GetIO().MousePos.x - left) / length, 0.0F, 1.0F);

    const ImVec2 thumb(left + std::round(share * length), at.y + std::round(theme.em / 2));
    const float half = std::round(0.1F * theme.em);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({left, thumb.y - half}, {left + length, thumb.y + half}, colour::faint);
    list.AddRectFilled({left, thumb.y - half}, {thumb.x, thumb.y + half}, colour::accent);
    list.AddCircleFilled(thumb, radius, colour::text);
    return held ? std::optional(share) : std::nullopt;
}

float key_cap_width(const Theme& theme, std::string_view name) {
    return std::round(std::max(width_of(theme.small, name) + 0.7F * theme.em, 1.35F * theme.em));
}

void key_cap(const Theme& theme, std::string_view name) {
    const float letters = width_of(theme.small, name);
    const ImVec2 size(key_cap_width(theme, name), theme.em);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({at.x, at.y - 1}, {at.x + size.x, at.y + size.y + 1}, colour::faint,
                       0.25F * theme.em);
    ImGui::PushFont(theme.small);
    list.AddText({at.x + std::round((size.x - letters) / 2),
                  at.y + std::round((size.y - ImGui::GetFontSize()) / 2)},
                 colour::text, name.data(), name.data() + name.size());
    ImGui::PopFont();
    ImGui::Dummy(size);
}

namespace {

/// Takes a line for a bar across the card, and fills a share of it.
void bar(float line_height, float thickness, float share, ImU32 tint) {
    const ImVec2 line = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float top = line.y + std::round((line_height - thickness) / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({line.x, top}, {line.x + width, top + thickness}, colour::faint);
    list.AddRectFilled({line.x, top}, {line.x + std::round(width * share), top + thickness}, tint);
    ImGui::Dummy({0, line_height});
}

}  // namespace

void rule(const Theme& theme) {
    bar(std::round(0.5F * theme.em), std::max(1.0F, std::floor(theme.em / 20)), 0, 0);
}

void progress_bar(const Theme& theme, float done, ImU32 tint) {
    bar(std::round(0.4F * theme.em), std::round(0.2F * theme.em), std::clamp(done, 0.0F, 1.0F),
        tint);
}

}  // namespace twinray::viewer
