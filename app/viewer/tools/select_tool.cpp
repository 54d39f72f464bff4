// A click selects a part. The card says what it is.

#include <fmt/format.h>

#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/viewer/tools/file_units.hpp"
#include "app/viewer/tools/part_actions.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

std::string material_text(const Scene& scene, const Selection& selection) {
    if (selection.materials.empty()) return "none";
    const std::uint32_t index =
        selection.hit ? scene.faces[selection.hit->triangle].material : selection.materials.front();
    std::string name = printable(scene.materials[index].name.data());
    if (name.empty()) name = fmt::format("#{}", index);
    const std::size_t others = selection.materials.size() - 1;
    return others == 0 ? name : fmt::format("{}, and {} more", name, others);
}

/// The pose, without what it hides.
PoseRequest placing_of(const Viewer& viewer) {
    PoseRequest pose = viewer.view().pose;
    pose.hidden = nullptr;
    return pose;
}

class SelectTool final : public Tool {
public:
    void click(Viewer& viewer) override {
        const std::optional<PickHit> hit = viewer.pick_under_pointer();
        viewer.selection.reset();
        if (hit) select_part(viewer, hit->part);
        if (viewer.selection) viewer.selection->hit = hit;
        clicked_in_ = placing_of(viewer);
    }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        if (!viewer.selection) return shown;
        const Selection& selection = *viewer.selection;
        const Scene& scene = viewer.scene();
        const Part& part = scene.parts[selection.part];
        const FileUnits units(scene);

        shown.title = fmt::format("{:.200}", printable(part.name));
        auto& facts = shown.widgets.facts;
        facts = {{"Material", material_text(scene, selection)},
                 {"Triangles", grouped(part.triangles)}};
        const Bounds& box = selection.bounds;
        if (!box.empty())
            facts.emplace_back("Size", units.size_text(glm::abs(units.vector(box.high - box.low))));
        shown.widgets.choices = {{"Frame", frame_selection},
                                 {"Isolate", isolate_part},
                                 {"Hide", hide_part},
                                 {"Show all", show_all_parts}};

        // Nothing is marked that has since moved, or that an explosion has taken from its place.
        const PoseRequest placing = placing_of(viewer);
        if (selection.hit && placing == clicked_in_ && placing.explosion == 0) {
            facts.emplace_back("Point", units.point_text(units.point(selection.hit->position)));
            shown.annotations.marks.push_back({selection.hit->position});
        } else if (!selection.hit && placing == PoseRequest() && !box.empty() &&
                   box.radius() < 0.9 * viewer.visible().radius()) {
            // A part that was chosen by name may lie behind others.
            shown.annotations.add_box(box, Annotations::highlight);
        }
        return shown;
    }

private:
    PoseRequest clicked_in_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Viewer& /*viewer*/) {
    return std::make_unique<SelectTool>();
}

}  // namespace twinray::viewer
