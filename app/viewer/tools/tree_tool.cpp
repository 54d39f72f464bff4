// Shows the tree one level at a time, and what a frame would cost without it.

#include <fmt/core.h>

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/viewer/tools/side_answers.hpp"
#include "core/inspection/brute_force.hpp"
#include "core/inspection/tree_outline.hpp"

namespace twinray::viewer {
namespace {

constexpr Pixel node_colour = 0xD04DD8FF;
constexpr Pixel leaf_colour = 0xD0FF9614;

struct TreeFacts {
    TreeOutline outline;
    BruteForceSample sample;
};

/// Of a few samples it takes the quickest, which the system has interrupted least.
TreeFacts study_tree(Inspector& inspector, const std::stop_token& /*stop*/) {
    std::array<BruteForceSample, 3> samples;
    for (BruteForceSample& sample : samples) sample = inspector.test_without_tree();
    return {inspector.outline_tree(), std::ranges::min(samples, {}, &BruteForceSample::seconds)};
}

/// Such as "2.50 ms" or "3.10 hours".
std::string duration_text(double seconds) {
    constexpr std::pair<double, const char*> units[] = {
        {365.25 * 86400, "years"}, {86400, "days"}, {3600, "hours"}, {60, "minutes"}, {1, "s"}};
    for (const auto& [length, name] : units) {
        if (seconds >= length) return fmt::format("{} {}", figure(seconds / length), name);
    }
    return figure(1000 * seconds) + " ms";
}

/// With a square pen. The overlay's smooth lines would be far too slow for so many.
void draw_line(Image& image, glm::dvec2 from, glm::dvec2 to, int width, Pixel colour) {
    const glm::dvec2 extent = glm::abs(to - from);
    const int steps = 1 + static_cast<int>(std::max(extent.x, extent.y));
    const glm::ivec2 last(image.size.width - width, image.size.height - width);
    for (int i = 0; i <= steps; ++i) {
        const glm::ivec2 at =
            glm::clamp(glm::ivec2(glm::mix(from, to, 1.0 * i / steps)), glm::ivec2(0), last);
        for (int y = 0; y < width; ++y)
            std::fill_n(image.target().row(at.y + y) + at.x, width, colour);
    }
}

Layer wireframe(const TreeLevel& level, const PaneView& pane) {
    constexpr std::size_t few_boxes = 300;
    Annotations edges;
    for (const auto& [box, is_leaf] : level.boxes)
        edges.add_box(box, is_leaf ? leaf_colour : node_colour);
    const int width =
        level.boxes.size() > few_boxes ? 1 : 1 + std::min(pane.size.width, pane.size.height) / 540;
    Layer layer{pane.position, Image(pane.size)};
    const PaneView own{{0, 0}, pane.size, pane.camera};
    for (auto [from, to, colour, thin] : edges.lines) {
        if (own.clip(from, to))
            draw_line(layer.image, own.place_of(from), own.place_of(to), width, colour);
    }
    return layer;
}

class TreeTool final : public Tool {
public:
    bool step(Viewer& viewer, int by) override {
        go_to(viewer, (trees_.waiting() ? level_ : std::min(level_, depth(viewer))) + by);
        return true;
    }

    void go_to(Viewer& viewer, int position) override {
        // The depth is not known until the tree has been read.
        level_ = std::max(trees_.waiting() ? position : std::min(position, depth(viewer)), 1);
        drawn_for_.clear();
    }

    void update(Viewer& viewer) override {
        if (trees_.update(viewer)) drawn_for_.clear();
        const std::vector<PaneView> panes = viewer.viewports.pane_views();
        const std::vector<std::size_t> active = viewer.viewports.active();
        if (panes == drawn_for_ || panes.size() != active.size()) return;
        drawn_for_ = panes;
        layers_.clear();
        for (std::size_t i = 0; i < panes.size(); ++i) {
            if (const TreeLevel* level = level_of(trees_.of(active[i])))
                layers_.push_back(std::make_shared<const Layer>(wireframe(*level, panes[i])));
        }
    }

    [[nodiscard]] bool waiting() const override { return trees_.waiting(); }
    [[nodiscard]] bool outlasts_model() const override { return true; }
    [[nodiscard]] Layers layers() const override { return layers_; }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = "The tree";
        shown.hint = fmt::format(
            "The keys {} and {} change the level. Orange boxes hold triangles.",
            viewer.keymap.label(keys::step_back), viewer.keymap.label(keys::step_forward));
        for (const std::size_t viewport : viewer.viewports.active())
            shown.sides.push_back(describe(viewer, viewport));
        shown.widgets.sliders = {
            {"Level", fmt::format("{} of {}", std::min(level_, depth(viewer)), depth(viewer)),
             1.0 * level_, 1, 1.0 * depth(viewer),
             [](Viewer& v, double to) { v.tools.go_to(static_cast<int>(std::lround(to))); }}};
        return shown;
    }

private:
    [[nodiscard]] int depth(const Viewer& viewer) const {
        std::size_t deepest = 1;
        for (const std::size_t viewport : viewer.viewports.active()) {
            if (const TreeFacts* tree = trees_.of(viewport))
                deepest = std::max(deepest, tree->outline.levels.size());
        }
        return static_cast<int>(deepest);
    }

    /// A shallower tree stays at its last.
    [[nodiscard]] const TreeLevel* level_of(const TreeFacts* tree) const {
        if (tree == nullptr || tree->outline.levels.empty()) return nullptr;
        return &tree->outline
                    .levels[std::min<std::size_t>(level_, tree->outline.levels.size()) - 1];
    }

    [[nodiscard]] Widgets describe(const Viewer& viewer, std::size_t viewport) const {
        Widgets widgets;
        const TreeFacts* tree = trees_.of(viewport);
        const TreeLevel* level = level_of(tree);
        if (level == nullptr) {
            widgets.note = tree == nullptr ? "Reading the tree" : "Nothing is visible";
            return widgets;
        }
        const auto& [outline, sample] = *tree;
        const bool lists_all = level->boxes.size() == level->box_count;
        widgets.facts = {
            {"Boxes here", grouped(level->box_count) +
                               (lists_all ? "" : ", " + grouped(level->boxes.size()) + " drawn")},
            {"Depth", fmt::format("{} level{}", outline.levels.size(),
                                  outline.levels.size() == 1 ? "" : "s")},
            {"Nodes", fmt::format("{}, {} wide", grouped(outline.nodes), outline.width)},
            {"Memory", figure(mebibytes(outline.bytes)) + " MiB"}};
        const std::optional<Figures>& figures = viewer.viewports.at(viewport).meter().figures();
        if (!figures) return widgets;
        const double seconds = figures->trace_ms / 1000;
        const auto rays = static_cast<std::uint64_t>(figures->rays_per_second * seconds);
        widgets.facts.emplace_back("A frame", duration_text(seconds));
        widgets.facts.emplace_back("With no tree", "about " + duration_text(sample.seconds_for(
                                                                  rays, viewer.scene().triangles)));
        widgets.note = fmt::format(
            "Measured on a sample of {} rays and {} triangles, and scaled up to every ray against "
            "every triangle.",
            grouped(sample.rays), grouped(sample.triangles));
        return widgets;
    }

    SideAnswers<TreeFacts> trees_{study_tree,
                                  [](const FrameRequest& a, const FrameRequest& b) {
                                      return a.pose == b.pose && a.threads == b.threads;
                                  },
                                  Seconds(0.1)};
    int level_ = 1;
    Layers layers_;
    std::vector<PaneView> drawn_for_;
};

}  // namespace

std::unique_ptr<Tool> make_tree_tool(Viewer& /*viewer*/) {
    return std::make_unique<TreeTool>();
}

}  // namespace twinray::viewer
