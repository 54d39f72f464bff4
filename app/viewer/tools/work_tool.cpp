// Colours each block or warp by its time, its lanes in use, or who drew it.

#include <fmt/core.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "app/output/figures.hpp"
#include "app/output/heat_legend.hpp"
#include "app/timing/summary.hpp"
#include "app/viewer/tools/side_answers.hpp"
#include "core/inspection/work_map.hpp"

namespace twinray::viewer {
namespace {

enum Shown { time, lanes, worker, measure_count };

constexpr std::array<std::string_view, measure_count> measure_names{"Time", "Lanes in use",
                                                                    "Who drew it"};

/// A work map, and the figures that its colours and its card need.
struct Work {
    explicit Work(WorkMap measured) : map(std::move(measured)) {
        std::vector<double> times;
        times.reserve(map.cells.size());
        for (const WorkCell& cell : map.cells) times.push_back(cell.microseconds);
        slowest = std::ranges::max(times);
        // A cell whose thread was interrupted would otherwise leave all the others dark.
        brightest = percentile(std::move(times), 0.99);
        lane_share = map.lane_use().share();
    }

    WorkMap map;
    double slowest;
    double brightest;
    double lane_share;
};

Pixel colour_of(const WorkCell& cell, const Work& work, Shown measure) {
    constexpr Pixel veil = 0xC8FFFFFF;
    if (measure == time)
        return veil &
               heat_colour(static_cast<float>(cell.microseconds / std::max(work.brightest, 1e-3)));
    if (measure == lanes)
        return cell.lanes.issued == 0 ? 0
                                      : veil & heat_colour(static_cast<float>(cell.lanes.share()));
    // Steps of the golden angle keep any number of hues apart.
    const float turns = static_cast<float>(cell.worker) * std::numbers::phi_v<float> + 0.58F;
    const float hue = 2 * std::numbers::pi_v<float> * turns;
    const glm::vec3 rgb = 0.6F + 0.4F * glm::cos(hue - glm::vec3(0, 2.09F, 4.19F));
    return pixel_of(glm::vec4(rgb, 0.55F) * 255.0F);
}

Layer veil_of(const Work& work, Shown measure, glm::ivec2 position) {
    constexpr int least_outlined = 16;
    const WorkMap& map = work.map;
    Layer layer{position, Image(map.picture)};
    const int gap = map.cell.height >= least_outlined ? 1 : 0;
    const int across = map.grid().width;
    for (int i = 0; i < static_cast<int>(map.cells.size()); ++i) {
        const Pixel colour = colour_of(map.cells[i], work, measure);
        const glm::ivec2 corner(i % across * map.cell.width, i / across * map.cell.height);
        const int columns = std::min(map.cell.width - gap, map.picture.width - corner.x);
        const int end = std::min(corner.y + map.cell.height - gap, map.picture.height);
        for (int y = corner.y; y < end; ++y)
            std::fill_n(layer.image.target().row(y) + corner.x, columns, colour);
    }
    return layer;
}

std::string microseconds_text(double microseconds) {
    return microseconds >= 1000 ? figure(microseconds / 1000) + " ms"
                                : figure(microseconds) + " µs";
}

std::string percent_text(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

class WorkTool final : public Tool {
public:
    bool step(Viewer& viewer, int by) override {
        go_to(viewer, (measure_ + by + measure_count) % measure_count);
        return true;
    }

    void go_to(Viewer& viewer, int position) override {
        measure_ = static_cast<Shown>(position);
        draw(viewer);
    }

    void update(Viewer& viewer) override {
        if (work_.update(viewer) || viewer.view().size != drawn_size_) draw(viewer);
    }

    [[nodiscard]] bool waiting() const override { return work_.waiting(); }
    [[nodiscard]] bool outlasts_model() const override { return true; }
    [[nodiscard]] Layers layers() const override { return layers_; }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = "The work";
        for (int i = 0; i < measure_count; ++i) {
            shown.widgets.choices.push_back({std::string(measure_names.at(i)),
                                             [i](Viewer& v) { v.tools.go_to(i); }, i == measure_});
        }
        for (const std::size_t viewport : viewer.viewports.active()) {
            const Work* work = work_.of(viewport);
            Widgets& side = shown.sides.emplace_back();
            if (work != nullptr)
                describe(*work, viewer.viewports.at(viewport).type().on_host(),
                         viewer.camera.pointer(), side);
        }
        return shown;
    }

private:
    void draw(const Viewer& viewer) {
        drawn_size_ = viewer.view().size;
        layers_.clear();
        const std::vector<std::size_t> active = viewer.viewports.active();
        for (std::size_t place = 0; place < active.size(); ++place) {
            const Work* work = work_.of(active[place]);
            if (work == nullptr || work->map.picture != drawn_size_) continue;
            const int left = static_cast<int>(place) * (drawn_size_.width + viewer.viewports.gap());
            layers_.push_back(std::make_shared<const Layer>(veil_of(*work, measure_, {left, 0})));
        }
    }

    void describe(const Work& work, bool on_host, glm::ivec2 pointer, Widgets& widgets) const {
        const WorkMap& map = work.map;
        widgets.facts = {
            {on_host ? "Blocks" : "Warps", fmt::format("{} of {} × {}", grouped(map.cells.size()),
                                                       map.cell.width, map.cell.height)},
            {on_host ? "Threads" : "Multiprocessors", grouped(map.workers)},
            {"Slowest", microseconds_text(work.slowest)},
            {"Lanes in use", fmt::format("{} of {}", percent_text(work.lane_share), map.lanes)}};
        if (measure_ == time) widgets.scale = {"0", microseconds_text(work.brightest)};
        if (measure_ == lanes) widgets.scale = {"0%", "50%", "100%"};

        const glm::ivec2 place =
            glm::clamp(pointer / glm::ivec2(map.cell.width, map.cell.height), glm::ivec2(0),
                       glm::ivec2(map.grid().width, map.grid().height) - 1);
        const WorkCell& cell = map.cells[place.y * map.grid().width + place.x];
        widgets.note =
            fmt::format("At the pointer: {} {}, {}, {}", on_host ? "thread" : "SM", cell.worker + 1,
                        microseconds_text(cell.microseconds), percent_text(cell.lanes.share()));
    }

    SideAnswers<Work> work_{[](Inspector& inspector, const std::stop_token& stop) {
                                return Work(inspector.map_work(stop));
                            },
                            [](const FrameRequest& a, const FrameRequest& b) { return a == b; },
                            Seconds(0.1)};
    Shown measure_ = time;
    Layers layers_;
    Size drawn_size_;
};

}  // namespace

std::unique_ptr<Tool> make_work_tool(Viewer& /*viewer*/) {
    return std::make_unique<WorkTool>();
}

}  // namespace twinray::viewer
