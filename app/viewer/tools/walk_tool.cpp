// A click stands the camera on a floor, from where the flying keys walk.

#include <fmt/format.h>

#include "app/viewer/tools/file_units.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

/// In model radii: a person's, in the first unit that makes the model the size of a building.
/// Failing that, it suits a model of one storey, or a landscape.
double eye_height_in(const Scene& scene) {
    constexpr double eye_metres = 1.6;
    const glm::dvec3 sides = 2.0 * scene.profile.half_extent;
    const double width = std::max(sides.x, sides.z);
    for (const double metres_per_unit : {scene.metres_per_unit, 1.0, 0.01, 0.001}) {
        const double metres_per_radius = metres_per_unit / scene.world_to_model[0][0];
        const double most_metres = metres_per_unit == scene.metres_per_unit ? 1e5 : 300;
        const double metres = width * metres_per_radius;
        if (metres > 2.5 && metres < most_metres) return eye_metres / metres_per_radius;
    }
    return std::clamp(0.55 * sides.y, 0.01 * width, 0.12 * width);
}

class WalkTool final : public Tool {
public:
    void click(Viewer& viewer) override {
        const std::optional<PickHit> hit = viewer.pick_under_pointer();
        if (!hit) return;
        const std::optional<Walker>& walker = viewer.camera.walker();
        if (!viewer.camera.stand_at(
                *hit, walker ? walker->eye_height() : eye_height_in(viewer.scene()))) {
            return viewer.notices.post(Severity::news, "There is no floor to stand on there");
        }
        // A roof that was cut away to find the floor goes back on.
        viewer.request.section.reset();
    }

    void leave(Viewer& viewer) override { viewer.camera.stop_walking(); }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = "Walk";
        const Keymap& keys = viewer.keymap;
        const std::optional<Walker>& walker = viewer.camera.walker();
        if (!walker) {
            shown.hint = fmt::format("Click a floor to stand on it. {} cuts a roof away.",
                                     keys.label(keys::section));
            return shown;
        }
        shown.hint =
            fmt::format("{} {} {} {} walk, dragging looks around, and a click goes there.",
                        keys.label("W"), keys.label("A"), keys.label("S"), keys.label("D"));
        const FileUnits units(viewer.scene());
        shown.widgets.facts = {
            {fmt::format("Eye height ({}, {})", keys.label("Q"), keys.label("E")),
             units.length_text(walker->eye_height() * units.scale())}};
        return shown;
    }
};

}  // namespace

std::unique_ptr<Tool> make_walk_tool(Viewer& viewer) {
    viewer.camera.set_spinning(false);
    return std::make_unique<WalkTool>();
}

}  // namespace twinray::viewer
