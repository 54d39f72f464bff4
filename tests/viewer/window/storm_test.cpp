// A seeded storm of events on the real window, engines and importer. `TWINRAY_STORM_EVENTS` sets
// its length, and `TWINRAY_STORM_SEED` picks another.

#include <gtest/gtest.h>
#include <malloc.h>

#include <fstream>
#include <random>

#include "app/viewer/event_loop.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/input/keymap.hpp"
#include "core/builtin/builtin.hpp"
#include "gpu/cuda_engine.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/window/desktop.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {
namespace {

constexpr Size calm_size{160, 120};

int setting(const char* name, int otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : otherwise;
}

class Storm : public testing::TestWithParam<const EngineType*> {
protected:
    void start() {
        std::ofstream("good.obj") << "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\n";
        std::ofstream("truncated.ply") << "ply\nformat ascii 1.0\nelement vertex 9\n";
        Settings settings{.engine = GetParam(), .size = calm_size};
        // The level keys wander, and a storm has no use for millions of triangles.
        settings.load_model = [](const std::string& source, const LoadOptions& options) {
            return load_model(fractal_level(source) > 3 ? fractal_name(3) : source, options);
        };
        loop.emplace(settings);
        for (const Control& control : controls()) {
            for (const Binding& key : control.bindings) {
                // The Open dialog would wander out of the test's folder.
                if (key.key != viewer::keys::quit && key.key != "F11" && key.key != "Ctrl+O")
                    keys.emplace_back(key.key);
            }
        }
    }

    int below(int limit) { return static_cast<int>(random() % limit); }

    static void push(SDL_Event event) { ASSERT_EQ(SDL_PushEvent(&event), 1); }

    static void push_key(std::string name, bool down) {
        const bool is_chord = name.starts_with("Ctrl+");
        if (is_chord) name = name.substr(name.find('+') + 1);
        // SDL has no scancodes by these names.
        if (name == "Shift" || name == "Ctrl") name = "Left " + name;
        if (name == "+") name = "Keypad +";
        const SDL_Scancode code = SDL_GetScancodeFromName(name.c_str());
        ASSERT_NE(code, SDL_SCANCODE_UNKNOWN) << name;
        SDL_Event event{.type = down ? SDL_KEYDOWN : SDL_KEYUP};
        event.key.keysym.scancode = code;
        event.key.keysym.mod = is_chord ? KMOD_LCTRL : KMOD_NONE;
        push(event);
    }

    static void push_drop(const char* path) {
        push({.drop = {SDL_DROPFILE, 0, SDL_strdup(path), 0}});
    }

    void push_mouse() {
        SDL_Event event{};
        const int x = below(500) - 50;
        const int y = below(400) - 50;
        if (const int kind = below(4); kind == 0) {
            event.type = SDL_MOUSEWHEEL;
            event.wheel.preciseY = static_cast<float>(below(11) - 5);
        } else if (kind == 1) {
            const bool down = below(2) == 0;
            event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
            event.button.state = down ? SDL_PRESSED : SDL_RELEASED;
            event.button.button = static_cast<Uint8>(1 + below(4));
            event.button.clicks = static_cast<Uint8>(1 + below(2));
            event.button.x = x;
            event.button.y = y;
        } else {
            event.type = SDL_MOUSEMOTION;
            event.motion.x = x;
            event.motion.y = y;
        }
        push(event);
    }

    void push_anything() {
        constexpr std::array drops{"good.obj", "truncated.ply", "missing.stl", "fractal:2", "."};
        const int kind = below(100);
        if (kind < 50) {
            const std::string& key = keys[below(static_cast<int>(keys.size()))];
            push_key(key, true);
            if (below(4) > 0) push_key(key, false);
        } else if (kind < 85) {
            push_mouse();
        } else if (kind < 90) {
            push_key(below(2) == 0 ? "Tab" : "Backspace", true);
        } else if (kind < 96) {
            const bool tiny = below(3) == 0;
            loop->window().resize({1 + below(tiny ? 2 : 420), 1 + below(tiny ? 2 : 300)});
        } else {
            push_drop(drops.at(below(drops.size())));
        }
    }

    void rage(int events) {
        for (int i = 0; i < events; ++i) {
            push_anything();
            for (int turn = below(3); turn > 0; --turn) {
                loop->step();
                if (loop->viewer().busy()) loop->sleep();
            }
        }
    }

    /// Brings the viewer to one known state, checks that it traces, and returns what it holds.
    std::pair<std::size_t, std::size_t> host_and_device_bytes_when_calm() {
        Viewer& viewer = loop->viewer();
        loop->step();
        viewer.handle(WindowEvent::focus_lost);
        stop_work(viewer);
        const auto wait_for = [&](const std::function<bool(bool)>& condition) {
            EXPECT_TRUE(eventually([&] { return condition(loop->step()); }));
        };
        wait_for([&](bool) { return !overlay_state_of(viewer).work; });
        viewer.viewports.set_racing(false);
        viewer.request.look = Look::classic;
        viewer.request.surface = SurfaceView::material;
        viewer.list.reset();
        loop->window().resize(calm_size);
        viewer.handle(DropEvent{"chess"});
        wait_for([&](bool) { return !overlay_state_of(viewer).work; });
        for (std::size_t engine = 0; engine < viewer.viewports.engines().working().size();
             ++engine) {
            viewer.perform(*Keymap().find({"Tab", "Tab"}));
            for (int i = 0; i < 3; ++i) wait_for([](bool new_picture) { return new_picture; });
        }
        const OverlayState state = overlay_state_of(viewer);
        EXPECT_EQ(state.model->name, "chess");
        EXPECT_EQ(viewer.viewports.engines().working().size(),
                  gpu::device_status().usable() ? 2 : 1);
        const auto heap = mallinfo2();
        return {heap.uordblks + heap.hblkhd, state.device_bytes};
    }

    WorkingFolder folder;
    Desktop desktop;
    std::mt19937 random{static_cast<unsigned>(setting("TWINRAY_STORM_SEED", 1))};
    std::vector<std::string> keys;
    std::optional<EventLoop> loop;
};

TEST_P(Storm, NeitherCrashesNorHangsNorGrows) {
    if (!GetParam()->on_host() && !GetParam()->status().usable()) {
        GTEST_SKIP() << GetParam()->status().problem;
    }
    const int events = setting("TWINRAY_STORM_EVENTS", 600);
    start();
    rage(events / 4);
    const auto [host_before, device_before] = host_and_device_bytes_when_calm();
    rage(events - events / 4);
    const auto [host_after, device_after] = host_and_device_bytes_when_calm();
    std::cout << "Host bytes " << host_before << " then " << host_after << "; device bytes "
              << device_before << " then " << device_after << '\n';
    // Frames that idle lanes keep, and the font atlas, vary with how the storm ended.
    constexpr std::size_t slack = 8 << 20;
    EXPECT_LE(host_after, host_before + slack);
    EXPECT_LE(device_after, device_before + slack);
}

INSTANTIATE_TEST_SUITE_P(Engines, Storm, testing::ValuesIn(each_engine_type()),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace twinray::viewer
