// The views that show how the engines work, the race's sides, and the wipe and the magnifier.

#include "app/viewer/input/race_actions.hpp"
#include "tests/support/meshes.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Pair;

/// A floor with a wall across it, on the real CPU engine. The eye looks over the wall at the floor.
class Teaching : public ViewerTest {
protected:
    Teaching() {
        presenter.window = {201, 151};
        settings.engines = engine_types().first(1);
        settings.view = {
            .coordinates = Coordinates::file, .eye = {{0, 6, 4}}, .target = {{0, 0, -2}}};
        settings.load_model = [](const std::string& name, const LoadOptions&) {
            test::TestMesh mesh;
            test::add_quad(mesh, {0, 0, 0}, {4, 0, 0}, {0, 0, -4});
            test::add_quad(mesh, {0, 0.5F, 0}, {4, 0, 0}, {0, 0.5F, 0});
            return Model{.scene = test::scene_of(std::move(mesh)), .name = name, .warnings = {}};
        };
        viewer.emplace(settings, models.emplace(settings), presenter, wakeup);
        settle();
    }

    void settle() {
        const int before = pictures;
        ASSERT_TRUE(run_until([&] { return pictures > before + 3 && !viewer->tools.waiting(); }));
    }

    /// The height of the lowest point that is drawn of the camera ray, in the file's units.
    double lowest_of_camera_ray() {
        const glm::dmat4 to_file = glm::inverse(viewer->scene().file_to_model());
        double lowest = HUGE_VAL;
        for (const Annotations::Line& line : viewer->tools.display().annotations.lines) {
            if (line.colour == Annotations::highlight)
                lowest = std::min(lowest, apply(to_file, line.to).y);
        }
        return lowest;
    }

    void look_from(glm::dvec3 eye) {
        const glm::dmat4 to_model = viewer->scene().file_to_model();
        viewer->camera.place({apply(to_model, eye), apply(to_model, {0, 1, -2})});
        settle();
    }
};

TEST_F(Teaching, AFollowedRayStaysPutAndIsHiddenWhereTheModelIsInFront) {
    chord("R");
    settle();
    look_from({9, 3, -2});
    EXPECT_NEAR(lowest_of_camera_ray(), 0, 0.01);
    // From the height of the wall's top, all below that is behind it.
    look_from({2, 1, 9});
    EXPECT_NEAR(lowest_of_camera_ray(), 1, 0.15);
}

TEST_F(Teaching, TheStepKeysGoThroughARaysTests) {
    chord("R");
    settle();
    EXPECT_THAT(viewer->tools.display().widgets.facts, ElementsAre(Key("3 rays")));
    press(".");
    settle();
    ToolDisplay shown = viewer->tools.display();
    EXPECT_EQ(shown.widgets.legend.at(0).value, "enters 1 of 1 boxes");
    EXPECT_THAT(shown.widgets.facts, Contains(Pair("So far", "1 box, 0 triangles")));
    press(".");
    shown = viewer->tools.display();
    EXPECT_EQ(shown.widgets.legend.at(0).value, "hits 1 of 4 triangles");
    EXPECT_THAT(shown.widgets.facts, Contains(Pair("So far", "1 box, 4 triangles")));
}

TEST_F(Teaching, TheTreeHasItsFiguresAndSaysThatTheCostWithoutItIsSampled) {
    chord("T");
    settle();
    const Widgets tree = viewer->tools.display().sides.at(0);
    EXPECT_THAT(tree.facts,
                testing::IsSupersetOf({Pair("Depth", "1 level"), Pair("Boxes here", "1")}));
    EXPECT_THAT(tree.facts, Contains(Key("With no tree")));
    EXPECT_THAT(tree.note, HasSubstr("sample"));
    const Image& wires = viewer->composition().layers.at(0)->image;
    EXPECT_GT(count_different_pixels(wires, Image(wires.size)), 200);
    chord("T");
    turn();
    EXPECT_TRUE(viewer->composition().layers.empty());
}

TEST_F(Teaching, WithNoGpuTheNarrowestSetOnOneCoreMeetsTheWidestOnAll) {
    viewer->request.threads = 2;
    const auto baseline = cpu::InstructionSet::baseline;
    if (cpu::chosen_instruction_set() == baseline) GTEST_SKIP() << "the processor has one set";
    const EngineType* host = &settings.engines.front();
    EXPECT_THAT(timed_contenders(*viewer),
                ElementsAre(Contender{host, 1, baseline},
                            Contender{host, 2, cpu::chosen_instruction_set()}));

    press("X");
    chord("U");
    ASSERT_TRUE(run_until([&] { return viewer->tools.layers().size() == 2; }));
    const std::vector<Widgets> sides = viewer->tools.display().sides;
    EXPECT_THAT(sides.at(0).facts, Contains(Pair("Threads", "1")));
    EXPECT_THAT(sides.at(0).facts, Contains(Pair("Lanes in use", testing::EndsWith(" of 4"))));
    EXPECT_THAT(sides.at(1).facts, Contains(Pair("Threads", "2")));
    EXPECT_THAT(sides.at(1).facts,
                Contains(Pair("Lanes in use", testing::ContainsRegex(" of (8|16)"))));
}

using Comparing = ViewerTest;

TEST_F(Comparing, AnyTwoMayRace) {
    start();
    ASSERT_TRUE(shows(cuda));
    chord(";");
    ASSERT_TRUE(run_until([&] { return viewer->composition().panes.size() == 2; }));
    EXPECT_EQ(screen.pixels.front(), fake_colour(cuda, Mode::plain));
    EXPECT_EQ(screen.pixels.back(), fake_colour(cuda, Mode::plain));

    viewer->viewports.set_sides(
        {Contender{&machine.types[cuda]}, Contender{&machine.types[cpu], 5}});
    ASSERT_TRUE(shows(cpu));
    EXPECT_EQ(machine.cpu.requests().back().threads, 5);

    machine.cuda.fails_to_draw = true;
    ASSERT_TRUE(run_until([&] { return screen.pixels.front() == fake_colour(cpu, Mode::plain); }));
}

TEST_F(Comparing, TheRaceLeavesNoLineInTheGraph) {
    machine.has_cuda = false;
    settings.race = true;
    start();
    const auto lines = [&] {
        std::vector<std::string> labels;
        for (const History& history : overlay_state_of(*viewer).history) {
            if (!history.trace_ms.empty()) labels.push_back(history.label);
        }
        return labels;
    };
    ASSERT_TRUE(run_until([&] { return lines().size() == 2; }));
    EXPECT_THAT(lines(), testing::UnorderedElementsAre("Left", "Right"));
    press("X");
    ASSERT_TRUE(run_until([&] { return !lines().empty(); }));
    EXPECT_THAT(lines(), ElementsAre("CPU"));
}

TEST(RaceLead, IsClaimedOnlyBeyondChance) {
    EXPECT_FALSE(lead_between(10, 10.04));
    EXPECT_FALSE(lead_between(10.5, 10));
    EXPECT_EQ(lead_between(10, 40), 4);
    EXPECT_EQ(lead_between(40, 10), 4);
}

TEST_F(Comparing, TheWipeHasAnyModeOnEachSideOfItsLine) {
    start();
    press("5");
    chord("V");
    press("2");
    ASSERT_TRUE(shows(cuda, Mode::normals));
    EXPECT_EQ(screen.at(31, 9), fake_colour(cuda, Mode::lit));
    EXPECT_EQ(screen.at(32, 9), fake_colour(cuda, Mode::normals));

    viewer->handle(ButtonEvent{Button::left, true, 1, {33, 9}});
    viewer->handle(MotionEvent{{16, 9}});
    ASSERT_TRUE(run_until([&] { return screen.at(16, 9) == fake_colour(cuda, Mode::normals); }));
    EXPECT_EQ(screen.at(15, 9), fake_colour(cuda, Mode::lit));

    press("X");
    EXPECT_FALSE(viewer->viewports.wipe);
}

TEST_F(Comparing, TheLensesShowOnePlaceOfEachPictureAndStayInTheWindow) {
    presenter.window = {640, 480};
    start();
    chord("V");
    chord("Z");
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    viewer->handle(MotionEvent{{300, 200}});
    std::vector<Pane> panes = viewer->composition().panes;
    ASSERT_EQ(panes.size(), 4);
    EXPECT_EQ(panes[2].frame, panes[1].frame);
    EXPECT_EQ(panes[3].frame, panes[0].frame);
    for (const Pane& lens : std::span(panes).subspan(2)) {
        EXPECT_EQ(lens.size.width, Lens::zoom * lens.part->size.width);
        EXPECT_EQ(lens.part->corner + lens.part->size.width / 2, glm::ivec2(300, 200));
    }
    viewer->handle(MotionEvent{{639, 479}});
    const Pane last = viewer->composition().panes.back();
    EXPECT_EQ(last.position + last.size.width, glm::ivec2(640, 480));
    EXPECT_EQ(last.part->corner + last.part->size.width, glm::ivec2(640, 480));
}

TEST_F(Comparing, PresentingBringsTheModelCloserAndKeepsTheLightOnTheNearSide) {
    start();
    ASSERT_TRUE(shows(cuda));
    const double usual = viewer->view().camera.distance();
    chord("C");
    turn();
    EXPECT_LT(viewer->view().camera.distance(), 0.95 * usual);
    for (int second = 0; second < 30; ++second) {
        viewer->advance(now += Seconds(1));
        const FrameRequest view = viewer->view();
        EXPECT_GT(
            glm::dot(glm::normalize(glm::dvec3(view.light)), -CameraAxes(view.camera).forward),
            0.7);
    }
}

TEST_F(Comparing, AnEngineThatCannotBeLookedIntoSaysSoOnce) {
    start();
    ASSERT_TRUE(shows(cuda));
    chord("T");
    ASSERT_TRUE(says("cannot be looked into"));
    EXPECT_TRUE(viewer->tools.uses(make_select_tool));
}

}  // namespace
}  // namespace twinray::viewer
