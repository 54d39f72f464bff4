#include "app/viewer/tools/selection.hpp"

#include "core/scene/parts.hpp"

namespace twinray::viewer {
namespace {

std::vector<std::uint32_t> materials_in(const Scene& scene, const Pose& pose) {
    if (scene.materials.size() == 1) return {0};
    std::vector<bool> used(scene.materials.size());
    const auto note = [&](IndexRange faces) {
        for (std::uint32_t i = faces.first; i < faces.end(); ++i)
            used[scene.faces[i].material] = true;
    };
    for (const VisibleGeometry& run : pose.baked) note(scene.baked[run.index].faces);
    std::vector<bool> seen(scene.geometries.size());
    for (const VisibleGeometry& copy : pose.instances) {
        if (!seen[copy.index]) note(scene.geometries[copy.index].faces);
        seen[copy.index] = true;
    }
    std::vector<std::uint32_t> materials;
    for (std::uint32_t i = 0; i < used.size(); ++i) {
        if (used[i]) materials.push_back(i);
    }
    return materials;
}

}  // namespace

Selection::Selection(const Scene& scene, std::uint32_t selected, PoseRequest shown)
    : part(selected) {
    PartSet top(scene.parts.size());
    top.at(part) = true;
    parts = std::make_shared<const PartSet>(with_descendants(scene, std::move(top)));
    shown.explosion = 0;
    const Pose pose(scene, alone_in(shown));
    materials = materials_in(scene, pose);
    bounds = exact_bounds(scene, pose);
}

PoseRequest Selection::alone_in(PoseRequest pose) const {
    PartSet others = *parts;
    others.flip();
    pose.hidden = std::make_shared<const PartSet>(std::move(others));
    return pose;
}

}  // namespace twinray::viewer
