// The tools on known geometry, with the real CPU engine.

#include <fmt/format.h>

#include "app/viewer/lists/part_list.hpp"
#include "tests/support/meshes.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::Contains;
using testing::Pair;

class Exploring : public ViewerTest {
protected:
    Exploring() { graph.materials.emplace_back().set_name("steel"); }

    Node& add_box(const std::string& name, glm::vec3 low, glm::vec3 high, int parent = -1) {
        test::TestMesh mesh;
        test::add_box(mesh, low, high);
        return graph.add(name, std::move(mesh), parent);
    }

    /// From a place in the file's coordinates.
    void look(glm::dvec3 eye, glm::dvec3 target) {
        graph.metres_per_unit = 1;
        presenter.window = {200, 150};
        settings.engines = engine_types().first(1);
        settings.mode = {Mode::unlit};
        settings.view = {.coordinates = Coordinates::file, .eye = eye, .target = target};
        settings.load_model = [this](const std::string& name, const LoadOptions&) {
            return Model{.scene = test::scene_of(graph), .name = name, .warnings = {}};
        };
        viewer.emplace(settings, models.emplace(settings), presenter, wakeup);
        settle();
    }

    /// Until a frame that was ordered after this call is on the screen.
    void settle() {
        const int before = pictures;
        ASSERT_TRUE(run_until([&] { return pictures > before + 1; }));
    }

    glm::vec2 pixel_of(glm::dvec3 in_file) {
        const FrameRequest view = viewer->view();
        return project(view.camera, view.size, apply(viewer->scene().file_to_model(), in_file));
    }

    void click(glm::vec2 pixel) {
        viewer->handle(MotionEvent{pixel});
        for (const bool down : {true, false})
            viewer->handle(ButtonEvent{Button::left, down, 1, pixel});
        settle();
    }

    glm::dvec3 eye() {
        return apply(glm::inverse(viewer->scene().file_to_model()), viewer->view().camera.eye);
    }
    auto facts() { return viewer->tools.display().widgets.facts; }

    void hold(const std::string& key, double seconds, int steps) {
        viewer->handle(KeyEvent{key, key, true});
        for (int i = 0; i < steps; ++i) viewer->advance(now += Seconds(seconds / steps));
        viewer->handle(KeyEvent{key, key, false});
        viewer->advance(now += Seconds(2));
    }

    SceneGraph graph;
};

TEST_F(Exploring, AClickSaysWhatAPartIsAndADragSelectsNothing) {
    add_box("plate", {0, 0, 0}, {4, 1, 2});
    add_box("post", {1, 1, 0.5}, {2, 3, 1});
    look({2, 4, 8}, {2, 1, 1});
    viewer->handle(ButtonEvent{Button::left, true, 1, pixel_of({3, 0.5, 2})});
    viewer->handle(MotionEvent{pixel_of({3, 0.5, 2}) + 5.0F});
    viewer->handle(ButtonEvent{Button::left, false, 1, pixel_of({3, 0.5, 2})});
    EXPECT_FALSE(viewer->selection);

    click(pixel_of({1.5, 2, 1}));
    EXPECT_EQ(viewer->tools.display().title, "post");
    EXPECT_THAT(facts(),
                testing::ElementsAre(Pair("Material", "steel"), Pair("Triangles", "12"),
                                     Pair("Size", "1 × 2 × 0.5 m"), Pair("Point", "1.5, 2, 1")));
    EXPECT_EQ(*viewer->view().selected, (PartSet{false, true}));
    chord("I");
    EXPECT_EQ(*viewer->view().pose.hidden, (PartSet{true, false}));
    viewer->advance(now += Seconds(1));
    EXPECT_LT(glm::distance(pixel_of({1.5, 2, 0.75}), {100, 75}), 10);
    press("Insert");
    press("Delete");
    EXPECT_EQ(*viewer->view().pose.hidden, (PartSet{false, true}));
}

TEST_F(Exploring, AMeasureSnapsToCornersAndIsExactInSurveyCoordinates) {
    const glm::dvec3 site(500000.125, 4000000.25, 30);
    graph.up = UpAxis::z;
    add_box("house", {0, 0, 0}, {12, 4, 3}).transform.translation = site;
    look(site + glm::dvec3(3, -20, 12), site + glm::dvec3(6, 2, 1));
    chord("M");
    click(pixel_of(site) + glm::vec2(-2, 2));  // Beside the model.
    click(pixel_of(site + glm::dvec3(12, 4, 3)) + glm::vec2(-3, 1));
    EXPECT_THAT(facts(), testing::ElementsAre(Pair("Distance", "13 m"), Pair("Along x", "12 m"),
                                              Pair("Along y", "4 m"), Pair("Along z", "3 m"),
                                              Pair("From", "500000.125, 4000000.25, 30"),
                                              Pair("To", "500012.125, 4000004.25, 33")));
}

TEST_F(Exploring, ASectionFollowsAFaceAndItsHandleAndItsCornersCanBeMeasured) {
    add_box("block", {0, 0, 0}, {4, 2, 3});
    look({-3, 5, 9}, {2, 1, 1.5});
    chord("X");
    settle();
    const auto height = [&] {
        return viewer->view().section.value().transformed(
            glm::inverse(viewer->scene().file_to_model()));
    };
    EXPECT_NEAR(height().offset, 1, 1e-9);

    viewer->handle(ButtonEvent{Button::left, true, 1, pixel_of({2, 1, 1.5})});
    viewer->handle(MotionEvent{pixel_of({2, 1.5, 1.5})});
    viewer->handle(ButtonEvent{Button::left, false, 1, pixel_of({2, 1.5, 1.5})});
    EXPECT_NEAR(height().offset, 1.5, 0.02);
    const double cut = height().offset;
    settle();

    chord("M");
    click(pixel_of({0, 0, 3}) + 1.0F);
    click(pixel_of({0, cut, 3}) + glm::vec2(2, -1));
    EXPECT_THAT(facts(), Contains(Pair("Along x", "0 m")));
    EXPECT_NEAR(std::stod(facts().front().second), cut, 1e-5);

    chord("X");
    click(pixel_of({3, 0.4, 3}));
    EXPECT_EQ(height().normal, glm::dvec3(0, 0, 1));
    EXPECT_NEAR(height().offset, 3, 1e-6);
    chord("X");
    EXPECT_FALSE(viewer->view().section);
}

TEST_F(Exploring, AWalkClimbsStairsPassesADoorAndStopsAtWallsAndDrops) {
    add_box("floor", {-3, -0.2, -12}, {3, 0, 2});
    for (int i = 1; i <= 5; ++i) add_box("step", {-1, 0, -12}, {1, 0.18 * i, -0.28 * i});
    add_box("left of the door", {-3, 0, -4.1}, {-0.35, 4, -4});
    add_box("right of the door", {0.35, 0, -4.1}, {3, 4, -4});
    add_box("far wall", {-3, 0, -8.01}, {3, 4, -8});
    look({0, 3, 6}, {0, 0, 1});
    chord("G");
    click(pixel_of({0, 0, 1}));
    EXPECT_LT(glm::distance(eye(), {0, 1.6, 1}), 1e-3);

    // Slow frames must not carry it through a wall.
    for (const int frames : {600, 10}) {
        hold("W", 12, frames);
        EXPECT_NEAR(eye().y, 1.6 + 0.9, 1e-3);
        EXPECT_NEAR(eye().z, -7.8, 0.03);
        hold("S", 12, frames);
        EXPECT_NEAR(eye().y, 1.6, 1e-3);
        EXPECT_NEAR(eye().z, 2, 0.15);
    }
    hold("D", 1.5, 50);
    hold("W", 8, 100);
    EXPECT_NEAR(eye().z, -3.8, 0.03);
    EXPECT_NEAR(eye().y, 1.6, 1e-3);
}

TEST_F(Exploring, PickingInTheRacesRightPaneAllowsForTheGap) {
    add_box("block", {0, 0, 0}, {4, 2, 3});
    look({2, 1, 12}, {2, 1, 0});
    press("X");
    press("R");
    settle();
    ASSERT_TRUE(run_until([&] { return viewer->viewports.panes().size() == 2; }));
    click(pixel_of({1, 1.5, 3}) + glm::vec2(viewer->viewports.panes().back().position));
    EXPECT_THAT(facts(), Contains(Pair("Point", "1, 1.5, 3")));
}

TEST_F(Exploring, ThePartListSearchesAndFollowsTheSelectionAmongAHundredThousand) {
    add_box("base", {0, 0, 0}, {1, 1, 1});
    test::TestMesh speck;
    test::add_triangle(speck, {0, 0, 0}, {0.01, 0, 0}, {0, 0.01, 0});
    graph.meshes.push_back(speck);
    for (int group = 0; group < 100; ++group)
        graph.nodes.push_back({.name = fmt::format("Group {}", group)});
    for (int i = 0; i < 100'000; ++i) {
        graph.nodes.push_back(
            {.name = fmt::format("Bolt {}", i),
             .parent = 1 + i % 100,
             .transform = {.translation = glm::dvec3(i % 50, i / 50 % 50, i / 2500) / 50.0},
             .mesh = 1});
    }
    look({0, 0, 5}, {0, 0, 0});
    chord("F");
    SearchList& list = *viewer->list;
    EXPECT_EQ(list.size(), 101U);

    type("bolt 54321");
    EXPECT_EQ(list.size(), 1U);
    press("Return");
    EXPECT_EQ(viewer->tools.display().title, "Bolt 54321");
    EXPECT_TRUE(viewer->switches.graph && !viewer->timed_runs.active()) << "typing is no command";

    click({1, 1});
    EXPECT_FALSE(viewer->selection);
    viewer->selection.emplace(viewer->scene(), 101 + 777, PoseRequest());
    turn();
    EXPECT_EQ(list.row(list.current().value()).text, "Bolt 777");
    EXPECT_EQ(list.row(list.current().value()).depth, 1);
    list.act(*viewer, SearchList::Action::toggle_visible, 1);
    EXPECT_EQ(std::ranges::count(*viewer->view().pose.hidden, true), 1001);
}

}  // namespace
}  // namespace twinray::viewer
