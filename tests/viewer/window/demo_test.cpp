// Plays docs/demo.md in a real window, on the real engines, and checks what each step leads to.
// With TWINRAY_TEST_SCREENSHOTS, the window is large and each step's picture is kept.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <sstream>
#include <thread>

#include "app/viewer/event_loop.hpp"
#include "app/viewer/overlay/overlay_state.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/window/desktop.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {
namespace {

using Words = std::vector<std::string>;

/// After each row of the script's tables, as `Demo::on_show` puts it.
const Words expected_states{"chess, mode 4, spinning",
                            "chess, mode 3, spinning",
                            "chess, mode 5, spinning",
                            "chess, mode 6, spinning",
                            "chess, mode 9, spinning",

                            "chess, mode 9, rays",
                            "chess, mode 9, rays",
                            "chess, mode 9, rays, step 1",
                            "chess, mode 9, rays, step 3",

                            "chess, mode 9, spinning, tree, level 1",
                            "chess, mode 9, spinning, tree, level 3",
                            "fractal, mode 9, spinning, tree, level 3",
                            "fractal, mode 1, spinning",

                            "chess, mode 9, spinning, race",
                            "chess, mode 9, spinning, race, work, Time",
                            "chess, mode 9, spinning, race, work, Lanes in use",
                            "chess, mode 9, spinning, race, work, Who drew it",
                            "chess, mode 9, spinning, race, 2 results",
                            "chess, mode 9, spinning, race",

                            "chess, mode 0, wipe from 9",
                            "chess, mode 0, wipe from 9, 2 lenses",
                            "chess, mode 8, wipe from 9, 2 lenses",

                            "room, mode 0, studio, refining",
                            "room, mode 0, realistic, spinning",
                            "room, mode 0, realistic, noisy, spinning",
                            "room, mode 0, realistic, spinning, race",
                            "room, mode 0, realistic, refining"};

/// Each row's keys and gestures, in order. A machine without the source tree names a copy of the
/// page.
std::vector<Words> read_script() {
    const std::regex action("`([^`]+)`|(Click|Drag|Point)");
    std::vector<Words> steps;
    const char* moved = std::getenv("TWINRAY_TEST_DEMO_PAGE");
    std::istringstream page(text_of(moved != nullptr ? moved : TWINRAY_DEMO_PAGE));
    for (std::string line; std::getline(page, line);) {
        if (!line.starts_with("| ") || line.starts_with("| Do |")) continue;
        const std::string cell = line.substr(0, line.find('|', 1));
        Words& step = steps.emplace_back();
        for (std::sregex_iterator i(cell.begin(), cell.end(), action), end; i != end; ++i)
            step.push_back((*i)[(*i)[1].matched ? 1 : 2]);
    }
    return steps;
}

std::string xdotool_key(const std::string& key) {
    const std::map<std::string, std::string> names{
        {".", "period"}, {";", "semicolon"}, {"]", "bracketright"}, {"PageDown", "Next"}};
    if (key.starts_with("Ctrl+")) return "ctrl+" + xdotool_key(key.substr(5));
    if (names.contains(key)) return names.at(key);
    return key.size() == 1 ? std::string(1, static_cast<char>(std::tolower(key[0]))) : key;
}

class Demo : public testing::TestWithParam<std::size_t> {
protected:
    void SetUp() override {
        const EngineTable engines = engine_types().first(GetParam());
        if (!engines.back().status().usable()) GTEST_SKIP() << engines.back().status().problem;
        loop.emplace(Settings{.size = size, .present = true, .engines = engines});
        ASSERT_TRUE(eventually([&] { return loop->step(); }));
        window = Desktop::xdotool({"search", "--name", "^chess - "});
        Desktop::xdotool({"windowmove", window, "0", "0", "windowfocus", window});
    }

    void move_to(double x, double y) {
        Desktop::xdotool({"mousemove", "--window", window,
                          std::to_string(std::lround(x * size.width)),
                          std::to_string(std::lround(y * size.height))});
        run_for(0.05);
    }

    void perform(const std::string& action) {
        if (action == "Point") return move_to(0.42, 0.45);
        if (action == "Click" || action == "Drag") {
            move_to(0.48, 0.58);
            Desktop::xdotool({"mousedown", "1"});
            run_for(0.05);
            if (action == "Drag") move_to(0.3, 0.56);
            Desktop::xdotool({"mouseup", "1"});
            // Or the next press would make a double click.
            return run_for(0.6);
        }
        Desktop::xdotool({"key", xdotool_key(action)});
        run_for(0.05);
        EXPECT_TRUE(eventually([&] { return loop->step(), is_ready(); })) << action;
    }

    void run_for(double seconds) {
        for (const Stopwatch watch; watch.seconds() < seconds;) {
            loop->step();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    /// Whether a presenter would go on to the next key.
    bool is_ready() {
        const Viewer& viewer = loop->viewer();
        const bool steps_rays = viewer.tools.uses(make_ray_tool);
        return !viewer.models.busy() && !viewer.timed_runs.active() &&
               (steps_rays ? !viewer.tools.waiting() : tool_state().has_value());
    }

    /// Nothing until the tool has something to show for each side.
    std::optional<std::string> tool_state() {
        const Viewer& viewer = loop->viewer();
        const ToolDisplay tool = viewer.tools.display();
        if (viewer.tools.layers().size() != tool.sides.size()) return std::nullopt;
        if (viewer.tools.uses(make_tree_tool))
            return fmt::format(", tree, level {}", tool.widgets.sliders.at(0).value);
        if (viewer.tools.uses(make_work_tool))
            return ", work, " +
                   std::ranges::find(tool.widgets.choices, true, &Choice::chosen)->caption;
        if (!viewer.tools.uses(make_ray_tool)) return "";
        if (tool.annotations.empty()) return std::nullopt;
        const double step = tool.widgets.sliders.at(0).value;
        return step == 0 ? ", rays" : fmt::format(", rays, step {}", step);
    }

    std::string on_show() {
        const OverlayState state = overlay_state_of(loop->viewer());
        const std::string& model = state.model->name;
        std::string text = fmt::format("{}, mode {}", model.substr(0, model.find(':')),
                                       static_cast<int>(state.view.mode));
        if (state.view.look != Look::classic) text += fmt::format(", {}", name_of(state.view.look));
        if (!state.view.denoise) text += ", noisy";
        if (loop->viewer().camera.spinning()) text += ", spinning";
        if (state.still) text += ", refining";
        if (state.sides.size() == 2 && state.sides[0].figures && state.sides[1].figures)
            text += ", race";
        text += tool_state().value_or(", a tool with nothing to show");
        if (state.wipe)
            text += fmt::format(", wipe from {}", static_cast<int>(state.wipe->left_mode));
        if (!state.lenses.empty()) text += fmt::format(", {} lenses", state.lenses.size());
        if (!state.results.empty()) text += fmt::format(", {} results", state.results.size());
        for (const Notice& notice : state.notices) {
            if (notice.severity == Severity::error) ADD_FAILURE() << notice.text;
        }
        return text;
    }

    const bool keeps_pictures = std::getenv("TWINRAY_TEST_SCREENSHOTS") != nullptr;
    const Size size = keeps_pictures ? Size{1280, 720} : Size{256, 144};
    WorkingFolder folder;
    Desktop desktop;
    std::optional<EventLoop> loop;
    std::string window;
};

INSTANTIATE_TEST_SUITE_P(, Demo, testing::Range(std::size_t{1}, engine_types().size() + 1),
                         [](const auto& instance) {
                             return std::string(engine_types()[instance.param - 1].name);
                         });

TEST_P(Demo, EachStepShowsWhatTheScriptSays) {
    const std::vector<Words> script = read_script();
    ASSERT_EQ(script.size(), expected_states.size()) << TWINRAY_DEMO_PAGE;
    for (std::size_t i = 0; i < script.size(); ++i) {
        for (const std::string& action : script[i]) perform(action);
        ASSERT_TRUE(eventually([&] {
            return loop->step(), HasFailure() || on_show() == expected_states[i];
        })) << "step "
            << i + 1 << " shows " << on_show();
        if (!keeps_pictures) continue;
        run_for(2);
        desktop.keep_screenshot(
            window, fmt::format("demo-{}-{:02}", engine_types()[GetParam() - 1].name, i + 1));
    }
}

}  // namespace
}  // namespace twinray::viewer
