// The clip that is shown, with a bar to scrub it and buttons to pause it or pick another.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/output/terminal.hpp"
#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

std::string clip_title(const Timeline& timeline, const Scene& scene) {
    if (timeline.clip() < 0) return "Saved pose";
    // Cut short, so that no name makes the card tall.
    std::string name = fmt::format("{:.80}", printable(scene.clips.at(timeline.clip()).name));
    if (timeline.clips() == 1) return name;
    return fmt::format("{} · {} of {}", name, timeline.clip() + 1, timeline.clips());
}

}  // namespace

std::optional<double> draw_timeline(const Theme& theme, CardLayout& layout,
                                    const OverlayState& state, Input& input) {
    const Timeline& timeline = state.timeline;
    const double length = timeline.clip_seconds();
    const float between_corners = layout.whole().size().x / theme.em - 2 * (corner_card_width + 1);
    const Card card(theme, layout, "timeline",
                    {.anchor = {0.5F, 1},
                     .width = std::clamp(between_corners, 19.0F, 34.0F),
                     .takes_mouse = true});
    wrapped_text(theme.strong, colour::text, clip_title(timeline, *state.model->scene));
    const std::optional<float> held =
        slider_bar(theme, "time", length > 0 ? timeline.seconds() / length : 0);

    const auto key_button = [&](std::string_view caption, std::string_view key, float ems) {
        if (button(theme, caption, std::round(ems * theme.em)))
            input.clicked.push_back(&binding_of(key));
        ImGui::SameLine(0, theme.gap);
    };
    key_button(timeline.playing() ? "Pause" : "Play", keys::play, 3);
    key_button("Previous", keys::previous_clip, 0);
    key_button("Next", keys::next_clip, 0);
    right_text(theme.body, colour::muted,
               fmt::format("{:.2f} / {:.2f} s", timeline.seconds(), length));
    return held ? std::optional(*held * length) : std::nullopt;
}

}  // namespace twinray::viewer
