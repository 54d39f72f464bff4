#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::Contains;
using testing::HasSubstr;
using Tracing = ViewerTest;

TEST_F(Tracing, TabAndDigitsChangeTheEngineAndModeButNotTheCamera) {
    settings.view.eye = {1, 1, 1};
    start();
    ASSERT_TRUE(shows(cuda));
    EXPECT_EQ(title_of(*viewer), "chess - cuda - mode 9");
    press("Tab");
    press("0");
    ASSERT_TRUE(shows(cpu, Mode::mlaa));
    EXPECT_EQ(title_of(*viewer), "chess - cpu - mode 0");
    EXPECT_EQ(machine.cpu.requests().back().camera, machine.cuda.requests().back().camera);
    EXPECT_EQ(machine.cuda.reads, 0);
}

TEST_F(Tracing, TheOtherEngineIsBuiltOnceAndOnlyAfterTheFirstFrame) {
    machine.cuda.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return !machine.cuda.requests().empty(); }));
    EXPECT_EQ(machine.cpu.builds, 0);
    machine.cuda.stalled = false;
    ASSERT_TRUE(run_until([&] { return viewer->viewports.at(cpu).engine() != nullptr; }));
    press("Tab");
    ASSERT_TRUE(shows(cpu));
    press("Tab");
    ASSERT_TRUE(shows(cuda));
    EXPECT_EQ(machine.cpu.builds + machine.cuda.builds, 2);
}

TEST_F(Tracing, AFrameThatNeverEndsHoldsUpNeitherInputNorTheOtherEngine) {
    settings.engine = &machine.types[cpu];
    machine.cpu.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).engine_activity.has_value(); }));
    EXPECT_THAT(overlay_state_of(*viewer).engine_activity->text, HasSubstr("Tracing a frame"));
    press("Tab");
    EXPECT_TRUE(shows(cuda));
}

TEST_F(Tracing, AQuickCudaViewThatTurnsSlowHoldsUpNothing) {
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 20; }));
    machine.cuda.stalled = true;
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).engine_activity.has_value(); }));
    machine.cuda.stalled = false;
    const int before = pictures;
    EXPECT_TRUE(run_until([&] { return pictures > before + 20; }));
}

TEST_F(Tracing, TheRateShownIsThatOfThePictures) {
    start();
    ASSERT_TRUE(shows(cuda));
    // A turn is a hundredth of a second and brings at most one picture.
    ASSERT_TRUE(run_until([&] { return pictures > 120; }));
    EXPECT_LE(overlay_state_of(*viewer).sides.at(0).figures->fps, 100.001);
}

TEST_F(Tracing, WithoutCudaItStartsOnTheCpuAndSaysWhy) {
    machine.has_cuda = false;
    start();
    ASSERT_TRUE(shows(cpu));
    EXPECT_TRUE(says("No CUDA: no driver"));
    EXPECT_THAT(overlay_state_of(*viewer).remarks, testing::IsEmpty()) << "it is said once";
    press("Tab");
    EXPECT_TRUE(says("no driver"));
    EXPECT_EQ(title_of(*viewer), "chess - cpu - mode 9");
}

TEST_F(Tracing, WithoutInteropFramesAreCopiedAndItSaysSo) {
    presenter.has_interop = false;
    start();
    ASSERT_TRUE(shows(cuda));
    EXPECT_GT(machine.cuda.reads, 0);
    EXPECT_THAT(overlay_state_of(*viewer).remarks, Contains(HasSubstr("copied")));
}

TEST_F(Tracing, WhenCudaFailsTheCpuCarriesOnAndTabTriesAgain) {
    start();
    ASSERT_TRUE(shows(cuda));
    machine.cuda.fails_to_draw = true;
    ASSERT_TRUE(says("fell off the bus"));
    ASSERT_TRUE(shows(cpu));
    EXPECT_EQ(title_of(*viewer), "chess - cpu - mode 9");
    machine.cuda.fails_to_draw = false;
    press("Tab");
    EXPECT_TRUE(shows(cuda));
}

TEST_F(Tracing, AFailureThatLastsIsNotTriedAgain) {
    machine.cuda.fails_to_draw = machine.cuda.fails_for_good = true;
    start();
    ASSERT_TRUE(shows(cpu));
    press("Tab");
    EXPECT_TRUE(says("restart Twinray"));
    viewer->handle(DropEvent{"other.obj"});
    ASSERT_TRUE(shows_model("other.obj"));
    for (int i = 0; i < 50; ++i) turn();
    EXPECT_EQ(machine.cuda.builds, 1);
}

TEST_F(Tracing, AModelTooLargeForTheDeviceOpensOnTheCpu) {
    machine.cuda.fails_to_build = true;
    start();
    ASSERT_TRUE(shows(cpu));
    EXPECT_TRUE(says("out of device memory"));
    EXPECT_EQ(machine.cuda.builds, 1);
}

TEST_F(Tracing, AStillStudioViewRefinesThenRestsUntilItChanges) {
    settings.request.look = Look::studio;
    start();
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    press("R");
    ASSERT_TRUE(shows(cuda, Mode::supersampled));
    EXPECT_GE(viewer->viewports.at(cuda).refinement().done(), 16) << "fewer are too noisy to show";
    ASSERT_TRUE(rests());
    EXPECT_THAT(overlay_state_of(*viewer).engine_activity->text, HasSubstr("at rest"));
    int samples = 0;
    for (const FrameRequest& request : machine.cuda.requests()) {
        EXPECT_EQ(request.samples.first, samples);
        samples += request.samples.count;
    }
    EXPECT_EQ(samples, converged_samples);

    const std::size_t frames = machine.cuda.requests().size();
    for (int i = 0; i < 100; ++i) turn();
    EXPECT_EQ(machine.cuda.requests().size(), frames);
    press("0");
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    EXPECT_EQ(machine.cuda.requests().at(frames).samples, Samples{});
}

TEST_F(Tracing, TheClassicLookTracesEveryFrameOfAStillView) {
    settings.view.eye = {0, 0, 2};
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 100; }));
    for (const FrameRequest& request : machine.cuda.requests()) EXPECT_EQ(request.samples.count, 0);
}

TEST_F(Tracing, ATargetRateLowersTheResolutionOnlyWhileMoving) {
    settings.target_fps = 1e5F;
    start();
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).scale < 1; }));
    press("R");
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).scale == 1; }));
    EXPECT_EQ(overlay_state_of(*viewer).traced_size, presenter.window);
}

TEST_F(Tracing, AMinimisedWindowTracesNothing) {
    start();
    ASSERT_TRUE(shows(cuda));
    viewer->handle(WindowEvent::hidden);
    ASSERT_TRUE(rests());
    EXPECT_FALSE(viewer->presenting());
    const int before = pictures;
    viewer->handle(WindowEvent::shown);
    EXPECT_TRUE(run_until([&] { return pictures > before; }));
}

TEST_F(Tracing, RacersGetTheSameWorkAndTheSlowOneHoldsNothingBack) {
    settings.race = true;
    settings.target_fps = 1e5F;
    settings.request.look = Look::studio;
    settings.view.eye = {0, 0, 2};
    machine.cpu.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 20 && !machine.cpu.requests().empty(); }));
    ASSERT_EQ(machine.cpu.requests().size(), 1);
    FrameRequest fast = machine.cuda.requests().back();
    fast.threads = machine.cpu.requests().front().threads;
    fast.frame_number = machine.cpu.requests().front().frame_number;
    EXPECT_EQ(fast, machine.cpu.requests().front());
    EXPECT_TRUE(fast.sleeps_while_waiting);

    machine.cpu.stalled = false;
    ASSERT_TRUE(run_until([&] { return screen.pixels.front() == fake_colour(cpu, Mode::mlaa); }));
    EXPECT_EQ(screen.pixels.back(), fake_colour(cuda, Mode::mlaa));
}

TEST_F(Tracing, WithNoGpuOneCoreRacesAllCores) {
    machine.has_cuda = false;
    settings.request.threads = 6;
    start();
    ASSERT_TRUE(shows(cpu));
    press("X");
    ASSERT_TRUE(run_until([&] { return viewer->composition().panes.size() == 2; }));
    std::set<int> threads;
    for (const FrameRequest& request : machine.cpu.requests()) threads.insert(request.threads);
    EXPECT_THAT(threads, testing::ElementsAre(1, 6));
}

TEST_F(Tracing, KeysChangeTheRequest) {
    settings.request.threads = 1000;
    settings.engine = &machine.types[cpu];
    start();
    for (const char* key : {"K", "F", "N", "3", "-", "-", "=", "V"}) press(key);
    ASSERT_TRUE(shows(cpu, Mode::edges));
    const FrameRequest request = machine.cpu.requests().back();
    EXPECT_EQ(request.look, Look::studio);
    EXPECT_FALSE(request.floor);
    EXPECT_TRUE(request.flat_normals);
    EXPECT_EQ(request.threads, 512);
    EXPECT_TRUE(viewer->switches.vsync);
}

}  // namespace
}  // namespace twinray::viewer
