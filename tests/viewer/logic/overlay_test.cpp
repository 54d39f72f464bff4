#include "app/viewer/overlay/overlay.hpp"

#include <gmock/gmock.h>

#include <set>

namespace twinray::viewer {
namespace {

OverlayState ordinary_readout(Size window) {
    OverlayState state;
    state.view.size = state.traced_size = window;
    state.sides = {{1, "CUDA", "a graphics card", "CUDA", Figures{1234, 0.4, 9e9}}};
    state.history = {{"CPU", {40, 45, 42}}, {"CUDA", {0.4F, 0.5F, 0.4F}}};
    static const Model model{load_model("chess:game").scene, "100% %s %n ##дом.obj", {}, {}, 0, {}};
    state.model = &model;
    state.notices = {{Severity::error, "%s%s%n \xFF\xFE"}};
    return state;
}

/// Whether two layers paint the same pixel.
bool overlap(const Layers& layers, Size window) {
    Image painted(window);
    for (const auto& layer : layers) {
        for (int y = 0; y < layer->image.size.height; ++y) {
            Pixel* row = painted.target().row(layer->position.y + y) + layer->position.x;
            for (int x = 0; x < layer->image.size.width; ++x) {
                if (layer->image.at(x, y) >> 24 != 0 && ++row[x] > 1) return true;
            }
        }
    }
    return false;
}

TEST(Overlay, DrawsAgainOnlyTheCardThatChanged) {
    constexpr Size window{1280, 720};
    Overlay overlay;
    OverlayState state = ordinary_readout(window);
    EXPECT_TRUE(overlay.update(state, window));
    EXPECT_FALSE(overlay.update(state, window));
    const Layers before = overlay.layers();
    state.sides[0].figures->fps = 1111;
    EXPECT_TRUE(overlay.update(state, window));
    EXPECT_EQ(std::ranges::count_if(
                  overlay.layers(),
                  [&](const auto& layer) { return std::ranges::count(before, layer) == 0; }),
              1);
}

/// The optional cards, as bits.
enum Extra {
    race = 1,
    legend = 2,
    panel = 4,
    help = 8,
    results = 16,
    long_notice = 32,
    timeline = 64,
    all = 127
};

OverlayState readout_with(int extras, Size window) {
    OverlayState state = ordinary_readout(window);
    state.remarks = {"No OpenGL interop: frames are copied"};
    if (extras & race)
        state.sides.push_back({0, "CPU", "a processor", "CPU · 8 threads", Figures{20, 50, 1e8}});
    if (extras & legend) state.view.mode = Mode::cost;
    if (extras & panel) state.switches.panel = true;
    if (extras & timeline) state.timeline = Timeline(state.model->scene->clips, 0, 1);
    if (extras & help) state.switches.help = true;
    if (extras & results) {
        const twinray::Run run{.configuration = {"chess", "cpu", 9, window, 8}, .frame_ms = {4, 5}};
        Results timed;
        timed.runs = {run, run};
        timed.runs.back().configuration.engine = "cuda";
        state.results = summarise(timed);
    }
    if (extras & long_notice) state.notices = {{Severity::error, std::string(300, 'x')}};
    return state;
}

TEST(Overlay, CardsNeverOverlap) {
    for (const Size window : {Size{160, 120},
                              {320, 240},
                              {640, 360},
                              {800, 600},
                              {300, 900},
                              {1280, 200},
                              {1280, 720}}) {
        Overlay overlay;
        for (int extras = 0; extras <= all; ++extras) {
            overlay.update(readout_with(extras, window), window);
            EXPECT_FALSE(overlay.layers().empty()) << window.width << " " << extras;
            EXPECT_FALSE(overlap(overlay.layers(), window)) << window.width << " " << extras;
        }
    }
}

TEST(Overlay, LeavesACardOutOnlyForLackOfRoom) {
    const auto cards = [](int extras, Size window) {
        Overlay overlay;
        overlay.update(readout_with(extras, window), window);
        return overlay.layers().size();
    };
    for (const Size window : {Size{1024, 768}, {1280, 720}, {3840, 2160}}) {
        EXPECT_EQ(cards(legend | panel | long_notice, window), 8) << window.width;
        EXPECT_EQ(cards(race | legend | long_notice, window), 7) << window.width;
    }
    EXPECT_EQ(cards(race | legend, {640, 360}), 6);
    EXPECT_EQ(cards(0, {320, 240}), 3) << "the status, the buttons and the notice";
    EXPECT_EQ(cards(help, {320, 240}), 2) << "the help, and the button that closes it";
}

TEST(Overlay, StaysInsideAWindowOfAnySize) {
    Overlay overlay;
    for (const Size window : {Size{1, 1}, {3, 900}, {900, 3}, {100, 80}, {640, 360}}) {
        OverlayState state = ordinary_readout(window);
        state.switches.help = state.switches.panel = true;
        overlay.update(state, window);
        for (const auto& layer : overlay.layers()) {
            EXPECT_GE(std::min(layer->position.x, layer->position.y), 0);
            EXPECT_LE(layer->position.x + layer->image.size.width, window.width);
            EXPECT_LE(layer->position.y + layer->image.size.height, window.height);
        }
    }
}

TEST(Overlay, ACardsBackgroundHasNoSeams) {
    Overlay overlay;
    OverlayState state;
    state.notices = {{Severity::news, std::string(40, ' ') + "."}};
    overlay.update(state, {1280, 720});
    const Image& card = overlay.layers().at(0)->image;
    std::set<Pixel> colours;
    for (int y = 3; y < card.size.height - 3; ++y) {
        for (int x = 12; x < card.size.width - 30; ++x) colours.insert(card.at(x, y));
    }
    EXPECT_EQ(colours.size(), 1);
    EXPECT_EQ(card.at(0, 0) >> 24, 0) << "the corner is rounded";
}

TEST(Overlay, TheTimelineScrubsWithTheMouseAndOffersItsKeys) {
    constexpr Size window{1280, 720};
    Overlay overlay;
    const OverlayState state = readout_with(timeline, window);
    overlay.update(state, window);
    const auto send = [&](const Event& event) {
        overlay.handle(event);
        overlay.update(state, window);
    };
    // Down the middle of the window's foot, until a press lands on the bar.
    std::optional<double> seconds;
    for (int y = 600; y < window.height && !seconds; y += 4) {
        send(ButtonEvent{Button::left, false, 1, {640, y}});
        send(ButtonEvent{Button::left, true, 1, {640, y}});
        seconds = overlay.take_scrubbed();
    }
    const double length = state.timeline.clip_seconds();
    EXPECT_NEAR(seconds.value_or(0), length / 2, length / 100);
    send(MotionEvent{{1270, 100}});
    EXPECT_EQ(overlay.take_scrubbed(), length);

    for (int x = 340; x < 600; x += 20) {
        for (const bool down : {false, true}) send(ButtonEvent{Button::left, down, 1, {x, 682}});
    }
    EXPECT_THAT(overlay.take_clicked(),
                testing::IsSupersetOf({&binding_of(keys::play), &binding_of(keys::previous_clip),
                                       &binding_of(keys::next_clip)}));
}

TEST(Overlay, ThePanelOffersEveryKeyButFlyingAndQuitting) {
    constexpr Size window{960, 540};
    Overlay overlay;
    OverlayState state;
    state.switches.panel = true;
    overlay.update(state, window);
    const auto click = [&](glm::ivec2 position) {
        for (const bool down : {true, false}) {
            overlay.handle(ButtonEvent{Button::left, down, 1, position});
            overlay.update(state, window);
        }
    };
    // Along the two rows of tabs, and for each over the buttons at the right of its page.
    const glm::ivec2 corner = overlay.layers().at(0)->position;
    const int width = overlay.layers().at(0)->image.size.width;
    for (int tab = 20; tab < 2 * width; tab += 30) {
        click(corner + glm::ivec2(tab % width, tab < width ? 18 : 37));
        for (int y = 59; y < overlay.layers().at(0)->image.size.height; y += 14) {
            for (int x = width - 20; x > width / 2; x -= 30) click(corner + glm::ivec2(x, y));
        }
    }
    const std::vector<const Binding*> clicked = overlay.take_clicked();
    for (const Control& control : controls()) {
        if (control.group == Group::flying) continue;
        for (const Binding& key : control.bindings) {
            EXPECT_EQ(std::ranges::count(clicked, &key) > 0, key.key != keys::quit) << key.key;
        }
    }
}

}  // namespace
}  // namespace twinray::viewer
