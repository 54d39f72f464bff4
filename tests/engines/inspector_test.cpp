// What an inspector reports, against scenes worked by hand and against the engine's own frames.

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "core/builtin/builtin.hpp"
#include "core/import/model.hpp"
#include "core/inspection/brute_force.hpp"
#include "core/inspection/followed_ray.hpp"
#include "core/inspection/tree_outline.hpp"
#include "core/inspection/work_map.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

using testing::ElementsAre;

/// Triangles side by side, two to each strip of a level square.
void add_strips(TestMesh& mesh, glm::vec3 centre, float half_side, int triangles) {
    const float half_strip = 2 * half_side / static_cast<float>(triangles);
    for (int i = 1; i < triangles; i += 2) {
        add_quad(mesh, centre + glm::vec3(0, 0, static_cast<float>(i) * half_strip - half_side),
                 {half_side, 0, 0}, {0, 0, -half_strip});
    }
}

/// Each step as its tests: `B` for a box that was entered and `b` for one that was missed, in that
/// order, or the number of triangles and `!` if one was hit.
std::vector<std::string> steps_of(const FollowedRay& ray) {
    std::vector<std::string> steps;
    for (const auto& [boxes, triangles] : ray.steps) {
        const auto entered = std::ranges::count_if(boxes, &TestedBox::entered);
        std::string& step = steps.emplace_back(entered, 'B');
        step.append(boxes.size() - entered, 'b');
        if (!triangles.empty()) step += std::to_string(triangles.size());
        step.append(std::ranges::count_if(triangles, &TestedTriangle::hit), '!');
    }
    return steps;
}

glm::dvec3 in_box_units(const OrientedBox& box, const glm::dvec3& point) {
    return glm::inverse(box.half_axes) * (point - box.centre);
}

/// Whether the line from a ray's start meets the box, grown by `slack` of its size.
bool meets(const FollowedRay& ray, const OrientedBox& box, double slack) {
    const glm::dvec3 from = in_box_units(box, ray.from);
    const glm::dvec3 step = in_box_units(box, ray.to) - from;
    const glm::dvec3 reach = (1 + slack) / glm::abs(step);
    const glm::dvec3 enter = -from / step - reach;
    const glm::dvec3 leave = -from / step + reach;
    return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z});
}

SceneGraph turned_copies(TestMesh mesh, int copies) {
    SceneGraph graph = graph_of(std::move(mesh));
    for (int i = 0; i < copies; ++i) {
        const glm::dmat4 moved = glm::translate(glm::dmat4(1), glm::dvec3(i % 3, i / 3, 0) * 1.5);
        graph.nodes.back().copies.push_back(glm::rotate(moved, 0.4 * i, glm::dvec3(1, 2, 3)));
    }
    return graph;
}

class Inspecting : public EachEngine {
protected:
    /// The boxes of a node, which is also as many triangles as are tested at once.
    static int width() {
        const auto engine = engine_for(scene_of(random_soup(1, 1)));
        return engine->inspect({.camera = {}, .size = {1, 1}}, {})->outline_tree().width;
    }

    /// A floor, and a roof that is up and to one side. Each fills one leaf of the root.
    static std::shared_ptr<const Scene> floor_and_roof() {
        TestMesh mesh;
        add_strips(mesh, {0, 0, 0}, 1, width());
        add_strips(mesh, {4, 4, 0}, 0.5F, width());
        return scene_of(std::move(mesh));
    }

    /// One pixel, whose ray meets the floor at 45 degrees and is reflected to the roof.
    static FrameRequest view_of_floor(const Scene& scene, glm::dvec3 light) {
        const glm::dmat4 to_model = scene.file_to_model();
        return {.camera = {apply(to_model, {-3, 3, 0.1}), apply(to_model, {0, 0, 0.1})},
                .size = {1, 1},
                .light = apply(to_model, light)};
    }

    static void expect_at(const Scene& scene, const glm::dvec3& point, glm::dvec3 in_file) {
        EXPECT_LT(glm::distance(point, apply(scene.file_to_model(), in_file)), 1e-3);
    }

    /// The camera ray must end where the engine's own does, at a triangle that it lists, and must
    /// have entered the boxes that lie on its way and no others.
    static void expect_true_to_the_engine(Engine& engine, const FrameRequest& request) {
        constexpr int stride = 5;
        int hits = 0;
        const auto inspector = engine.inspect(request, {});
        for (int i = 0; i < static_cast<int>(request.size.area()); i += stride) {
            const glm::ivec2 pixel(i % request.size.width, i / request.size.width);
            const PickRay sight =
                ray_through(request.camera, request.size, glm::dvec2(pixel) + 0.5);
            const std::optional<PickHit> picked = engine.cast({&sight, 1})[0];
            const FollowedRay ray = inspector->follow(pixel).at(0);
            ASSERT_EQ(ray.hit, picked.has_value()) << i;
            expect_boxes_on_the_way(ray, !ray.hit && !request.section);
            if (!picked) continue;
            ++hits;
            EXPECT_LT(glm::distance(ray.to, picked->position), 1e-3);
            EXPECT_TRUE(lists_hit(ray, *picked)) << i;
        }
        EXPECT_GT(hits, 3);
    }

private:
    /// A ray that is cut short skips some of the boxes on its line.
    static void expect_boxes_on_the_way(const FollowedRay& ray, bool is_whole) {
        for (const TraversalStep& step : ray.steps) {
            for (const auto& [box, entered] : step.boxes) {
                if (entered) {
                    EXPECT_TRUE(meets(ray, box, 0.05));
                } else if (is_whole) {
                    EXPECT_FALSE(meets(ray, box, -0.05));
                }
            }
        }
    }

    static bool lists_hit(const FollowedRay& ray, const PickHit& picked) {
        const auto is_it = [&](const TestedTriangle& tested) {
            return tested.hit && glm::distance(tested.corners[0], picked.corners[0]) +
                                         glm::distance(tested.corners[2], picked.corners[2]) <
                                     1e-4;
        };
        return std::ranges::any_of(ray.steps, [&](const TraversalStep& step) {
            return std::ranges::any_of(step.triangles, is_it);
        });
    }
};
TWINRAY_ON_EACH_ENGINE(Inspecting);

TEST_P(Inspecting, APixelHasTheRaysAndTestsThatWereWorkedByHand) {
    const auto scene = floor_and_roof();
    const auto engine = engine_for(scene);
    const FrameRequest request = view_of_floor(*scene, {6, 2, 0.1});
    const std::vector<FollowedRay> rays = engine->inspect(request, {})->follow({0, 0});
    ASSERT_EQ(rays.size(), 4U);
    EXPECT_EQ(engine->draw(request, {}, {}).rays, 4U);

    const std::string leaf_with_hit = std::to_string(width()) + "!";
    for (const FollowedRay& ray : {rays[0], rays[2]}) {
        EXPECT_THAT(steps_of(ray), ElementsAre("Bb", leaf_with_hit));
        EXPECT_EQ(ray.boxes_tested, 2U);
        EXPECT_EQ(ray.triangles_tested, width());
        EXPECT_TRUE(ray.hit);
    }
    for (const FollowedRay& ray : {rays[1], rays[3]}) {
        EXPECT_EQ(ray.kind, RayKind::shadow);
        EXPECT_THAT(steps_of(ray), ElementsAre("bb"));
        EXPECT_EQ(ray.triangles_tested, 0U);
        EXPECT_FALSE(ray.hit);
        expect_at(*scene, ray.to, {6, 2, 0.1});
    }
    EXPECT_EQ(rays[0].kind, RayKind::camera);
    expect_at(*scene, rays[0].from, {-3, 3, 0.1});
    expect_at(*scene, rays[0].to, {0, 0, 0.1});
    EXPECT_EQ(rays[2].kind, RayKind::reflected);
    expect_at(*scene, rays[2].from, {0, 0, 0.1});
    expect_at(*scene, rays[2].to, {4, 4, 0.1});
}

TEST_P(Inspecting, AShadowRayEndsAtWhatBlocksIt) {
    const auto scene = floor_and_roof();
    const auto engine = engine_for(scene);
    const auto rays = engine->inspect(view_of_floor(*scene, {8, 8, 0.1}), {})->follow({0, 0});
    // The roof's underside faces away from the light, so it casts no shadow ray.
    ASSERT_EQ(rays.size(), 3U);
    EXPECT_THAT(steps_of(rays[1]), ElementsAre("Bb", std::to_string(width()) + "!"));
    expect_at(*scene, rays[1].to, {4, 4, 0.1});
}

TEST_P(Inspecting, EveryModeAndLookFollowsAsManyRaysAsItDraws) {
    const auto engine = engine_for(scene_of(still_life()));
    FrameRequest request{.camera = {standard_camera(5).eye, {0, -0.2, 0}}, .size = {5, 4}};
    for (const auto& [look, mode] : {std::pair{Look::classic, Mode::plain},
                                     {Look::classic, Mode::cost},
                                     {Look::classic, Mode::occlusion},
                                     {Look::studio, Mode::plain}}) {
        request.look = look;
        request.mode = mode;
        const std::uint64_t drawn = engine->draw(request, {}, {}).rays;
        const auto inspector = engine->inspect(request, {});
        std::size_t followed = 0;
        for (int i = 0; i < 20; ++i) followed += inspector->follow({i % 5, i / 5}).size();
        EXPECT_EQ(followed, drawn) << "mode " << static_cast<int>(mode);
    }
}

TEST_P(Inspecting, RaysAreTrueInOrientedSubtreesInstancesAndSections) {
    FrameRequest request{.camera = standard_camera(3, 60, 1.2), .size = {24, 18}};
    expect_true_to_the_engine(*engine_for(scene_of(slanting_bundles())), request);
    const auto copies = scene_of(turned_copies(slanting_bundles(), 6), {.most_baked = 0});
    expect_true_to_the_engine(*engine_for(copies), request);

    TestMesh ball;
    add_ball(ball, {0, 0, 0}, 1, 12);
    request.section = Section{.normal = {0, 0, 1}, .offset = 0.1, .caps = false};
    expect_true_to_the_engine(*engine_for(scene_of(ball)), request);
}

TEST_P(Inspecting, RaysAreTrueInAPose) {
    const auto scene = load_model("chess:game", {.animated = true}).scene;
    expect_true_to_the_engine(*engine_for(scene), {.camera = standard_camera(3, 60, 1.2),
                                                   .size = {12, 9},
                                                   .pose = {.clip = 0, .seconds = 9}});
}

TEST_P(Inspecting, ALongWalkIsCountedToItsEnd) {
    constexpr int layers = 70'000;
    TestMesh heap;
    for (int i = 0; i < layers; ++i) {
        const float size = 1 + static_cast<float>(i) * 0x1p-22F;
        add_triangle(heap, {-size, -size, 0}, {size, -size, 0}, {0, size, 0});
    }
    const auto engine = engine_for(scene_of(std::move(heap)));
    const FollowedRay ray =
        engine->inspect({.camera = {}, .size = {1, 1}}, {})->follow({0, 0}).at(0);
    EXPECT_TRUE(ray.hit);
    EXPECT_GE(ray.triangles_tested, layers);
    EXPECT_LE(ray.steps.size(), 4096U);
}

TEST_P(Inspecting, TheTreeOfTheWorkedSceneIsARootWithTwoLeaves) {
    const auto scene = floor_and_roof();
    const auto engine = engine_for(scene);
    const TreeOutline tree = engine->inspect({.camera = {}, .size = {1, 1}}, {})->outline_tree();
    EXPECT_EQ(tree.nodes, 1U);
    EXPECT_GT(tree.bytes, 0U);
    ASSERT_EQ(tree.levels.size(), 1U);
    auto boxes = tree.levels[0].boxes;
    ASSERT_EQ(boxes.size(), 2U);
    std::ranges::sort(boxes, {}, [](const TreeLevel::Box& each) { return each.box.centre.y; });
    EXPECT_TRUE(boxes[0].is_leaf && boxes[1].is_leaf);
    expect_at(*scene, boxes[0].box.corner(0), {-1, 0, -1});
    expect_at(*scene, boxes[1].box.corner(7), {4.5, 4, 0.5});
}

TEST_P(Inspecting, EachCopyIsCountedButItsNodesAreStoredOnce) {
    const auto outline = [](int copies) {
        const auto engine =
            engine_for(scene_of(turned_copies(slanting_bundles(), copies), {.most_baked = 0}));
        return engine->inspect({.camera = {}, .size = {1, 1}}, {})->outline_tree();
    };
    const TreeOutline two = outline(2);
    const TreeOutline six = outline(6);
    const auto boxes = [](const TreeOutline& tree) {
        std::uint64_t all = 0;
        for (const TreeLevel& level : tree.levels) all += level.box_count;
        return static_cast<double>(all);
    };
    EXPECT_EQ(two.levels.at(0).box_count, 2U);
    EXPECT_NEAR(boxes(six), 3 * boxes(two), 5);
    EXPECT_NEAR(six.nodes, two.nodes, 5);
    for (const TreeLevel& level : six.levels)
        EXPECT_EQ(level.boxes.size(),
                  std::min<std::size_t>(level.box_count, TreeLevel::most_listed));
}

TEST_P(Inspecting, TheWorkMapHasEveryCellAndTestsWhereTheModelIs) {
    const auto engine = engine_for(scene_of(still_life()));
    for (const Look look : {Look::classic, Look::studio, Look::realistic}) {
        const FrameRequest request{.camera = standard_camera(5), .size = {150, 90}, .look = look};
        const Image before = draw_image(*engine, request);
        const WorkMap map = engine->inspect(request, {})->map_work({});
        ASSERT_EQ(map.cells.size(), map.grid().area());
        for (const WorkCell& cell : map.cells) {
            EXPECT_LT(cell.worker, map.workers);
            EXPECT_LE(cell.lanes.used, cell.lanes.issued);
        }
        const WorkCell& middle =
            map.cells[map.grid().width * (map.grid().height / 2) + map.grid().width / 2];
        EXPECT_GT(middle.microseconds, 0);
        EXPECT_GT(middle.lanes.issued, 4 * map.cells.front().lanes.issued);
        EXPECT_THAT(map.lane_use().share(), testing::AllOf(testing::Gt(0.1), testing::Lt(1)));
        EXPECT_EQ(count_different_pixels(draw_image(*engine, request), before), 0U);
    }
}

TEST_P(Inspecting, TheLanesOfALoneRayAreThoseWorkedByHand) {
    const auto scene = floor_and_roof();
    const auto engine = engine_for(scene);
    const WorkMap map = engine->inspect(view_of_floor(*scene, {6, 2, 0.1}), {})->map_work({});
    // Four visits to the root and two to a leaf. A warp gives the ray one lane; the CPU gives one
    // to each of the root's two boxes, and to each of a full leaf's triangles.
    EXPECT_EQ(map.lane_use().issued, 6U * map.lanes);
    EXPECT_EQ(map.lane_use().used, type().on_host() ? 4 * 2 + 2 * map.lanes : 6);
}

TEST_P(Inspecting, WithNoTreeTheSampledRaysHitWhatTheFrameShows) {
    TestMesh ball;
    add_ball(ball, {0, 0, 0}, 1, 16);
    const auto scene = scene_of(std::move(ball));
    const auto engine = engine_for(scene);
    const FrameRequest request{.camera = {}, .size = {100, 100}};
    const Image picture = draw_image(*engine, request);
    const auto covered =
        static_cast<double>(count_different_pixels(picture, Image(picture.size, 0xFF000000)));
    const BruteForceSample sample = engine->inspect(request, {})->test_without_tree();
    EXPECT_EQ(sample.triangles, scene->triangles);
    EXPECT_NEAR(static_cast<double>(sample.hits) / static_cast<double>(sample.rays),
                covered / 10'000, 0.02);
    EXPECT_DOUBLE_EQ(sample.seconds_for(3 * sample.rays, 5 * sample.triangles),
                     15 * sample.seconds);
}

}  // namespace
}  // namespace twinray::test
