#include "app/viewer/lists/part_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/viewer/tools/part_actions.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {

PartList::PartList(const Viewer& viewer) {
    follow(viewer);
}

void PartList::list_parts() {
    const std::vector<Part>& parts = scene_->parts;
    entries_.assign(parts.size(), {});
    for (std::size_t i = parts.size(); i-- > 0;) {
        if (parts[i].parent >= 0) entries_[parts[i].parent].branch_size += entries_[i].branch_size;
    }
    order_.resize(parts.size());
    // Where the next child of each part goes; the last is for the roots.
    std::vector<std::uint32_t> next(parts.size() + 1);
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const int parent = parts[i].parent;
        Entry& entry = entries_[i];
        entry.folded_name = folded(parts[i].name);
        entry.depth = parent < 0 ? 0 : entries_[parent].depth + 1;
        // A part that holds all the rest would otherwise be the only row.
        entry.is_open = entry.branch_size + entry.depth == parts.size();
        std::uint32_t& place = next[parent < 0 ? parts.size() : parent];
        order_[place] = i;
        next[i] = place + 1;
        place += entry.branch_size;
    }
}

void PartList::search() {
    const std::string wanted = folded(query());
    rows_.clear();
    current_.reset();
    for (std::size_t i = 0; i < order_.size();) {
        const std::uint32_t part = order_[i];
        const Entry& entry = entries_[part];
        i += wanted.empty() && !entry.is_open ? entry.branch_size : 1;
        if (entry.folded_name.find(wanted) == std::string::npos) continue;
        if (part == selected_) current_ = rows_.size();
        rows_.push_back(part);
    }
}

void PartList::follow(const Viewer& viewer) {
    hidden_ = viewer.request.pose.hidden;
    const auto& shown = viewer.models.shown();
    const bool is_new = shown && std::exchange(scene_, shown->model.scene) != scene_;
    if (is_new) list_parts();
    const auto selected = viewer.selection ? std::optional(viewer.selection->part) : std::nullopt;
    if (std::exchange(selected_, selected) == selected && !is_new) return;
    for (int part = selected ? scene_->parts[*selected].parent : -1; part >= 0;
         part = scene_->parts[part].parent) {
        entries_[part].is_open = true;
    }
    search();
    if (selected && !current_) set_query("");
}

std::string PartList::title() const {
    if (query().empty()) return fmt::format("Parts · {}", grouped(order_.size()));
    return fmt::format("Parts · {} of {}", grouped(rows_.size()), grouped(order_.size()));
}

bool PartList::is_hidden(std::uint32_t part) const {
    return hidden_ ? (*hidden_)[part] : scene_->parts[part].starts_hidden;
}

ListRow PartList::row(std::size_t index) const {
    const std::uint32_t part = rows_.at(index);
    const Entry& entry = entries_[part];
    ListRow row{fmt::format("{:.100}", printable(scene_->parts[part].name)),
                grouped(scene_->parts[part].triangles)};
    row.is_visible = !is_hidden(part);
    if (!query().empty()) return row;
    row.depth = entry.depth;
    if (entry.branch_size > 1) row.is_open = entry.is_open;
    return row;
}

Widgets PartList::widgets(const Viewer& viewer) const {
    Widgets below;
    if (order_.size() > 1) below.sliders = {explosion_slider(viewer)};
    below.choices = {{"Show all", show_all_parts}};
    return below;
}

void PartList::act(Viewer& viewer, Action action, std::size_t index) {
    const std::uint32_t part = rows_.at(index);
    if (action == Action::toggle_open) {
        entries_[part].is_open ^= true;
        return search();
    }
    if (action == Action::toggle_visible) {
        set_hidden(viewer, part, !is_hidden(part));
    } else {
        select_part(viewer, part);
    }
    if (action == Action::activate) {
        frame_selection(viewer);
        has_focus = false;
    }
    follow(viewer);
}

}  // namespace twinray::viewer
