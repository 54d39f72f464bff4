#include "app/viewer/tools/occlusion.hpp"

#include <algorithm>

#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

constexpr double pixels_per_piece = 3;
/// Bounds the rays that are cast for each picture.
constexpr double most_pieces = 6000;

/// A stretch of a line that is short on the screen.
struct Piece {
    const Annotations::Line* line;
    glm::dvec3 from;
    glm::dvec3 to;
};

double length_on_screen(const PaneView& pane, const Annotations::Line& line) {
    return glm::distance(pane.place_of(line.from), pane.place_of(line.to));
}

/// The point of a line that is seen at a share of the way along it.
glm::dvec3 point_seen_at(const PaneView& pane, const Annotations::Line& line, double share) {
    if (pane.camera.orthographic) return glm::mix(line.from, line.to, share);
    const double near_start = (1 - share) * project(pane.camera, pane.size, line.to).z;
    const double near_end = share * project(pane.camera, pane.size, line.from).z;
    return glm::mix(line.from, line.to, near_end / (near_start + near_end));
}

std::vector<Piece> pieces_of(const PaneView& pane, const std::vector<Annotations::Line>& lines) {
    double all_pixels = 0;
    for (const Annotations::Line& line : lines) all_pixels += length_on_screen(pane, line);
    const double step = std::max(pixels_per_piece, all_pixels / most_pieces);
    std::vector<Piece> pieces;
    for (const Annotations::Line& line : lines) {
        const int count = 1 + static_cast<int>(length_on_screen(pane, line) / step);
        glm::dvec3 from = line.from;
        for (int i = 1; i <= count; ++i) {
            const glm::dvec3 to = point_seen_at(pane, line, 1.0 * i / count);
            pieces.push_back({&line, std::exchange(from, to), to});
        }
    }
    return pieces;
}

}  // namespace

VisibleLines sort_by_visibility(Viewer& viewer, const PaneView& pane,
                                std::span<const Annotations::Line> lines) {
    // Of the distance from the eye, so that a surface does not hide what lies on it.
    constexpr double slack = 2e-3;
    std::vector<Annotations::Line> in_view;
    for (Annotations::Line line : lines) {
        if (pane.clip(line.from, line.to)) in_view.push_back(line);
    }
    const std::vector<Piece> pieces = pieces_of(pane, in_view);
    std::vector<PickRay> sights;
    sights.reserve(pieces.size());
    for (const Piece& piece : pieces) {
        sights.push_back(
            ray_through(pane.camera, pane.size,
                        project(pane.camera, pane.size, (piece.from + piece.to) / 2.0)));
    }
    const std::vector<std::optional<PickHit>> hits = viewer.viewports.cast(sights, viewer.view());

    VisibleLines sorted;
    const Annotations::Line* last_line = nullptr;
    const std::vector<Annotations::Line>* last_list = nullptr;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const auto& [line, from, to] = pieces[i];
        const double beyond =
            hits[i] ? glm::dot((from + to) / 2.0 - hits[i]->position, sights[i].direction) : 0;
        auto& list =
            beyond > slack * glm::distance(from, pane.camera.eye) ? sorted.hidden : sorted.seen;
        if (line != last_line || &list != last_list)
            list.push_back({from, to, line->colour, line->thin});
        list.back().to = to;
        last_line = line;
        last_list = &list;
    }
    return sorted;
}

}  // namespace twinray::viewer
