#pragma once

#include <gmock/gmock.h>

#include <cctype>
#include "app/viewer/overlay/overlay_state.hpp"
#include "app/viewer/viewer.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {

/// A viewer on a fake machine, whose clock moves by a hundredth of a second a turn.
class ViewerTest : public testing::Test {
protected:
    void start() {
        settings = machine.settings_for(settings);
        viewer.emplace(settings, models.emplace(settings), presenter, wakeup);
    }

    void turn() {
        viewer->advance(now += Seconds(0.01));
        if (viewer->update()) {
            screen = presenter.capture(viewer->composition());
            ++pictures;
        }
    }

    [[nodiscard]] bool run_until(const std::function<bool()>& condition) {
        return eventually([&] {
            turn();
            return condition();
        });
    }

    [[nodiscard]] bool shows(FakeKind kind, Mode mode = Mode::plain) {
        return run_until([&] { return screen.pixels.back() == fake_colour(kind, mode); });
    }

    [[nodiscard]] bool shows_model(const std::string& name) {
        return run_until([&] { return title_of(*viewer).starts_with(name + " - "); });
    }

    [[nodiscard]] bool says(const std::string& words) {
        return run_until([&] {
            return std::ranges::any_of(
                overlay_state_of(*viewer).notices,
                [&](const Notice& notice) { return notice.text.find(words) != std::string::npos; });
        });
    }

    [[nodiscard]] bool rests() {
        return run_until([&] { return !viewer->busy(); });
    }

    void press(const std::string& key) {
        viewer->handle(KeyEvent{key, key, true});
        viewer->handle(KeyEvent{key, key, false});
    }

    void chord(const std::string& key) {
        viewer->handle(KeyEvent{.position = key, .symbol = key, .control = true});
    }

    void type(const std::string& text) {
        for (const char letter : text) {
            const std::string key(1, static_cast<char>(std::toupper(letter)));
            viewer->handle(KeyEvent{.position = key, .symbol = key, .typed = {letter}});
        }
    }

    WorkingFolder folder;
    FakeMachine machine;
    FakePresenter presenter;
    Wakeup wakeup;
    Settings settings;
    Time now;
    Image screen{{1, 1}};
    int pictures = 0;
    std::optional<ModelLoader> models;
    std::optional<Viewer> viewer;
};

}  // namespace twinray::viewer
