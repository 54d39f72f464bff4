#include "app/viewer/tools/part_actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/viewer/viewer.hpp"
#include "core/scene/parts.hpp"

namespace twinray::viewer {
namespace {

PartSet hidden_in(const Viewer& viewer) {
    const std::shared_ptr<const PartSet>& hidden = viewer.request.pose.hidden;
    return hidden ? *hidden : hidden_at_first(viewer.scene());
}

void tell_how_to_undo(Viewer& viewer, std::string_view done, std::uint32_t part) {
    viewer.notices.post(Severity::news,
                        fmt::format("{} {}; {} shows all parts", done,
                                    viewer.scene().parts[part].name, keys::show_all));
}

}  // namespace

void select_part(Viewer& viewer, std::uint32_t part) {
    viewer.selection.emplace(viewer.scene(), part, viewer.view().pose);
    viewer.camera.set_spinning(false);
}

void frame_selection(Viewer& viewer) {
    const PoseRequest pose = viewer.view().pose;
    viewer.camera.frame(
        profile_of(viewer.scene(), viewer.selection ? viewer.selection->alone_in(pose) : pose));
}

void set_hidden(Viewer& viewer, std::uint32_t part, bool hidden) {
    PartSet branch(viewer.scene().parts.size());
    branch.at(part) = true;
    branch = with_descendants(viewer.scene(), std::move(branch));
    PartSet all = hidden_in(viewer);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (branch[i]) all[i] = hidden;
    }
    viewer.request.pose.hidden = std::make_shared<const PartSet>(std::move(all));
}

void hide_part(Viewer& viewer) {
    if (const std::optional<Selection> selection = std::exchange(viewer.selection, std::nullopt)) {
        set_hidden(viewer, selection->part, true);
        return tell_how_to_undo(viewer, "Hid", selection->part);
    }
    PartSet hidden = hidden_in(viewer);
    const std::optional<PickHit> hit = viewer.pick_under_pointer();
    if (!hit) return viewer.notices.post(Severity::news, "Point at a part to hide it");
    hidden.at(hit->part) = true;
    viewer.request.pose.hidden = std::make_shared<const PartSet>(std::move(hidden));
    tell_how_to_undo(viewer, "Hid", hit->part);
}

void isolate_part(Viewer& viewer) {
    if (!viewer.selection) {
        if (const std::optional<PickHit> hit = viewer.pick_under_pointer())
            select_part(viewer, hit->part);
    }
    if (!viewer.selection)
        return viewer.notices.post(Severity::news, "Select a part to isolate it");
    viewer.request.pose = viewer.selection->alone_in(viewer.request.pose);
    tell_how_to_undo(viewer, "Isolated", viewer.selection->part);
    viewer.measure_visible();
    frame_selection(viewer);
}

void show_all_parts(Viewer& viewer) {
    const std::vector<Part>& parts = viewer.scene().parts;
    viewer.request.pose.hidden = std::ranges::any_of(parts, &Part::starts_hidden)
                                     ? std::make_shared<const PartSet>(parts.size(), false)
                                     : nullptr;
}

void set_explosion(Viewer& viewer, double amount) {
    if (viewer.scene().parts.size() < 2) throw std::runtime_error("this model is all one part");
    viewer.request.pose.explosion = std::clamp(std::round(amount * 100) / 100, 0.0, max_explosion);
    viewer.measure_visible();
}

Slider explosion_slider(const Viewer& viewer) {
    const double amount = viewer.request.pose.explosion;
    return {"Explode", fmt::format("{:.2f}", amount), amount, 0, max_explosion, set_explosion};
}

}  // namespace twinray::viewer
