#include "app/output/command_text.hpp"
#include "cpu/cpu_engine.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::ElementsAre;

class Render : public Workspace {
protected:
    /// The picture that these options give.
    [[nodiscard]] Image render(const std::string& options) const {
        succeed(command + "-o picture.png " + options);
        return read_png("picture.png");
    }

    static Image draw(const FrameRequest& request) {
        return draw_image(*cpu::make_engine(load_model("fractal:2").scene), request);
    }

    const Size size{63, 47};
    const std::string command = "twinray render fractal:2 --engine cpu --size 63x47 ";
};

TEST_F(Render, TheClassicLookIsAFrameOfTheStandardRun) {
    EXPECT_EQ(render("--look classic --frame 20").pixels, draw({standard_camera(20), size}).pixels);
    EXPECT_EQ(render("--look classic --frame 1 --frames 8 --distance 3 --mode 0").pixels,
              draw({standard_camera(1, 8, 3), size, Mode::mlaa}).pixels);
}

TEST_F(Render, TheHeatMapHasItsLegendInACornerWhereThereIsRoom) {
    const std::string options = "--look classic --mode 1";
    EXPECT_EQ(render(options).pixels, draw({standard_camera(0), size, Mode::cost}).pixels);

    const Image picture = render(options + " --size 400x200");
    const Image bare = draw({standard_camera(0), picture.size, Mode::cost});
    const auto lower_half = static_cast<std::ptrdiff_t>(picture.size.area() / 2);
    EXPECT_TRUE(
        std::equal(bare.pixels.begin(), bare.pixels.begin() + lower_half, picture.pixels.begin()));
    const int bar = 165;
    EXPECT_EQ(picture.at(22, bar), heat_stops.front());
    EXPECT_EQ(picture.at(175, bar), heat_stops.back());
    const auto is_lettering = [](Pixel pixel) { return channels_of(pixel).z > 150; };
    for (const int row : {151, 181}) {
        const auto start = picture.pixels.begin() + std::ptrdiff_t{row} * picture.size.width;
        EXPECT_GT(std::count_if(start + 11, start + 187, is_lettering), 5) << row;
    }
}

TEST_F(Render, TheDefaultIsTheStudioLookWithTheWholeModelInView) {
    const SweptProfile profile = load_model("fractal:2").scene->profile;
    EXPECT_EQ(render("").pixels,
              draw({first_view(profile, size), size, Mode::mlaa, Look::studio}).pixels);
}

TEST_F(Render, AFlatModelFacesThePlainPictureButNotTheStandardRun) {
    write("sign.obj", "v 0 0 0\nv 0 1 0\nv 0 1 2\nv 0 0 2\nf 1 2 3 4\n");
    const auto picture = [this](const std::string& options) {
        succeed("twinray render sign.obj --engine cpu --size 64x48 -o a.png " + options);
        return read_png("a.png");
    };
    EXPECT_EQ(picture("--transparent --no-floor").at(20, 24) >> 24, 255);
    EXPECT_EQ(picture("--transparent --no-floor --frame 0").at(20, 24) >> 24, 0);
    EXPECT_EQ(picture("--look classic").pixels, picture("--look classic --frame 0").pixels);
}

TEST_F(Render, APastedViewGivesTheSamePicture) {
    const FrameRequest request{.camera = {{-1.234567890123, 0.7, 1e-7}, {0.1, -0.2, 0}},
                               .size = {40, 50},
                               .mode = Mode::mlaa,
                               .look = Look::studio,
                               .light = {-1, 2.5F, 1},
                               .flat_normals = true,
                               .floor = false};
    succeed("twinray render --engine cpu -o a.png " +
            view_as_options("fractal:2", *load_model("fractal:2").scene, request, {request.mode}));
    EXPECT_EQ(read_png("a.png").pixels, draw(request).pixels);
}

TEST_F(Render, ARefinedPictureIsAntiAliasedAndTheSameAtAnyThreadCount) {
    const Image whole = draw({.camera = standard_camera(0),
                              .size = size,
                              .mode = Mode::supersampled,
                              .look = Look::studio,
                              .samples = {0, 9}});
    EXPECT_EQ(render("--distance 2 --samples 9 --threads 1").pixels, whole.pixels);
    EXPECT_EQ(render("--distance 2 --samples 9 --threads 5").pixels, whole.pixels);
}

TEST_F(Render, TransparentLeavesOutTheBackground) {
    const Image image = render("--transparent --no-floor");
    EXPECT_EQ(image.at(0, 0) >> 24, 0);
    EXPECT_EQ(image.at(31, 25) >> 24, 255);
}

TEST_F(Render, AnEnvironmentLightsTheScene) {
    std::string red_sky = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
    for (int i = 0; i < 8; ++i) red_sky += "\x80\x08\x08\x81";
    write("sky.hdr", red_sky);
    const Pixel wall = render("--env sky.hdr").at(31, 25);
    EXPECT_GT(wall >> 16 & 255, wall >> 8 & 255);
    EXPECT_NE(wall, render("").at(31, 25));
    expect_refusal(command + "-o a.png --env missing.hdr", 1, "missing.hdr");
}

TEST_F(Render, RangesShareOutARecording) {
    succeed(command + "--frames 3 -o whole/%04d.png");
    succeed(command + "--frames 3 --range 1:3 -o new/part/%04d.png");
    EXPECT_THAT(files("whole"), ElementsAre("0000.png", "0001.png", "0002.png"));
    EXPECT_THAT(files("new/part"), ElementsAre("0001.png", "0002.png"));
    EXPECT_EQ(read("whole/0002.png"), read("new/part/0002.png"));
    EXPECT_NE(read("whole/0002.png"), read("whole/0001.png"));
}

TEST_F(Render, APathIsReplayedAtItsOwnSpeed) {
    const std::string flight =
        shell_word(source_file("tests/commands/samples/path-1.json").string());
    succeed(command + "--fps 2 -o frames/%d.png --path " + flight);
    EXPECT_EQ(files("frames").size(), 5);
    EXPECT_EQ(read_png("frames/4.png").pixels,
              render("--eye 2,1,0 --target 0,0.5,0 --light=-2,3,2").pixels);
}

TEST_F(Render, WritesAVideo) {
    if (shell("command -v ffmpeg ffprobe").status != 0) GTEST_SKIP() << "there is no ffmpeg";
    succeed(command + "--frames 5 -o 'a: %b.mp4'");
    EXPECT_THAT(files(), ElementsAre("a: %b.mp4"));
    EXPECT_EQ(
        succeed("ffprobe -v error -show_entries stream=width,height,nb_frames -of csv ./*.mp4"),
        "stream,64,48,5\n");
}

TEST_F(Render, AVideoThatFailsLeavesTheOldOne) {
    write("a.mp4", "old");
    expect_refusal("PATH=${PATH%%:*} " + command + "-o a.mp4", 1, "ffmpeg");
    write("ffmpeg", "#!/bin/sh\nexit 1\n");
    expect_refusal("chmod +x ffmpeg; PATH=$PWD:$PATH " + command + "-o a.mp4", 1, "a.mp4");
    EXPECT_EQ(read("a.mp4"), "old");
    EXPECT_THAT(files(), ElementsAre("a.mp4", "ffmpeg"));
}

TEST_F(Render, AFailureLeavesTheOldPicture) {
    write("a.png", "old");
    expect_refusal("twinray render missing.obj -o a.png", 1, "missing.obj");
    expect_refusal("twinray render missing.obj -o no/a.png", 1, "cannot write no/a.png");
    expect_refusal("ulimit -f 1; " + command + "-o a.png", 1, "cannot write a.png");
    EXPECT_EQ(read("a.png"), "old");
    EXPECT_THAT(files(), ElementsAre("a.png"));
}

TEST_F(Render, CtrlCLeavesOnlyWholeFrames) {
    expect_refusal(command +
                       "--frames 1000000 -o %d.png & until [ -e 2.png ] || ! kill -0 $!;"
                       "do sleep 0.01; done; kill -INT $!; wait $!",
                   130, "stopped");
    for (const std::string& name : files()) EXPECT_EQ(read_png(name).size, size);
}

TEST_F(Render, CtrlCDoesNotWaitForAnInputThatNeverComes) {
    succeed("mkfifo pipe");
    for (const std::string words :
         {"--path", "render chess -o a.png --path", "bench --path", "report"}) {
        expect_refusal("twinray " + words + " pipe & exec 3>pipe; kill -INT $!; wait $!", 130,
                       "stopped");
    }
}

TEST_F(Render, CtrlCDoesNotWaitForAStepThatCannotStop) {
    // Once the pipe is open, the program is stuck in a write that nobody reads.
    expect_refusal(
        "mkfifo pipe; " + command + "--size 900x900 -o pipe & exec 3<pipe; kill -INT $!; wait $!",
        130, "stopped");
}

}  // namespace
}  // namespace twinray::test
