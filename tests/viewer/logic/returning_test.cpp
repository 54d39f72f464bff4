// Getting back to where one was: models, files, views and flights.

#include <filesystem>
#include <fstream>

#include "app/flights/path_file.hpp"
#include "app/viewer/models/recent_files.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using Returning = ViewerTest;

TEST_F(Returning, AStrayKeyIsUndoneWithTheViewThatItLost) {
    settings.model = "animated.glb";
    settings.view = {.eye = glm::dvec3(1, 2, 3),
                     .pose = {.parts = {{"arm"}, {}}, .seconds = 0.25},
                     .field_of_view = 30,
                     .section = Section{.offset = 0.1}};
    start();
    ASSERT_TRUE(shows_model("animated.glb"));
    const FrameRequest before = viewer->view();
    press("]");
    ASSERT_TRUE(says("Ctrl+B goes back to animated.glb"));
    EXPECT_FALSE(viewer->view().section);
    press("]");
    ASSERT_TRUE(shows_model("fractal:7"));

    chord("B");
    ASSERT_TRUE(shows_model("animated.glb"));
    FrameRequest after = viewer->view();
    EXPECT_EQ(*after.pose.hidden, *before.pose.hidden);
    after.pose.hidden = before.pose.hidden;
    EXPECT_EQ(after, before);
}

TEST_F(Returning, AFileThatChangesIsReadAgainOnceAndKeepsTheView) {
    std::ofstream("part.obj") << "one";
    settings.model = "part.obj";
    settings.view.eye = {1, 2, 3};
    start();
    ASSERT_TRUE(shows(cuda));
    const Camera camera = viewer->view().camera;
    const int builds = machine.cuda.builds;
    std::ofstream("part.obj") << "longer";
    const auto scene = models->shown().value().model.scene;
    ASSERT_TRUE(run_until([&] { return models->shown().value().model.scene != scene; }));
    for (int i = 0; i < 300; ++i) turn();
    EXPECT_EQ(machine.cuda.builds, builds + 1);
    EXPECT_EQ(viewer->view().camera, camera);
}

TEST_F(Returning, TheOpenDialogBrowsesAndOffersRecentFiles) {
    std::filesystem::create_directory("inner");
    for (const char* name : {"first.obj", "inner/second.stl", "inner/notes.txt"})
        std::ofstream(name) << "";
    settings.model = "first.obj";
    settings.recent_list = "state/recent";
    start();
    ASSERT_TRUE(shows_model("first.obj"));

    chord("O");
    type("inn");
    press("Return");
    ASSERT_EQ(viewer->list->size(), 2U);
    type("SEC");
    press("Return");
    ASSERT_TRUE(shows_model("second.stl"));
    EXPECT_EQ(viewer->list, nullptr);

    chord("O");
    EXPECT_EQ(viewer->list->row(1).text, "first.obj");
    press("Down");
    press("Down");
    press("Return");
    ASSERT_TRUE(shows_model("first.obj"));
    EXPECT_EQ(recent_files("state/recent").size(), 2U);
}

TEST_F(Returning, EscapeClosesOneThingAtATimeBeforeItQuits) {
    start();
    ASSERT_TRUE(shows(cuda));
    viewer->selection.emplace(viewer->scene(), 0, PoseRequest());
    chord("M");
    press("O");
    chord("F");
    press("F1");
    for (int open = 5; open > 0; --open) {
        press("Escape");
        EXPECT_FALSE(viewer->switches.quit) << open;
    }
    press("Escape");
    EXPECT_TRUE(viewer->switches.quit);
}

TEST_F(Returning, ARecordedFlightCarriesTheWholeView) {
    settings.model = "animated.glb";
    settings.request.look = Look::studio;
    settings.view = {.eye = glm::dvec3(1, 2, 3), .pose = {.animation = "nod", .seconds = 0.25}};
    start();
    ASSERT_TRUE(shows_model("animated.glb"));
    for (const char* key : {"P", "L", "X", "]", "."}) chord(key);
    press("F8");
    press("Delete");
    press("C");
    turn();
    const FrameRequest recorded = viewer->view();
    viewer->finish();

    CameraPath path = read_path(folder.saved(".json").at(0));
    path.bind(viewer->scene());
    FrameRequest replayed = path.applied(0, {.camera = {},
                                             .size = recorded.size,
                                             .mode = recorded.mode,
                                             .look = Look::studio,
                                             .threads = recorded.threads});
    EXPECT_EQ(*replayed.pose.hidden, *recorded.pose.hidden);
    replayed.pose.hidden = recorded.pose.hidden;
    EXPECT_EQ(replayed, recorded);
    EXPECT_TRUE(recorded.section && recorded.camera.orthographic && recorded.pose.explosion > 0);
}

}  // namespace
}  // namespace twinray::viewer
