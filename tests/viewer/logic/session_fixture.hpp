#pragma once

#include <gmock/gmock.h>

#include "app/viewer/session/session.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {

/// A session on a fake machine, whose clock moves by a hundredth of a second a turn.
class SessionTest : public testing::Test {
protected:
    void start() {
        stage.emplace(machine.backends(), Source{settings.model}, settings.engine);
        session.emplace(settings, *stage, presenter, wakeup);
    }

    void turn() {
        session->advance(now += Seconds(0.01));
        if (session->update()) {
            screen = presenter.capture(session->composition());
            ++pictures;
        }
    }

    [[nodiscard]] bool run_until(const std::function<bool()>& condition) {
        return eventually([&] {
            turn();
            return condition();
        });
    }

    [[nodiscard]] bool shows(EngineKind kind, Mode mode = Mode::plain) {
        return run_until([&] { return screen.pixels.back() == fake_colour(kind, mode); });
    }

    [[nodiscard]] bool shows_model(const std::string& name) {
        return run_until([&] { return session->title().starts_with(name + " - "); });
    }

    [[nodiscard]] bool says(const std::string& words) {
        return run_until([&] {
            return std::ranges::any_of(session->readout().notices, [&](const Notice& notice) {
                return notice.text.find(words) != std::string::npos;
            });
        });
    }

    [[nodiscard]] bool rests() {
        return run_until([&] { return !session->busy(); });
    }

    void press(const std::string& key) {
        session->handle(KeyEvent{key, key, true});
        session->handle(KeyEvent{key, key, false});
    }

    WorkingFolder folder;
    FakeMachine machine;
    FakePresenter presenter;
    Wakeup wakeup;
    ViewerSettings settings;
    Time now;
    Image screen{{1, 1}};
    int pictures = 0;
    std::optional<Stage> stage;
    std::optional<Session> session;
};

}  // namespace twinray::viewer
