#include "tests/viewer/logic/session_fixture.hpp"

namespace twinray::viewer {
namespace {

using enum EngineKind;
using testing::Contains;
using testing::HasSubstr;
using Tracing = SessionTest;

TEST_F(Tracing, TabAndDigitsChangeTheEngineAndModeButNotTheCamera) {
    settings.camera = Camera{{1, 1, 1}, {0, 0, 0}};
    start();
    ASSERT_TRUE(shows(cuda));
    EXPECT_EQ(session->title(), "chess - cuda - mode 9");
    press("Tab");
    press("0");
    ASSERT_TRUE(shows(cpu, Mode::mlaa));
    EXPECT_EQ(session->title(), "chess - cpu - mode 0");
    EXPECT_EQ(machine.cpu.requests().back().camera, machine.cuda.requests().back().camera);
    EXPECT_EQ(machine.cuda.reads, 0);
}

TEST_F(Tracing, TheOtherEngineIsBuiltOnceAndOnlyAfterTheFirstFrame) {
    machine.cuda.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return !machine.cuda.requests().empty(); }));
    EXPECT_EQ(machine.cpu.builds, 0);
    machine.cuda.stalled = false;
    ASSERT_TRUE(run_until([&] { return stage->engine(Seat::cpu) != nullptr; }));
    press("Tab");
    ASSERT_TRUE(shows(cpu));
    press("Tab");
    ASSERT_TRUE(shows(cuda));
    EXPECT_EQ(machine.cpu.builds + machine.cuda.builds, 2);
}

TEST_F(Tracing, AFrameThatNeverEndsHoldsUpNeitherInputNorTheOtherEngine) {
    settings.engine = cpu;
    machine.cpu.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return session->readout().engine_activity.has_value(); }));
    EXPECT_THAT(session->readout().engine_activity->text, HasSubstr("Tracing a frame"));
    press("Tab");
    EXPECT_TRUE(shows(cuda));
}

TEST_F(Tracing, AQuickCudaViewThatTurnsSlowHoldsUpNothing) {
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 20; }));
    machine.cuda.stalled = true;
    ASSERT_TRUE(run_until([&] { return session->readout().engine_activity.has_value(); }));
    machine.cuda.stalled = false;
    const int before = pictures;
    EXPECT_TRUE(run_until([&] { return pictures > before + 20; }));
}

TEST_F(Tracing, TheRateShownIsThatOfThePictures) {
    start();
    ASSERT_TRUE(shows(cuda));
    // A turn is a hundredth of a second and brings at most one picture.
    ASSERT_TRUE(run_until([&] { return pictures > 120; }));
    EXPECT_LE(session->readout().sides.at(0).figures->fps, 100.001);
}

TEST_F(Tracing, WithoutCudaItStartsOnTheCpuAndSaysWhy) {
    machine.has_cuda = false;
    start();
    ASSERT_TRUE(shows(cpu));
    EXPECT_THAT(session->readout().remarks, Contains("No CUDA: no driver"));
    press("Tab");
    EXPECT_TRUE(says("no driver"));
    EXPECT_EQ(session->title(), "chess - cpu - mode 9");
}

TEST_F(Tracing, WithoutInteropFramesAreCopiedAndItSaysSo) {
    presenter.has_interop = false;
    start();
    ASSERT_TRUE(shows(cuda));
    EXPECT_GT(machine.cuda.reads, 0);
    EXPECT_THAT(session->readout().remarks, Contains(HasSubstr("copied")));
}

TEST_F(Tracing, WhenCudaFailsTheCpuCarriesOnAndTabTriesAgain) {
    start();
    ASSERT_TRUE(shows(cuda));
    machine.cuda.fails_to_draw = true;
    ASSERT_TRUE(says("fell off the bus"));
    ASSERT_TRUE(shows(cpu));
    EXPECT_EQ(session->title(), "chess - cpu - mode 9");
    machine.cuda.fails_to_draw = false;
    press("Tab");
    EXPECT_TRUE(shows(cuda));
}

TEST_F(Tracing, AModelTooLargeForTheDeviceOpensOnTheCpu) {
    machine.cuda.fails_to_build = true;
    start();
    ASSERT_TRUE(shows(cpu));
    EXPECT_THAT(session->readout().remarks, Contains("No CUDA: out of device memory"));
    EXPECT_EQ(machine.cuda.builds, 1);
}

TEST_F(Tracing, AStillStudioViewRefinesThenRestsUntilItChanges) {
    settings.request.look = Look::studio;
    start();
    ASSERT_TRUE(shows(cuda));
    press("R");
    int moving_pictures = pictures;
    ASSERT_TRUE(run_until([&] {
        const auto activity = session->readout().engine_activity;
        if (!session->readout().still) moving_pictures = pictures;
        if (activity && activity->done < float{Refinement::least_shown} / converged_samples &&
            activity->done) {
            EXPECT_LE(pictures, moving_pictures + 1) << "the first samples are too noisy to show";
        }
        return !session->busy();
    }));
    EXPECT_THAT(session->readout().engine_activity->text, HasSubstr("at rest"));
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
    settings.camera = Camera{};
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 100; }));
    for (const FrameRequest& request : machine.cuda.requests()) EXPECT_EQ(request.samples.count, 0);
}

TEST_F(Tracing, ATargetRateLowersTheResolutionOnlyWhileMoving) {
    settings.target_fps = 1e5F;
    start();
    ASSERT_TRUE(run_until([&] { return session->readout().scale < 1; }));
    press("R");
    ASSERT_TRUE(run_until([&] { return session->readout().scale == 1; }));
    EXPECT_EQ(session->readout().traced_size, presenter.window);
}

TEST_F(Tracing, AMinimisedWindowTracesNothing) {
    start();
    ASSERT_TRUE(shows(cuda));
    session->handle(WindowEvent::hidden);
    ASSERT_TRUE(rests());
    EXPECT_FALSE(session->presenting());
    const int before = pictures;
    session->handle(WindowEvent::shown);
    EXPECT_TRUE(run_until([&] { return pictures > before; }));
}

TEST_F(Tracing, RacersGetTheSameWorkAndTheSlowOneHoldsNothingBack) {
    settings.race = true;
    settings.target_fps = 1e5F;
    settings.request.look = Look::studio;
    settings.camera = Camera{};
    machine.cpu.stalled = true;
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 20 && !machine.cpu.requests().empty(); }));
    ASSERT_EQ(machine.cpu.requests().size(), 1);
    FrameRequest fast = machine.cuda.requests().back();
    fast.threads = machine.cpu.requests().front().threads;
    EXPECT_EQ(fast, machine.cpu.requests().front());

    machine.cpu.stalled = false;
    ASSERT_TRUE(run_until([&] { return screen.pixels.front() == fake_colour(cpu, Mode::plain); }));
    EXPECT_EQ(screen.pixels.back(), fake_colour(cuda, Mode::plain));
}

TEST_F(Tracing, WithNoGpuOneCoreRacesAllCores) {
    machine.has_cuda = false;
    settings.request.threads = 6;
    start();
    ASSERT_TRUE(shows(cpu));
    press("X");
    ASSERT_TRUE(run_until([&] { return session->composition().panes.size() == 2; }));
    std::set<int> threads;
    for (const FrameRequest& request : machine.cpu.requests()) threads.insert(request.threads);
    EXPECT_THAT(threads, testing::ElementsAre(1, 6));
}

TEST_F(Tracing, KeysChangeTheRequest) {
    settings.request.threads = 1000;
    settings.engine = cpu;
    start();
    for (const char* key : {"K", "F", "N", "3", "-", "-", "=", "V"}) press(key);
    ASSERT_TRUE(shows(cpu, Mode::edges));
    const FrameRequest request = machine.cpu.requests().back();
    EXPECT_EQ(request.look, Look::studio);
    EXPECT_FALSE(request.floor);
    EXPECT_TRUE(request.flat_normals);
    EXPECT_EQ(request.threads, 512);
    EXPECT_TRUE(presenter.vsync);
}

}  // namespace
}  // namespace twinray::viewer
