// Clips and parts in the viewer.

#include <gmock/gmock.h>

#include "app/timing/results.hpp"
#include "app/viewer/models/browsing.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class AnimatedModel : public ViewerTest {
protected:
    AnimatedModel() { settings.model = "animated.glb"; }

    void open() {
        start();
        ASSERT_TRUE(run_until([&] { return pictures > 0; }));
    }

    void wait(double seconds) { viewer->advance(now += Seconds(seconds)); }
    [[nodiscard]] PoseRequest pose() const { return viewer->view().pose; }

    /// Presses B, and returns the poses of the timed frames.
    std::vector<PoseRequest> timed_poses() {
        // With one thread the two sides are the same, and there is one run.
        viewer->request.threads = 1;
        press("B");
        EXPECT_TRUE(run_until([&] { return !viewer->timed_runs.active(); }));
        viewer->finish();
        // The run's last frames are three to compare, and its portrait.
        const std::vector<FrameRequest> all = machine.cpu.requests();
        std::vector<PoseRequest> poses;
        for (auto frame = all.end() - 4 - standard_frames; frame != all.end() - 4; ++frame) {
            poses.push_back(frame->pose);
        }
        return poses;
    }
};

TEST_F(AnimatedModel, TheFirstClipPlaysByTheClockInALoop) {
    open();
    wait(0.5);
    EXPECT_EQ(pose().clip, 0);
    EXPECT_NEAR(pose().seconds, 0.5, 1e-9);
    wait(1.75);
    EXPECT_NEAR(pose().seconds, 0.25, 1e-9);
    EXPECT_TRUE(run_until([&] { return machine.cuda.requests().back().pose.seconds > 0; }));
}

TEST_F(AnimatedModel, PausedItRefinesThatMoment) {
    settings.request.look = Look::studio;
    settings.mode = {Mode::plain};
    open();
    wait(0.5);
    press("Space");
    ASSERT_TRUE(rests());
    EXPECT_GT(machine.cuda.requests().back().samples.count, 0);
    EXPECT_NEAR(machine.cuda.requests().back().pose.seconds, 0.5, 1e-9);
    press("Space");
    wait(0.25);
    EXPECT_NEAR(pose().seconds, 0.75, 1e-9);
}

TEST_F(AnimatedModel, KeysScrubAndGoThroughTheClipsAndTheSavedPose) {
    open();
    for (const char* key : {",", ".", ".", ".", ","}) press(key);
    wait(1);
    EXPECT_NEAR(pose().seconds, 0.04, 1e-9);
    std::vector<int> clips;
    for (const char* key : {"'", "'", "'", ";", ";"}) {
        press(key);
        clips.push_back(pose().clip);
    }
    EXPECT_THAT(clips, ElementsAre(1, -1, 0, -1, 1));
}

TEST_F(AnimatedModel, OptionsStartItPausedAndThePrintedViewRepeatsThem) {
    settings.view.pose = {{.hide = {"b*"}, .only = {}}, "nod", 0.123456789012};
    open();
    wait(1);
    testing::internal::CaptureStdout();
    press("P");
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                HasSubstr("--hide=body --animation=nod --time 0.123456789012"));
    EXPECT_GT(viewer->view().camera.target.x, 0.5) << "the first view is of the arm";
}

TEST_F(AnimatedModel, AnUnknownNameEndsTheViewer) {
    settings.view.pose.animation = "run";
    start();
    EXPECT_THROW((void)shows(cuda), std::runtime_error);
}

TEST_F(AnimatedModel, AnEyeInTheFilesCoordinatesIsPlacedOnceTheModelIsKnown) {
    settings.view = {Coordinates::file, glm::dvec3(5.5, 0.5, 9), glm::dvec3(5.5, 0.5, 0.5)};
    open();
    wait(1);
    EXPECT_LT(glm::length(viewer->view().camera.target), 1e-12);
    EXPECT_NEAR(viewer->view().camera.eye.z, 8.5 / glm::length(glm::dvec3(5.5, 0.5, 0.5)), 1e-12);
}

TEST_F(AnimatedModel, RacersGetTheSameMomentAndUpdateInEveryFrame) {
    settings.race = true;
    open();
    ASSERT_TRUE(run_until([&] { return pictures > 20; }));
    std::set<double> moments;
    for (const FrameRequest& request : machine.cuda.requests()) {
        EXPECT_TRUE(request.pose.seconds == 0 || moments.insert(request.pose.seconds).second);
    }
    press("Space");
    EXPECT_TRUE(run_until([&] {
        return machine.cpu.requests().back().pose == pose() &&
               machine.cuda.requests().back().pose == pose();
    }));
}

TEST_F(AnimatedModel, KeysHideThePartPointedAtAndShowAll) {
    settings.view.eye = {0, 0, 2};
    open();
    ASSERT_TRUE(run_until([&] { return viewer->viewports.at(cpu).engine() != nullptr; }));
    press("Delete");
    EXPECT_EQ(machine.cpu.requests().back().pose.seconds, pose().seconds)
        << "it picks what is shown";
    EXPECT_TRUE(says("Hid body"));
    ASSERT_TRUE(run_until([&] { return machine.cuda.requests().back().pose.hidden != nullptr; }));
    EXPECT_THAT(*pose().hidden, ElementsAre(true, false));
    EXPECT_EQ(viewer->view().camera, Camera());
    press("Home");
    EXPECT_GT(viewer->view().camera.target.x, 0.5);
    press("Insert");
    EXPECT_EQ(pose().hidden, nullptr);
}

TEST_F(AnimatedModel, ReloadingKeepsThePoseAndAnotherModelDropsIt) {
    settings.view.pose = {{.hide = {"arm"}, .only = {}}, "nod", 0.25};
    open();
    const auto scene = models->shown()->model.scene;
    press("F5");
    ASSERT_TRUE(run_until([&] { return models->shown()->model.scene != scene; }));
    EXPECT_EQ(pose(), (PoseRequest{1, 0.25, pose().hidden}));
    EXPECT_THAT(*pose().hidden, ElementsAre(false, true));
    viewer->handle(DropEvent{"other.obj"});
    ASSERT_TRUE(shows_model("other.obj"));
    EXPECT_EQ(pose(), PoseRequest());
    press("Space");
    EXPECT_TRUE(says("no animations"));
}

TEST_F(AnimatedModel, ATimedRunUsesAStillSceneInItsSavedPose) {
    machine.has_cuda = presenter.has_interop = false;
    open();
    press("Delete");
    for (const PoseRequest& timed : timed_poses()) {
        EXPECT_EQ(timed.clip, -1);
        EXPECT_THAT(*timed.hidden, ElementsAre(true, false));
    }
    EXPECT_FALSE(machine.cpu.has_animated_scene);
    EXPECT_THAT(read_results(folder.saved(".json").at(0)).command, HasSubstr("--hide=body"));
}

TEST_F(AnimatedModel, ATimedRunPlaysAClipThatWasAskedForByFrameNumber) {
    machine.has_cuda = presenter.has_interop = false;
    settings.view.pose.animation = "wave";
    open();
    wait(0.5);
    const std::vector<PoseRequest> poses = timed_poses();
    for (int i = 0; i < standard_frames; ++i) EXPECT_NEAR(poses[i].seconds, i / 30.0, 1e-12);
    EXPECT_TRUE(machine.cpu.has_animated_scene);
}

TEST(Browsing, TheBuiltInScenesAreOneFolder) {
    EXPECT_EQ(neighbour_of("chess", 1), "chess:game");
    EXPECT_EQ(neighbour_of("chess:game", 1), "room");
    EXPECT_EQ(neighbour_of("chess", -1), "fractal:6");
    EXPECT_EQ(neighbour_of("fractal:2", 1), "chess");
}

}  // namespace
}  // namespace twinray::viewer
