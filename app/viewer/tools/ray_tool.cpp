// Follows a pixel's rays, and steps through what each was tested against.

#include <fmt/core.h>

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/viewer/tools/occlusion.hpp"
#include "app/viewer/viewer.hpp"
#include "core/inspection/followed_ray.hpp"

namespace twinray::viewer {
namespace {

using Line = Annotations::Line;

constexpr Pixel entered_colour = 0xFF6EE07A;
constexpr Pixel missed_colour = 0xFF8A93A6;
constexpr Pixel triangle_colour = 0xFFF0F2F6;
constexpr Pixel hit_colour = 0xFFFF4D4D;

std::string_view name_of(RayKind kind) {
    constexpr std::array names{"Camera", "Shadow", "Reflected"};
    return names.at(static_cast<std::size_t>(kind));
}

Pixel colour_of(RayKind kind) {
    constexpr std::array<Pixel, 3> colours{Annotations::highlight, 0xFFFFF066, 0xFF4DD8FF};
    return colours.at(static_cast<std::size_t>(kind));
}

std::string tests_text(std::size_t boxes, std::size_t triangles) {
    return fmt::format("{} box{}, {} triangle{}", grouped(boxes), boxes == 1 ? "" : "es",
                       grouped(triangles), triangles == 1 ? "" : "s");
}

std::string outcome_of(const TraversalStep& step) {
    if (step.triangles.empty()) {
        return fmt::format("enters {} of {} boxes",
                           std::ranges::count_if(step.boxes, &TestedBox::entered),
                           step.boxes.size());
    }
    return fmt::format("hits {} of {} triangles",
                       std::ranges::count_if(step.triangles, &TestedTriangle::hit),
                       step.triangles.size());
}

/// What the ray met comes last, to be drawn on top.
std::vector<Line> lines_of(const TraversalStep& step) {
    Annotations shapes;
    for (const bool met : {false, true}) {
        for (const auto& [box, entered] : step.boxes) {
            if (entered == met) shapes.add_box(box, met ? entered_colour : missed_colour, !met);
        }
        for (const auto& [corners, hit] : step.triangles) {
            for (int i = 0; hit == met && i < 3; ++i)
                shapes.lines.push_back({corners.at(i), corners.at((i + 1) % 3),
                                        met ? hit_colour : triangle_colour, !met});
        }
    }
    return shapes.lines;
}

class RayTool final : public Tool {
public:
    explicit RayTool(Viewer& viewer) {
        const Size size = viewer.view().size;
        follow(viewer, {size.width / 2, size.height / 2});
    }

    void click(Viewer& viewer) override { follow(viewer, viewer.camera.pointer()); }

    bool step(Viewer& viewer, int by) override {
        go_to(viewer, position_ + by);
        return true;
    }

    void update(Viewer& viewer) override {
        const FrameRequest view = viewer.view();
        const std::size_t viewport = viewer.viewports.active().back();
        const std::shared_ptr<Engine>& engine = viewer.viewports.at(viewport).engine();
        // The rays stay where they are while the camera flies, but follow all else.
        FrameRequest wanted = view;
        wanted.camera = clicked_camera_;
        wanted.size = clicked_size_;
        if (auto rays = answer_.take()) take(std::move(*rays));
        if (engine && !answer_.pending() && (wanted != answered_ || engine != engine_.lock())) {
            answered_.reset();
            asked_ = wanted;
            engine_ = engine;
            viewer.viewports.ask(viewport,
                                 answer_.ask(wanted, [pixel = pixel_](Inspector& inspector, auto&) {
                                     return inspector.follow(pixel);
                                 }));
        }
        const std::vector<PaneView> panes = viewer.viewports.pane_views();
        if (!panes.empty() && panes.back() != drawn_for_) draw(viewer, panes.back());
    }

    [[nodiscard]] bool waiting() const override { return !answered_ || !drawn_for_; }

    [[nodiscard]] ToolDisplay display(const Viewer& viewer) const override {
        ToolDisplay shown;
        shown.title = fmt::format("The rays of pixel {}, {}", pixel_.x, pixel_.y);
        shown.hint = fmt::format(
            "Click a pixel, and drag to fly around its rays. The keys {} and {} step through their "
            "tests.",
            viewer.keymap.label(keys::step_back), viewer.keymap.label(keys::step_forward));
        shown.annotations = annotations_;
        const auto [ray, step] = current();
        if (ray == nullptr) {
            list_rays(shown.widgets);
        } else {
            describe_step(*ray, step, shown.widgets);
        }
        shown.widgets.sliders = {
            {"Step", fmt::format("{} of {}", position_, steps_), 1.0 * position_, 0, 1.0 * steps_,
             [](Viewer& v, double to) { v.tools.go_to(static_cast<int>(std::lround(to))); }}};
        return shown;
    }

    void go_to(Viewer& /*viewer*/, int position) override {
        position_ = std::clamp(position, 0, steps_);
        drawn_for_.reset();
    }

private:
    void follow(Viewer& viewer, glm::ivec2 pixel) {
        viewer.pause_at(viewer.timeline.seconds());
        clicked_camera_ = viewer.view().camera;
        clicked_size_ = viewer.view().size;
        pixel_ = glm::clamp(pixel, glm::ivec2(0),
                            glm::ivec2(clicked_size_.width, clicked_size_.height) - 1);
        position_ = 0;
        answer_ = {};
        answered_.reset();
    }

    void take(std::vector<FollowedRay> rays) {
        rays_ = std::move(rays);
        answered_ = asked_;
        steps_ = 0;
        for (const FollowedRay& ray : rays_) steps_ += static_cast<int>(ray.steps.size());
        position_ = std::min(position_, steps_);
        drawn_for_.reset();
    }

    /// The ray and the number of its step, from 1; no ray before the first step.
    [[nodiscard]] std::pair<const FollowedRay*, std::size_t> current() const {
        std::size_t left = position_;
        for (const FollowedRay& ray : rays_) {
            if (left > 0 && left <= ray.steps.size()) return {&ray, left};
            left -= std::min(left, ray.steps.size());
        }
        return {nullptr, 0};
    }

    void draw(Viewer& viewer, const PaneView& pane) {
        constexpr Pixel faint = 0x50FFFFFF;
        drawn_for_ = pane;
        annotations_ = {};
        const auto [stepped, step] = current();
        if (stepped != nullptr) {
            // Boxes reach into the model, so what it hides of them shows faintly.
            const VisibleLines tests =
                sort_by_visibility(viewer, pane, lines_of(stepped->steps[step - 1]));
            for (const Line& line : tests.hidden)
                annotations_.lines.push_back({line.from, line.to, line.colour & faint, true});
            std::ranges::copy(tests.seen, std::back_inserter(annotations_.lines));
        }
        std::vector<Line> rays;
        for (const FollowedRay& ray : rays_) {
            rays.push_back(
                {ray.from, ray.to, colour_of(ray.kind), stepped != nullptr && stepped != &ray});
            // A line with no length finds out whether its point is seen.
            if (ray.hit) rays.push_back({ray.to, ray.to, colour_of(ray.kind)});
        }
        for (const Line& line : sort_by_visibility(viewer, pane, rays).seen) {
            if (line.from != line.to) {
                annotations_.lines.push_back(line);
            } else {
                annotations_.marks.push_back({line.to, Annotations::Mark::dot, "", line.colour});
            }
        }
    }

    void list_rays(Widgets& widgets) const {
        constexpr std::size_t most_listed = 6;
        std::size_t boxes = 0;
        std::size_t triangles = 0;
        for (const FollowedRay& ray : rays_) {
            boxes += ray.boxes_tested;
            triangles += ray.triangles_tested;
            if (widgets.legend.size() == most_listed) continue;
            const bool is_blocked = ray.kind == RayKind::shadow && ray.hit;
            widgets.legend.push_back({colour_of(ray.kind),
                                      is_blocked ? "Blocked" : std::string(name_of(ray.kind)),
                                      tests_text(ray.boxes_tested, ray.triangles_tested)});
        }
        widgets.facts.emplace_back(
            fmt::format("{} ray{}", rays_.size(), rays_.size() == 1 ? "" : "s"),
            tests_text(boxes, triangles));
    }

    static void describe_step(const FollowedRay& ray, std::size_t step, Widgets& widgets) {
        std::size_t boxes = 0;
        std::size_t triangles = 0;
        for (const TraversalStep& taken : std::span(ray.steps).first(step)) {
            boxes += taken.boxes.size();
            triangles += taken.triangles.size();
        }
        widgets.legend = {{colour_of(ray.kind), fmt::format("{} ray", name_of(ray.kind)),
                           outcome_of(ray.steps[step - 1])}};
        widgets.facts = {{"So far", tests_text(boxes, triangles)},
                         {"In all", tests_text(ray.boxes_tested, ray.triangles_tested)}};
    }

    glm::ivec2 pixel_{0};
    Camera clicked_camera_;
    Size clicked_size_;

    PendingAnswer<std::vector<FollowedRay>> answer_;
    FrameRequest asked_;
    std::optional<FrameRequest> answered_;
    std::weak_ptr<Engine> engine_;

    std::vector<FollowedRay> rays_;
    /// Of all the rays, one after another. Position 0 is before the first.
    int steps_ = 0;
    int position_ = 0;

    Annotations annotations_;
    std::optional<PaneView> drawn_for_;
};

}  // namespace

std::unique_ptr<Tool> make_ray_tool(Viewer& viewer) {
    return std::make_unique<RayTool>(viewer);
}

}  // namespace twinray::viewer
