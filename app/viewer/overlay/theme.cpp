#include "app/viewer/overlay/theme.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "app/output/fonts.hpp"

namespace twinray::viewer {
namespace {

// Pairs of first and last characters, as ImGui wants them.
constexpr std::array<ImWchar, 3> latin{0x20, 0xFF, 0};
constexpr std::array<ImWchar, 9> file_names{0x20,   0x17F,  0x370,  0x45F, 0x1EA0,
                                            0x1EF9, 0xFFFD, 0xFFFD, 0};
constexpr std::array<ImWchar, 7> digits{0x20, 0x39, '?', '?', 0xD7, 0xD7, 0};

ImFont* add_font(std::span<const unsigned char> file, float height, const ImWchar* characters) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    // Small text needs finer steps than whole pixels to be evenly spaced.
    config.OversampleH = height < 28 ? 2 : 1;
    config.PixelSnapH = config.OversampleH == 1;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data()),
                                                      static_cast<int>(file.size()),
                                                      std::round(height), &config, characters);
}

void set_style(float em) {
    const auto measure = [em](float x, float y) {
        return ImVec2(std::round(x * em), std::round(y * em));
    };
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = measure(0.9F, 0.7F);
    style.FramePadding = measure(0.5F, 0.12F);
    style.ItemSpacing = measure(0.35F, 0.2F);
    style.WindowMinSize = {1, 1};
    style.WindowRounding = 0.55F * em;
    style.FrameRounding = 0.3F * em;
    style.ScrollbarSize = 0.6F * em;
    style.WindowBorderSize = 0;
    style.AntiAliasedLinesUseTex = false;

    const auto paint = [&style](ImGuiCol part, ImU32 value) {
        style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
    };
    paint(ImGuiCol_WindowBg, colour::card);
    paint(ImGuiCol_Text, colour::text);
    paint(ImGuiCol_Separator, colour::faint);
    paint(ImGuiCol_Button, colour::faint);
    paint(ImGuiCol_ButtonHovered, IM_COL32(255, 255, 255, 70));
    paint(ImGuiCol_ButtonActive, IM_COL32(96, 178, 255, 160));
    paint(ImGuiCol_ScrollbarBg, 0);
}

}  // namespace

Theme::Theme(float text_height)
    : em(text_height),
      gap(std::round(0.2F * em)),
      body(add_font(regular_font(), em, file_names.data())),
      small(add_font(regular_font(), 0.85F * em, latin.data())),
      strong(add_font(bold_font(), em, file_names.data())),
      caption(add_font(regular_font(), 1.35F * em, latin.data())),
      title(add_font(bold_font(), 2.2F * em, latin.data())),
      figure(add_font(bold_font(), 2.9F * em, digits.data())),
      huge_figure(add_font(bold_font(), 5 * em, digits.data())) {
    set_style(em);
}

float text_height_for(Size window) {
    const int fitting = std::min(window.height / 42, window.width / 68);
    // Below this, text shrinks only where its cards would cover the model.
    const int least = std::clamp(window.width / 46, 11, 14);
    return static_cast<float>(std::clamp(fitting, least, 96));
}

}  // namespace twinray::viewer
