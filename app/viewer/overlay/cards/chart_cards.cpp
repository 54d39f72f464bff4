// The cards that draw numbers as pictures.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/output/figures.hpp"
#include "app/output/heat_legend.hpp"
#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

/// The powers of ten around every engine's history. Only a logarithmic axis shows two engines that
/// are a hundred times apart.
std::pair<int, int> decades_of(const std::vector<History>& histories) {
    float least = 1e6F;
    float most = 1e-3F;
    for (const auto& history : histories) {
        for (const float ms : history.trace_ms) {
            least = std::min(least, std::max(ms, 1e-3F));
            most = std::max(most, ms);
        }
    }
    const int low = static_cast<int>(std::floor(std::log10(std::min(least, most))));
    return {low, std::max(low + 1, static_cast<int>(std::ceil(std::log10(most))))};
}

std::string check_text(const Summary& summary) {
    const std::size_t different = summary.check->different_pixels;
    return fmt::format("The pictures {}: {} of {} pixels differ",
                       summary.speed_up ? "agree" : "do not agree", grouped(different),
                       grouped(summary.configuration.size.area()));
}

}  // namespace

void draw_graph(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const auto& histories = state.history;
    if (std::ranges::all_of(histories,
                            [](const auto& history) { return history.trace_ms.size() < 2; }))
        return;
    const Card card(theme, layout, "graph", {.anchor = {1, 1}, .width = corner_card_width});
    text(theme.small, colour::muted, "Trace, ms");
    for (std::size_t i = 0; i < histories.size(); ++i) {
        if (histories[i].trace_ms.empty()) continue;
        ImGui::SameLine(0, 0.6F * theme.em);
        text(theme.small, colour::of_viewport(i), histories[i].label);
    }

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, 5 * theme.em);
    ImGui::Dummy(size);
    const auto [low, high] = decades_of(state.history);
    const float left = corner.x + 2.3F * theme.em;
    const float right = corner.x + size.x;
    const auto y_of = [&, low = low, high = high](float power) {
        const float share = (power - static_cast<float>(low)) / static_cast<float>(high - low);
        return corner.y + std::lerp(size.y - 0.5F * theme.em, 0.7F * theme.em, share);
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::PushFont(theme.small);
    for (int power = low; power <= high; ++power) {
        const float y = std::round(y_of(static_cast<float>(power)));
        list.AddRectFilled({left, y}, {right, y + std::ceil(theme.em / 24)}, colour::faint);
        if (high - low > 4 && (power - low) % 2 == 1) continue;
        const std::string label = fmt::format("{:g}", std::pow(10.0, power));
        list.AddText({std::round(left - 0.3F * theme.em - width_of(theme.small, label)),
                      std::round(y - ImGui::GetFontSize() / 2)},
                     colour::muted, label.c_str());
    }
    ImGui::PopFont();

    const float step = (right - left) / (FrameMeter::history_length - 1);
    for (std::size_t viewport = 0; viewport < histories.size(); ++viewport) {
        const std::deque<float>& history = histories[viewport].trace_ms;
        for (std::size_t i = 0; i < history.size(); ++i) {
            list.PathLineTo({right - step * static_cast<float>(history.size() - 1 - i),
                             y_of(std::log10(std::max(history[i], 1e-3F)))});
        }
        list.PathStroke(colour::of_viewport(viewport), ImDrawFlags_None, theme.em / 9);
    }
}

void draw_heat_legend(const Theme& theme, CardLayout& layout, bool in_corner) {
    const Card card(
        theme, layout, "legend",
        {.anchor = in_corner ? glm::vec2(0, 1) : glm::vec2(0.5F, 0), .width = corner_card_width});
    centred_text(theme.body, colour::text, heat_legend_title);
    const auto labels = heat_legend_labels();
    draw_heat_scale(theme, labels);
}

void draw_heat_scale(const Theme& theme, std::span<const std::string> labels) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = std::round(0.8F * theme.em);
    const auto share_of = [](std::size_t stop) {
        return static_cast<float>(stop) / (heat_stops.size() - 1);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i + 1 < heat_stops.size(); ++i) {
        const ImU32 from = colour::of_pixel(heat_stops[i]);
        const ImU32 to = colour::of_pixel(heat_stops[i + 1]);
        list.AddRectFilledMultiColor({corner.x + width * share_of(i), corner.y},
                                     {corner.x + width * share_of(i + 1), corner.y + height}, from,
                                     to, to, from);
    }
    ImGui::Dummy({width, height});
    const float start = ImGui::GetCursorPosX();
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(labels.size() - 1);
        if (i > 0) ImGui::SameLine();
        ImGui::SetCursorPosX(
            std::round(start + (width - width_of(theme.small, labels[i])) * share));
        text(theme.small, colour::muted, labels[i]);
    }
}

void draw_results(const Theme& theme, CardLayout& layout, const std::vector<Summary>& results) {
    const Card card(theme, layout, "results",
                    {.anchor = {0.5F, 0.5F}, .width = 27, .opaque = true});
    const Summary& first = results.front();
    text(theme.strong, colour::text,
         fmt::format("{} frames", first.repeats.front().frame_ms.size()));
    right_text(theme.body, colour::muted,
               fmt::format("mode {} · {} × {}", first.configuration.mode,
                           first.configuration.size.width, first.configuration.size.height));
    double best_fps = 0;
    for (const Summary& summary : results) best_fps = std::max(best_fps, summary.statistics.fps);

    for (const Summary& summary : results) {
        const Statistics& figures = summary.statistics;
        const ImU32 tint = colour::of_viewport(&summary - results.data());
        rule(theme);
        text(theme.strong, tint, contender_name(summary.configuration));
        if (summary.check && summary.speed_up) {
            right_text(theme.strong, tint, figure(*summary.speed_up) + "× as fast");
        }
        headline(theme, theme.figure, colour::text, figure(figures.fps), "FPS");
        progress_bar(theme, static_cast<float>(figures.fps / best_fps), tint);
        wrapped_text(theme.body, colour::muted,
                     fmt::format("{} s in all · median {} ms · {} ms more to present",
                                 figure(figures.seconds), figure(figures.median_ms),
                                 figure(figures.present_ms.value_or(0))));
        if (summary.check) {
            wrapped_text(theme.body, summary.speed_up ? colour::muted : colour::error,
                         check_text(summary));
        }
        for (const std::string& warning : summary.warnings)
            wrapped_text(theme.small, colour::warning, capitalised(warning));
    }
    rule(theme);
    key_cap(theme, keys::stop);
    ImGui::SameLine();
    text(theme.body, colour::muted, "closes this");
}

}  // namespace twinray::viewer
