// The cards that say what is being traced, and how fast.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"
#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/widgets.hpp"

namespace twinray::viewer {
namespace {

constexpr std::string_view no_figure = "-";

std::string ray_rate_text(double rays_per_second) {
    return rays_per_second >= 1e9 ? figure(rays_per_second / 1e9) + " G/s"
                                  : figure(rays_per_second / 1e6) + " M/s";
}

std::string bytes_text(std::size_t bytes) {
    return figure(mebibytes(bytes)) + " MiB";
}

std::string mode_label(Mode mode) {
    return fmt::format("Mode {}", static_cast<int>(mode));
}

std::string_view mode_name(Mode mode) {
    return mode_names.at(static_cast<std::size_t>(mode));
}

std::string resolution_text(const OverlayState& state) {
    const auto [width, height] = state.traced_size;
    std::string size = fmt::format("{} × {}", width, height);
    if (state.scale >= 1) return size;
    return fmt::format("{} ({:.0f}%)", size, 100 * state.scale);
}

void draw_remarks(const Theme& theme, const OverlayState& state, ImU32 tint) {
    if (!state.engine_activity && state.remarks.empty()) return;
    rule(theme);
    if (const auto& activity = state.engine_activity) {
        text(theme.body, tint, activity->text);
        if (activity->done) progress_bar(theme, *activity->done, tint);
    }
    for (const std::string& remark : state.remarks) {
        wrapped_text(theme.small, colour::warning, remark);
    }
}

/// Only what the user has changed.
void draw_lighting(const Theme& theme, const FrameRequest& view) {
    if (view.exposure != 0) fact_row(theme, "Exposure", fmt::format("{:+.3g} EV", view.exposure));
    if (view.environment_turn != 0) {
        fact_row(theme, "Panorama", fmt::format("{:.4g}°", view.environment_turn));
    }
    if (!view.denoise) fact_row(theme, "Denoiser", "off");
}

void draw_winner(const Theme& theme, const Side& left, const Side& right) {
    const std::optional<double> lead =
        lead_between(left.figures->trace_ms, right.figures->trace_ms);
    const Side& faster = left.figures->trace_ms < right.figures->trace_ms ? left : right;
    if (!lead) return centred_text(theme.caption, colour::text, "About the same speed");
    centred_text(theme.figure, colour::of_viewport(faster.viewport), figure(*lead) + "×");
    centred_text(theme.strong, colour::text, "faster on " + faster.heading);
}

void draw_racer(const Theme& theme, CardLayout& layout, const Side& side, bool left) {
    const float half = (layout.whole().size().x / theme.em - 1) / 2;
    const bool narrow = half < corner_card_width;
    const Card card(
        theme, layout, left ? "left racer" : "right racer",
        {.anchor = {left ? 0.0F : 1.0F, 0}, .width = narrow ? half : corner_card_width});
    const ImU32 tint = colour::of_viewport(side.viewport);
    const auto& figures = side.figures;
    text(theme.strong, tint, side.heading);
    headline(theme, narrow ? theme.figure : theme.huge_figure, tint,
             figures ? figure(figures->traced_fps()) : std::string(no_figure), "FPS");
    text(theme.body, colour::text, figures ? figure(figures->trace_ms) + " ms a frame" : "");
    if (figures && !narrow)
        right_text(theme.body, colour::text, ray_rate_text(figures->rays_per_second));
    wrapped_text(theme.small, colour::muted, side.device);
}

}  // namespace

void draw_status(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const Card card(theme, layout, "status", {.anchor = {0, 0}, .width = corner_card_width});
    const Side& side = state.sides.front();
    const ImU32 tint = colour::of_viewport(side.viewport);
    const auto& figures = side.figures;
    const std::string none(no_figure);
    text(theme.strong, tint, side.heading);
    wrapped_text(theme.small, colour::muted, side.device);
    const bool vsync = state.switches.vsync;
    headline(theme, theme.figure, state.still ? colour::muted : colour::text,
             figures ? figure(figures->fps) : none,
             state.still ? "FPS before refining"
             : vsync     ? "FPS · vsync"
                         : "FPS");
    fact_row(theme, "Trace", figures ? figure(figures->trace_ms) + " ms" : none);
    fact_row(theme, "Rays", figures ? ray_rate_text(figures->rays_per_second) : none);
    fact_row(theme, "Triangles", grouped(state.model->scene->triangles));
    fact_row(theme, "Resolution", resolution_text(state));
    if (shows_look(state.view.mode)) fact_row(theme, "Look", name_of(state.view.look));
    if (state.view.is_studio()) draw_lighting(theme, state.view);
    if (state.view.surface != SurfaceView::material)
        fact_row(theme, "Surface", name_of(state.view.surface));
    if (const double angle = state.view.camera.field_of_view; angle != standard_field_of_view) {
        fact_row(theme, "Field of view", fmt::format("{:.3g}°", angle));
    }
    fact_row(theme, mode_label(state.view.mode), mode_name(state.view.mode));
    draw_remarks(theme, state, tint);
}

void draw_compact_status(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const Card card(theme, layout, "compact status", {.anchor = {0, 0}, .width = list_card_width});
    const Side& side = state.sides.front();
    const ImU32 tint = colour::of_viewport(side.viewport);
    text(theme.strong, state.still ? colour::muted : colour::text,
         fmt::format("{} FPS", side.figures ? figure(side.figures->fps) : no_figure));
    ImGui::SameLine(0, 3 * theme.gap);
    text(theme.strong, tint, side.label);
    const SurfaceView surface = state.view.surface;
    right_text(
        theme.body, colour::muted,
        mode_label(state.view.mode) +
            (surface == SurfaceView::material ? "" : fmt::format(" · {}", name_of(surface))));
    if (const auto& activity = state.engine_activity; activity && !state.still)
        text(theme.small, tint, activity->text);
    for (const std::string& remark : state.remarks)
        wrapped_text(theme.small, colour::warning, remark);
}

void draw_racers(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    draw_racer(theme, layout, state.sides.front(), true);
    draw_racer(theme, layout, state.sides.back(), false);
}

void draw_ratio(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const Side& left = state.sides.front();
    const Side& right = state.sides.back();
    const bool fits_between = ImGui::GetIO().DisplaySize.x > 3 * (corner_card_width + 1) * theme.em;
    const Card card(
        theme, layout, "ratio",
        {.anchor = {0.5F, fits_between ? 0.0F : 1.0F}, .width = corner_card_width, .opaque = true});
    if (left.figures && right.figures && !state.engine_activity) draw_winner(theme, left, right);
    // The caption names the mode.
    if (state.switches.presenting) return draw_remarks(theme, state, colour::accent);
    centred_text(theme.small, colour::muted,
                 fmt::format("{} · {}", mode_label(state.view.mode), mode_name(state.view.mode)));
    if (shows_look(state.view.mode)) {
        centred_text(theme.small, colour::muted, fmt::format("{} look", name_of(state.view.look)));
    }
    centred_text(theme.small, colour::muted,
                 fmt::format("{} each · {} triangles", resolution_text(state),
                             grouped(state.model->scene->triangles)));
    draw_remarks(theme, state, colour::accent);
}

void draw_model(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    const Model& model = *state.model;
    const Card card(theme, layout, "model", {.anchor = {0, 1}, .width = corner_card_width});
    wrapped_text(theme.strong, colour::text, model.name);
    fact_row(theme, "Vertices", grouped(model.scene->positions.size()));
    if (model.dropped_triangles > 0) {
        fact_row(theme, "Triangles dropped", grouped(model.dropped_triangles));
    }
    fact_row(theme, "Parts", grouped(model.scene->parts.size()));
    fact_row(theme, "Materials", grouped(model.scene->materials.size()));
    fact_row(theme, "Textures", grouped(model.scene->textures.size()));
    fact_row(theme, "Size",
             fmt::format("{:.4g} × {:.4g} × {:.4g}", model.size.x, model.size.y, model.size.z));
    fact_row(theme, "Memory", bytes_text(state.host_bytes));
    if (state.device_bytes > 0) fact_row(theme, "GPU memory", bytes_text(state.device_bytes));
}

void draw_messages(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    if (!state.work && state.notices.empty()) return;
    const float window_width = ImGui::GetIO().DisplaySize.x;
    // Between the cards in the corners, unless that leaves too little room.
    const float between = window_width - (2 * corner_card_width + 6) * theme.em;
    const float width = std::max(between, std::min(22 * theme.em, window_width - 4 * theme.em));
    const Card card(theme, layout, "messages", {.anchor = {0.5F, 1}, .opaque = true});
    for (const Notice& notice : state.notices) {
        const ImU32 tint = notice.severity == Severity::error     ? colour::error
                           : notice.severity == Severity::warning ? colour::warning
                                                                  : colour::text;
        wrapped_text(theme.body, tint, notice.text, width);
    }
    if (const auto& work = state.work) {
        wrapped_text(theme.strong, colour::text, work->text, width);
        if (work->done) progress_bar(theme, *work->done, colour::accent);
        key_cap(theme, keys::stop);
        ImGui::SameLine();
        text(theme.body, colour::muted, "stops it");
        // A steady width keeps the bar from jumping as the words change.
        ImGui::SameLine(std::min(width, 22 * theme.em));
        ImGui::Dummy({0, 0});
    }
}

}  // namespace twinray::viewer
