#include "core/film/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/lanes/colour.hpp"
#include "core/lanes/maths.hpp"

namespace twinray {
namespace {

using Reading = ExposureMeter::Reading;

constexpr Size view_size{32, 32};
constexpr int views = 4;
constexpr Size panorama_size{96, 48};
/// Pixels are averaged in squares of this side, so that noise is not taken for highlights.
constexpr int cell_side = 4;

struct Range {
    float least;
    float most;
};

/// Which parts of a picture the exposure is set by, ranked from dark to bright, and between which
/// values their brightness is left as it is.
struct Metering {
    Range ranks;
    Range brightness;
    /// The share of the moving frame's light that paths must keep.
    float least_kept;
};
/// Highlights keep their form, but for the very brightest, which are lamps and glints.
constexpr Metering from_outside{{0.75F, 0.95F}, {0.25F, 0.85F}, 0.97F};
/// The eye adapts to a room's walls, and lets patches of sun burn out.
constexpr Metering from_inside{{0.3F, 0.7F}, {0.42F, 0.6F}, 1};

struct Cell {
    float brightness;
    float coverage;
    float lightness;
    /// Negative far from the horizon. A picture from outside is all one sector.
    int sector;
};

void add_cells(const std::vector<glm::vec4>& light, Size size, bool panorama,
               std::vector<Cell>& cells) {
    for (int top = 0; top < size.height; top += cell_side) {
        for (int left = 0; left < size.width; left += cell_side) {
            glm::vec4 sum(0);
            for (int i = 0; i < cell_side * cell_side; ++i)
                sum += light[(top + i / cell_side) * size.width + left + i % cell_side];
            const glm::vec3 colour = glm::max(glm::vec3(sum), 0.0F) / std::max(sum.w, 1e-3F);
            const bool is_level = top >= size.height / 4 && top < size.height * 3 / 4;
            const int sector = is_level ? left * ExposureMeter::sectors / size.width : -1;
            cells.push_back({largest(colour), sum.w / (cell_side * cell_side),
                             std::sqrt(luminance(colour)), panorama ? sector : 0});
        }
    }
}

/// Every figure changes continuously with the cells.
Reading reading_of(std::vector<Cell> cells, Range ranks) {
    std::ranges::stable_sort(cells, {}, &Cell::brightness);
    float total = 1e-6F;
    for (const Cell& cell : cells) total += cell.coverage;
    float rank = 0;
    Reading reading{.coverage = total / static_cast<float>(cells.size())};
    for (const Cell& cell : cells) {
        const float share = cell.coverage / total;
        const float overlap = std::min(rank + share, ranks.most) - std::max(rank, ranks.least);
        reading.key += cell.brightness * std::max(overlap, 0.0F) / (ranks.most - ranks.least);
        if (cell.sector >= 0) reading.lightness.at(cell.sector) += cell.lightness * share;
        rank += share;
    }
    return reading;
}

float exposure_of(const Reading& reading, Range range) {
    // What is blacker than this has nothing to show.
    constexpr float darkest = 1e-3F;
    if (reading.coverage < 1e-4F) return 1;
    const float key = std::max(reading.key, darkest);
    return std::clamp(key, range.least, range.most) / key;
}

/// Paths may find less light than the moving frame assumes, and must not darken the picture,
/// whichever way the eye looks. The sector that loses most decides, through a smooth maximum.
float exposure_of(const Reading& paths, const Reading& preview, const Metering& metering) {
    constexpr double sharpness = 48;
    constexpr float most_made_up = 8;

    double sum = 0;
    double weights = 1e-20;
    for (int i = 0; i < ExposureMeter::sectors; ++i) {
        const float lost =
            std::min(preview.lightness.at(i) / (paths.lightness.at(i) + 1e-9F), most_made_up);
        sum += preview.lightness.at(i) * std::pow(lost, sharpness);
        weights += preview.lightness.at(i);
    }
    const float loss =
        metering.least_kept * static_cast<float>(std::pow(sum / weights, 2 / sharpness));
    return std::max(exposure_of(paths, metering.brightness),
                    exposure_of(preview, metering.brightness) * loss);
}

/// The request without all that the meter ignores.
FrameRequest lighting_of(const FrameRequest& request) {
    return {.camera = {},
            .size = view_size,
            .mode = Mode::plain,
            .look = Look::studio,
            .pose = {.hidden = request.pose.hidden},
            .light = request.light,
            .section = request.section,
            .surface = request.surface,
            .floor = false,
            // A panorama is in the picture, so it counts.
            .transparent_background = request.environment == nullptr,
            .environment = request.environment,
            .environment_turn = request.environment_turn,
            .fill = request.fill,
            .denoise = false};
}

}  // namespace

float ExposureMeter::exposure_for(const FrameRequest& request, const Trace& trace) {
    if (!request.is_studio()) return 1;
    const bool with_paths = request.look == Look::realistic || request.samples.count > 0;
    const auto exposure_at = [&](Readings& known, const FrameRequest& place,
                                 const Metering& metering) {
        const Reading& preview = read(known, place, false, trace);
        return with_paths ? exposure_of(read(known, place, true, trace), preview, metering)
                          : exposure_of(preview, metering.brightness);
    };
    FrameRequest place = lighting_of(request);
    const float outside = exposure_at(outside_, place, from_outside);

    // From beyond its box, the model covers at most half of all directions.
    const SweptProfile& bulk = scene_.profile;
    if (request.camera.orthographic ||
        glm::any(glm::greaterThan(glm::abs(request.camera.eye - bulk.centre), bulk.half_extent)))
        return outside;
    place.camera = {.eye = request.camera.eye, .target = request.camera.eye - glm::dvec3(0, 0, 1)};
    place.size = panorama_size;
    place.pose = request.pose;
    place.transparent_background = true;
    const float enclosure = smooth_step(0.5F, 0.8F, read(inside_, place, false, trace).coverage);
    if (enclosure == 0) return outside;
    return outside * std::pow(exposure_at(inside_, place, from_inside) / outside, enclosure);
}

const Reading& ExposureMeter::read(Readings& known, const FrameRequest& request, bool with_paths,
                                   const Trace& trace) {
    if (known.request != request) known = {request, std::nullopt, std::nullopt};
    std::optional<Reading>& reading = with_paths ? known.paths : known.preview;
    if (reading) return *reading;

    const bool panorama = &known == &inside_;
    FrameRequest view = request;
    view.samples = {0, with_paths ? 1 : 0};
    std::vector<Cell> cells;
    for (int i = 0; i < (panorama ? 1 : views); ++i) {
        if (!panorama) {
            // Between the axes, so that no flat model is seen edge-on.
            view.camera =
                standard_camera(2 * i + 1, 2 * views, standard_distance * scene_.profile.radius());
            view.camera.eye += scene_.profile.centre;
            view.camera.target += scene_.profile.centre;
        }
        add_cells(trace(view, panorama), view.size, panorama, cells);
    }
    return reading.emplace(
        reading_of(std::move(cells), (panorama ? from_inside : from_outside).ranks));
}

}  // namespace twinray
