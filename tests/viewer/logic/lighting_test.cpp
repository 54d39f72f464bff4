// The path-traced looks: their modes, frame numbers and keys.

#include <fstream>

#include "core/import/environment.hpp"
#include "tests/viewer/logic/viewer_fixture.hpp"

namespace twinray::viewer {
namespace {

using testing::HasSubstr;

class Lighting : public ViewerTest {
protected:
    Lighting() { settings.request.look = Look::studio; }

    [[nodiscard]] std::string printed_view() {
        testing::internal::CaptureStdout();
        press("P");
        return testing::internal::GetCapturedStdout();
    }

    /// Stops the spin, and returns the samples of the first refined picture on the screen.
    [[nodiscard]] int samples_first_shown() {
        EXPECT_TRUE(shows(cuda, Mode::mlaa));
        press("R");
        EXPECT_TRUE(shows(cuda, Mode::supersampled));
        return viewer->viewports.at(cuda).refinement().done();
    }
};

TEST_F(Lighting, WithNoModeChosenTheTitleFollowsThePicture) {
    start();
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    press("R");
    ASSERT_TRUE(run_until([&] {
        const bool refined = screen.pixels.back() == fake_colour(cuda, Mode::supersampled);
        EXPECT_EQ(title_of(*viewer), refined ? "chess - cuda - mode 8" : "chess - cuda - mode 0");
        EXPECT_EQ(overlay_state_of(*viewer).view.mode, refined ? Mode::supersampled : Mode::mlaa);
        return !viewer->busy();
    }));
    EXPECT_EQ(title_of(*viewer), "chess - cuda - mode 8");
    EXPECT_THAT(printed_view(), testing::Not(HasSubstr("--mode")));
}

TEST_F(Lighting, AChosenModeRefinesAsItIsUntilAutomaticIsBack) {
    settings.view.eye = {0, 0, 2};
    start();
    ASSERT_TRUE(shows(cuda, Mode::supersampled));
    press("0");
    ASSERT_TRUE(shows(cuda, Mode::mlaa) && rests());
    EXPECT_EQ(machine.cuda.requests().back().mode, Mode::mlaa);
    EXPECT_GT(machine.cuda.requests().back().samples.count, 0);
    EXPECT_THAT(printed_view(), HasSubstr("--mode 0"));
    press("`");
    EXPECT_TRUE(shows(cuda, Mode::supersampled));
}

TEST_F(Lighting, OneKeyGoesThroughTheThreeLooks) {
    start();
    for (const Look look : {Look::realistic, Look::classic, Look::studio}) {
        press("K");
        EXPECT_EQ(viewer->view().look, look);
        EXPECT_EQ(viewer->view().mode, look == Look::classic ? Mode::plain : Mode::mlaa);
    }
}

TEST_F(Lighting, EachRacerNumbersItsOwnFrames) {
    settings.request.look = Look::realistic;
    settings.race = true;
    start();
    ASSERT_TRUE(run_until([&] { return pictures > 10 && machine.cpu.requests().size() > 1; }));
    for (const FakeDevice* device : {&machine.cpu, &machine.cuda}) {
        const std::vector<FrameRequest> frames = device->requests();
        for (std::size_t i = 1; i < frames.size(); ++i) {
            ASSERT_EQ(frames[i].frame_number, frames[i - 1].frame_number + 1);
        }
    }
}

TEST_F(Lighting, AScaledRealisticFrameStaysUntilTheRefinedOneIsAsClean) {
    settings.request.look = Look::realistic;
    settings.target_fps = 1e5F;
    start();
    ASSERT_TRUE(run_until([&] { return overlay_state_of(*viewer).scale < 1; }));
    const std::size_t unscaled = machine.cuda.requests().size();
    EXPECT_GE(samples_first_shown(), 32);
    const std::vector<FrameRequest> frames = machine.cuda.requests();
    for (std::size_t i = unscaled; i < frames.size(); ++i) {
        EXPECT_EQ(frames[i].size == presenter.window, frames[i].samples.count > 0);
    }
}

TEST_F(Lighting, WithoutTheDenoiserRefinementWaitsForMoreSamples) {
    start();
    press("F6");
    EXPECT_GE(samples_first_shown(), 64);
    EXPECT_FALSE(machine.cuda.requests().back().denoise);
}

TEST_F(Lighting, ANewExposureKeepsARefinedPicturesSamples) {
    settings.view.eye = {0, 0, 2};
    start();
    ASSERT_TRUE(shows(cuda, Mode::supersampled) && rests());
    const std::size_t frames = machine.cuda.requests().size();
    press("F8");
    ASSERT_TRUE(rests());
    ASSERT_EQ(machine.cuda.requests().size(), frames + 1);
    const FrameRequest last = machine.cuda.requests().back();
    EXPECT_EQ(last.samples, (Samples{converged_samples, 1}));
    EXPECT_EQ(last.exposure, 0.5F);
}

TEST_F(Lighting, KeysChangeItAndThePrintedViewKeepsIt) {
    std::ofstream("sky.hdr") << "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nabc\x81xyz\x81";
    settings.environment_file = "sky.hdr";
    settings.request.environment = load_environment(settings.environment_file, {});
    settings.variant = "dark oak";
    start();
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    for (const char* key : {"F8", "F8", "F8", "F7", "Y", "Y", "Y", "Z", "F6"}) press(key);
    EXPECT_THAT(printed_view(), HasSubstr("--variant='dark oak' --env=sky.hdr --env-turn=-10 "
                                          "--exposure=1 --denoise off\n"));
    press("U");
    EXPECT_EQ(models->asked().variant, "dark oak");
}

TEST_F(Lighting, TheRoomOpensOnItsCameraAndHomeGoesBackThere) {
    settings.model = "room";
    start();
    ASSERT_TRUE(shows(cuda, Mode::supersampled));
    const Camera first = viewer->view().camera;
    EXPECT_LT(glm::length(first.eye), 1e-6);
    EXPECT_NEAR(CameraAxes(first).forward.z, -1, 1e-6);
    viewer->handle(WheelEvent{.steps = -3});
    EXPECT_NE(viewer->view().camera, first);
    press("Home");
    EXPECT_EQ(viewer->view().camera, first);
}

TEST_F(Lighting, KeysThatWouldDoNothingSayWhy) {
    start();
    ASSERT_TRUE(shows(cuda, Mode::mlaa));
    press("Z");
    EXPECT_TRUE(says("no panorama"));
    press("3");
    press("F8");
    EXPECT_TRUE(says("needs the studio or realistic look"));
}

}  // namespace
}  // namespace twinray::viewer
