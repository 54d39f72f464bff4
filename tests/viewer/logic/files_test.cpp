#include <fstream>

#include "app/flights/path_file.hpp"
#include "app/timing/results.hpp"
#include "core/builtin/builtin.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::HasSubstr;
using Opening = ViewerTest;
using Saving = ViewerTest;

TEST_F(Opening, AFirstModelThatFailsEndsTheViewer) {
    settings.model = "broken.obj";
    start();
    EXPECT_THROW((void)shows(cuda), std::runtime_error);
}

TEST_F(Opening, ABrokenFileIsNamedAndThePreviousModelStays) {
    start();
    ASSERT_TRUE(shows(cuda));
    viewer->handle(DropEvent{"/models/broken.obj"});
    ASSERT_TRUE(says("broken.obj: the file ends too soon"));
    const int before = pictures;
    EXPECT_TRUE(run_until([&] { return pictures > before; }));
    EXPECT_EQ(overlay_state_of(*viewer).model->name, "chess");
}

TEST_F(Opening, AFlatModelFacesTheCamera) {
    const auto first_azimuth = [this](const std::string& model) {
        EXPECT_TRUE(shows_model(model));
        const glm::dvec3 back = -CameraAxes(overlay_state_of(*viewer).view.camera).forward;
        return glm::degrees(std::atan2(back.x, back.z));
    };
    settings.model = "flat.obj";
    start();
    EXPECT_NEAR(first_azimuth("flat.obj"), 55, 1e-4);
    viewer->handle(DropEvent{"solid.obj"});
    EXPECT_NEAR(first_azimuth("solid.obj"), 35, 1e-4);
    viewer->handle(DropEvent{"flat.stl"});
    EXPECT_NEAR(first_azimuth("flat.stl"), 55, 1e-4);
}

TEST_F(Opening, WarningsAreShownAndTheModelStillOpens) {
    settings.model = "untextured.obj";
    start();
    EXPECT_TRUE(says("wood.png is missing"));
    EXPECT_TRUE(shows(cuda));
}

TEST_F(Opening, ALoadShowsProgressLeavesTheViewLiveAndCanBeStopped) {
    start();
    ASSERT_TRUE(shows(cuda));
    viewer->handle(DropEvent{"endless.ply"});
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).work->done > 0; }));
    EXPECT_EQ(overlay_state_of(*viewer).work->text, "Opening endless.ply: reading");
    press("2");
    ASSERT_TRUE(shows(cuda, Mode::normals));
    press("Backspace");
    ASSERT_TRUE(run_until([&] { return !models->busy(); }));
    EXPECT_EQ(title_of(*viewer), "chess - cuda - mode 2");
}

TEST_F(Opening, KeysStepThroughAFolderInOrderAndPastBrokenFiles) {
    for (const char* name : {"part9.obj", "part10-broken.stl", "part11.PLY", "notes.txt"}) {
        std::ofstream(name) << "";
    }
    start();
    viewer->handle(DropEvent{"."});
    ASSERT_TRUE(shows_model("part9.obj"));
    press("PageDown");
    ASSERT_TRUE(says("part10-broken.stl"));
    press("PageDown");
    ASSERT_TRUE(shows_model("part11.PLY"));
    press("PageDown");
    ASSERT_TRUE(shows_model("part9.obj"));
    press("PageUp");
    EXPECT_TRUE(shows_model("part11.PLY"));
}

TEST_F(Opening, TheUpAxisAndReloadingKeepTheCamera) {
    settings.view.eye = {0, 0, 2};
    start();
    ASSERT_TRUE(shows(cuda));
    const Camera camera = overlay_state_of(*viewer).view.camera;
    for (const char* key : {"U", "F5"}) {
        const auto scene = models->shown()->model.scene;
        press(key);
        ASSERT_TRUE(run_until([&] { return models->shown()->model.scene != scene; }));
        EXPECT_EQ(models->shown()->model.up, UpAxis::z);
        EXPECT_EQ(overlay_state_of(*viewer).view.camera, camera);
    }
}

TEST_F(Opening, FractalLevelsAddUpAndStopAtTheLimit) {
    settings.model = fractal_name(max_fractal_level - 2);
    start();
    for (int i = 0; i < 3; ++i) press("]");
    EXPECT_TRUE(says("levels are"));
    EXPECT_TRUE(shows_model(fractal_name(max_fractal_level)));
}

TEST_F(Saving, PicturesNeverReplaceEachOtherAndSurviveQuitting) {
    start();
    ASSERT_TRUE(shows(cuda));
    for (int i = 0; i < 3; ++i) press("F12");
    viewer->finish();
    EXPECT_EQ(folder.saved(".png").size(), 3);
}

TEST_F(Saving, ARecordedFlightIsSavedOnQuittingAndReplaysUntilTheUserSteers) {
    start();
    ASSERT_TRUE(shows(cuda));
    press("C");
    for (int i = 0; i < 100; ++i) turn();
    viewer->finish();
    ASSERT_EQ(folder.saved(".json").size(), 1);
    settings.path = read_path(folder.saved(".json").front());
    EXPECT_NEAR(settings.path->duration(), 1, 0.05);

    viewer.reset();
    start();
    ASSERT_TRUE(shows_model("chess"));
    for (int i = 0; i < 50; ++i) turn();
    EXPECT_NEAR(overlay_state_of(*viewer).view.camera.eye.x, settings.path->at(0.5).camera.eye.x,
                1e-4);
    viewer->handle(WheelEvent{1});
    turn();
    EXPECT_FALSE(viewer->flights.replaying());
}

TEST_F(Saving, ThePrintedViewQuotesTheModelsName) {
    settings.model = "my $model.obj";
    start();
    ASSERT_TRUE(shows(cuda));
    testing::internal::CaptureStdout();
    press("P");
    EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("'my $model.obj' --eye"));
}

TEST_F(Saving, ATimedRunShowsAndSavesSixtyFramesAtFullSize) {
    settings.request.threads = 3;
    settings.target_fps = 1e5F;
    machine.has_cuda = presenter.has_interop = false;
    start();
    ASSERT_TRUE(shows(cpu));
    press("0");
    press("B");
    press("9");
    const int before = pictures;
    ASSERT_TRUE(says("Saved"));
    EXPECT_GE(pictures - before, standard_frames);
    ASSERT_FALSE(overlay_state_of(*viewer).results.empty());

    const Results results = read_results(folder.saved(".json").at(0));
    ASSERT_EQ(results.runs.size(), 2);
    EXPECT_EQ(results.runs[0].configuration.threads, 1);
    EXPECT_EQ(results.runs[1].configuration.threads, 3);
    for (const twinray::Run& run : results.runs) {
        EXPECT_EQ(run.configuration.mode, 0);
        EXPECT_EQ(run.configuration.size, presenter.window);
        EXPECT_EQ(run.frame_ms.size(), standard_frames);
        EXPECT_EQ(run.present_ms.size(), standard_frames);
    }
    EXPECT_TRUE(shows(cpu, Mode::mlaa));
    viewer->finish();
    EXPECT_EQ(folder.saved(".html").size(), 1);
}

TEST_F(Saving, ATimedRunCanBeStopped) {
    presenter.has_interop = false;
    start();
    ASSERT_TRUE(shows(cuda));
    press("B");
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).work.has_value(); }));
    press("Backspace");
    ASSERT_TRUE(run_until([&] { return title_of(*viewer) == "chess - cuda - mode 9"; }));
    viewer->finish();
    EXPECT_TRUE(folder.saved(".json").empty());
}

TEST_F(Saving, WorkThatCouldNotBeSavedIsRefusedBeforeItStarts) {
    start();
    ASSERT_TRUE(shows(cuda));
    std::filesystem::create_directory("gone");
    std::filesystem::current_path("gone");
    std::filesystem::remove("../gone");
    press("B");
    press("C");
    EXPECT_FALSE(viewer->timed_runs.active());
    EXPECT_FALSE(viewer->flights.recording());
    EXPECT_EQ(overlay_state_of(*viewer).notices.back().severity, Severity::error);
}

}  // namespace
}  // namespace twinray::viewer
