// The program itself, driven as a user drives it, on each engine.

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <thread>

#include <algorithm>
#include "app/engines/table.hpp"
#include "app/output/command_text.hpp"
#include "app/timing/summary.hpp"
#include "cpu/cpu_engine.hpp"
#include "gpu/cuda_engine.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/window/desktop.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr Camera pasted_view{{0, 1, 2}, {0, 0, 0}};

std::string program() {
    return std::filesystem::canonical("/proc/self/exe").replace_filename("twinray");
}

class Program : public testing::TestWithParam<const EngineType*> {
protected:
    void SetUp() override {
        if (!on_gpu()) return;
        if (!GetParam()->status().usable()) GTEST_SKIP() << GetParam()->status().problem;
        size = {1280, 720};
    }

    static bool on_gpu() { return !GetParam()->on_host(); }
    static std::string engine() { return std::string(GetParam()->name); }

    void launch(Words words) {
        words.insert(words.begin(), program());
        words.insert(words.end(), {"--engine", engine(), "--size", size_text(size)});
        viewer.emplace(words, "viewer.log");
    }

    void open(const Words& options = {}) {
        launch(options);
        ASSERT_TRUE(titled("chess - .* - mode [089]")) << text_of("viewer.log");
        Desktop::xdotool({"windowmove", window, "0", "0", "mousemove", "5", "5"});
    }

    [[nodiscard]] bool titled(const std::string& title) {
        return eventually([&] {
            window = Desktop::xdotool({"search", "--name", "^" + title + "$"});
            return !window.empty();
        });
    }

    void press(const std::string& key) { Desktop::xdotool({"windowfocus", window, "key", key}); }

    /// Whether the window comes to show the CPU engine's picture of the pasted view. The bottom
    /// quarter is left out, since messages go there.
    [[nodiscard]] bool shows(Mode mode) {
        const auto upper = [](Image image) {
            image.size.height = image.size.height * 3 / 4;
            image.pixels.resize(image.size.area());
            return image;
        };
        const auto reference = cpu::make_engine(load_model("chess").scene);
        const Image expected = upper(draw_image(*reference, {pasted_view, size, mode}));
        return eventually([&] {
            const Image screen = upper(desktop.screenshot(window));
            return screen.size == expected.size &&
                   count_different_pixels(screen, expected) <= agreement_share * size.area();
        });
    }

    [[nodiscard]] bool rests() {
        return eventually([&] {
            const double before = viewer->cpu_seconds();
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
            return viewer->cpu_seconds() - before < 0.002;
        });
    }

    /// Presses P and returns the line that it prints.
    std::string printed_view() {
        const std::size_t known = text_of("viewer.log").size();
        press("p");
        EXPECT_TRUE(eventually([&] { return text_of("viewer.log").size() > known; }));
        return text_of("viewer.log").substr(known);
    }

    /// Gives the figures time to appear, but only when someone is going to look.
    void keep_screenshot(const std::string& name) {
        if (std::getenv("TWINRAY_TEST_SCREENSHOTS") == nullptr) return;
        std::this_thread::sleep_for(std::chrono::seconds(2));
        desktop.keep_screenshot(window, engine() + "-" + name);
    }

    void leave() {
        press("Escape");
        EXPECT_EQ(viewer->exit_status(), 0) << text_of("viewer.log");
    }

    WorkingFolder folder;
    Desktop desktop;
    Size size{240, 180};
    std::optional<Process> viewer;
    std::string window;
};

TEST_P(Program, ShowsTheRightPictureThroughModesResizesAndTab) {
    open({"--look", "classic", "--eye", "0,1,2", "--target", "0,0,0"});
    keep_screenshot("mode-9");
    press("F10");
    ASSERT_TRUE(shows(Mode::plain));
    press("0");
    ASSERT_TRUE(titled("chess - " + engine() + " - mode 0"));
    ASSERT_TRUE(shows(Mode::mlaa));
    size = {size.width + 37, size.height + 51};
    Desktop::xdotool(
        {"windowsize", window, std::to_string(size.width), std::to_string(size.height)});
    ASSERT_TRUE(shows(Mode::mlaa));
    if (on_gpu()) {
        press("Tab");
        press("KP_9");
        ASSERT_TRUE(titled("chess - cpu - mode 9"));
        ASSERT_TRUE(shows(Mode::plain));
        press("Tab");
        press("0");
        ASSERT_TRUE(titled("chess - cuda - mode 0"));
        ASSERT_TRUE(shows(Mode::mlaa));
    }
    press("F10");
    keep_screenshot("mode-0");
    press("F12");
    leave();
    EXPECT_EQ(folder.saved(".png").size(), 1);
}

TEST_P(Program, TheMouseMovesTheCameraAndHomeBringsItBack) {
    open();
    press("r");
    press("Home");
    const std::string home = printed_view();
    for (const char* button : {"1", "2", "3", "4"}) {
        Desktop::xdotool({"mousemove", "100", "90", "mousedown", button, "mousemove", "130", "100",
                          "mouseup", button});
        EXPECT_NE(printed_view(), home) << "button " << button;
        press("Home");
        EXPECT_EQ(printed_view(), home);
    }
    leave();
}

TEST_P(Program, RacesOnBothHalves) {
    open({"--race", "--look", "classic"});
    ASSERT_TRUE(titled("chess - race - mode 9"));
    keep_screenshot("race");
    press("F10");
    const auto halves = [&] {
        const Image screen = desktop.screenshot(window);
        const auto middle = screen.pixels.begin() + size.height / 2 * size.width;
        return std::pair(std::vector(middle, middle + size.width / 2),
                         std::vector(middle + size.width / 2, middle + size.width));
    };
    for (int i = 0; i < 4; ++i) {
        const auto before = halves();
        ASSERT_TRUE(eventually([&] {
            const auto now = halves();
            return now.first != before.first && now.second != before.second;
        }));
    }
    leave();
}

TEST_P(Program, TimesBothSidesOnB) {
    open({"--look", "classic"});
    press("b");
    ASSERT_TRUE(eventually([&] { return !folder.saved(".json").empty(); }));
    keep_screenshot("timed-run");
    leave();
    const std::vector<Summary> summaries = summarise(read_results(folder.saved(".json").front()));
    ASSERT_EQ(summaries.size(), 2);
    const bool has_gpu = engine_types().back().status().usable();
    EXPECT_EQ(summaries[0].configuration.instruction_set, has_gpu ? "" : "baseline");
    EXPECT_EQ(summaries[1].configuration.engine, has_gpu ? "cuda" : "cpu");
    for (const Summary& summary : summaries) {
        EXPECT_TRUE(!summary.check || summary.speed_up) << "the pictures differ";
        EXPECT_TRUE(summary.statistics.present_ms);
    }
}

TEST_P(Program, BenchesInAWindow) {
    launch({"bench", "chess", "--window", "--frames", "5", "--mode", "9", "--json", "run.json"});
    ASSERT_EQ(viewer->exit_status(), 0) << text_of("viewer.log");
    EXPECT_EQ(read_results("run.json").runs.at(0).present_ms.size(), 5);
}

TEST_P(Program, EscapeEndsABenchInAWindow) {
    launch({"bench", "chess", "--window", "--frames", "100000", "--mode", "9"});
    ASSERT_TRUE(titled("chess - " + engine() + " - mode 9"));
    keep_screenshot("bench");
    press("Escape");
    EXPECT_GT(viewer->exit_status(), 0);
}

TEST_P(Program, AFlightIsSavedWhenTheDisplayGoesAway) {
    open();
    press("c");
    printed_view();
    if (!desktop.go_away()) GTEST_SKIP() << "the display is shared";
    EXPECT_EQ(viewer->exit_status(), 1);
    EXPECT_THAT(text_of("viewer.log"), HasSubstr("the display has gone away"));
    EXPECT_EQ(folder.saved(".json").size(), 1);
}

TEST_P(Program, FinishedRunsAreSavedWhenTheDisplayGoesAway) {
    launch({"bench", "chess", "--window", "--frames", "3", "--repeat", "1000", "--json", "r.json",
            "--csv", "r.csv", "--html", "r.html"});
    ASSERT_TRUE(eventually([] { return !text_of("r.json").empty(); }));
    if (!desktop.go_away()) GTEST_SKIP() << "the display is shared";
    EXPECT_EQ(viewer->exit_status(), 1);
    EXPECT_THAT(text_of("r.csv"), HasSubstr("chess"));
    EXPECT_THAT(text_of("r.html"), HasSubstr("Stopped early"));
}

TEST_P(Program, RefinesAStillViewAndThenRests) {
    if (!on_gpu()) size = {64, 48};
    open();
    keep_screenshot("studio-moving");
    press("r");
    EXPECT_TRUE(rests());
    EXPECT_TRUE(titled("chess - " + engine() + " - mode 8"));
    keep_screenshot("studio-at-rest");
    kill(viewer->id(), SIGINT);
    EXPECT_EQ(viewer->exit_status(), 130);
}

TEST_P(Program, RestsWhileMinimised) {
    open();
    Desktop::xdotool({"windowunmap", window});
    EXPECT_TRUE(rests());
    Desktop::xdotool({"windowmap", "--sync", window});
    leave();
}

TEST_P(Program, RefusesAMissingFileInOneLine) {
    launch({"missing.obj"});
    EXPECT_EQ(viewer->exit_status(), 1);
    EXPECT_THAT(text_of("viewer.log"), HasSubstr("missing.obj"));
    EXPECT_EQ(std::ranges::count(text_of("viewer.log"), '\n'), 1);
}

INSTANTIATE_TEST_SUITE_P(Engines, Program, testing::ValuesIn(each_engine_type()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST(ProgramWithNoDisplay, PointsToRenderAndBench) {
    const WorkingFolder folder;
    const Desktop out_of_reach;
    Process viewer({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                    "XDG_RUNTIME_DIR=/nonexistent", program()},
                   "viewer.log");
    EXPECT_EQ(viewer.exit_status(), 1);
    EXPECT_THAT(text_of("viewer.log"), HasSubstr("twinray render"));
}

}  // namespace
}  // namespace twinray::viewer
