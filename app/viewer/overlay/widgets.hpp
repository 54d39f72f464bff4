#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include <optional>
#include "app/viewer/overlay/card_layout.hpp"
#include "app/viewer/overlay/theme.hpp"

namespace twinray::viewer {

/// The width of the cards in the corners, in ems.
inline constexpr float corner_card_width = 16.5F;
/// And of those that hold lists or a tool.
inline constexpr float list_card_width = 19;

/// A rounded panel, for as long as it lives. It grows to fit what is put in it, gives way to the
/// cards before it, and is not shown if they leave no room.
class Card {
public:
    struct Placement {
        /// Where it would like to be, as shares of the window's sides.
        glm::vec2 anchor;
        /// In ems; 0 to fit.
        float width = 0;
        /// Goes below the cards before it, and scrolls if it must.
        bool below = false;
        bool takes_mouse = false;
        bool opaque = false;
    };

    Card(const Theme& theme, CardLayout& layout, const char* id, const Placement& placement);
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
    ~Card() { ImGui::End(); }
};

/// Text as it is, never as a format.
void text(ImFont* font, ImU32 tint, std::string_view words);
/// Wraps at `width` pixels, or else at the edge of a card that has a width.
void wrapped_text(ImFont* font, ImU32 tint, std::string_view words, float width = 0);
void centred_text(ImFont* font, ImU32 tint, std::string_view words);
/// Goes on with the present line, so that something this wide ends at the card's right edge.
void align_right(float width);
void right_text(ImFont* font, ImU32 tint, std::string_view words);
float width_of(ImFont* font, std::string_view words);

/// A muted label on the left and its value on the right.
void fact_row(const Theme& theme, std::string_view label, std::string_view value);
/// A large number with its unit on the same baseline.
void headline(const Theme& theme, ImFont* font, ImU32 tint, const std::string& number,
              std::string_view unit);
/// Returns whether it was clicked. A width of 0 fits the caption.
bool button(const Theme& theme, std::string_view caption, float width, bool chosen = false);

/// Returns the share of the bar at which the mouse holds it, if it does.
std::optional<float> slider_bar(const Theme& theme, const char* id, float share);

void key_cap(const Theme& theme, std::string_view name);
float key_cap_width(const Theme& theme, std::string_view name);
void rule(const Theme& theme);
void progress_bar(const Theme& theme, float done, ImU32 tint);

}  // namespace twinray::viewer
