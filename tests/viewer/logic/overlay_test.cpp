#include "app/viewer/overlay/overlay.hpp"

#include <gmock/gmock.h>

#include <set>

namespace twinray::viewer {
namespace {

Readout ordinary_readout(Size window) {
    Readout readout;
    readout.on = {Action::toggle_overlay, Action::toggle_graph};
    readout.view.size = readout.traced_size = window;
    readout.sides = {{Seat::cuda, "a graphics card", 0, Figures{1234, 0.4, 9e9}}};
    readout.history[Seat::cpu] = {40, 45, 42};
    readout.history[Seat::cuda] = {0.4F, 0.5F, 0.4F};
    readout.model = ModelFacts{.name = "100% %s %n ##дом.obj", .triangles = 50'000};
    readout.notices = {{Severity::error, "%s%s%n \xFF\xFE"}};
    return readout;
}

bool overlap(const Layer& a, const Layer& b) {
    const auto before = [](const Layer& p, const Layer& q) {
        return p.position.x + p.image.size.width <= q.position.x ||
               p.position.y + p.image.size.height <= q.position.y;
    };
    return !before(a, b) && !before(b, a);
}

TEST(Overlay, DrawsAgainOnlyTheCardThatChanged) {
    constexpr Size window{1280, 720};
    Overlay overlay;
    Readout readout = ordinary_readout(window);
    EXPECT_TRUE(overlay.update(readout, window));
    EXPECT_FALSE(overlay.update(readout, window));
    const Layers before = overlay.layers();
    readout.sides[0].figures->fps = 1111;
    EXPECT_TRUE(overlay.update(readout, window));
    EXPECT_EQ(std::ranges::count_if(
                  overlay.layers(),
                  [&](const auto& layer) { return std::ranges::count(before, layer) == 0; }),
              1);
}

TEST(Overlay, CardsDoNotOverlapAtOrdinarySizes) {
    for (const Size window : {Size{1024, 768}, {1280, 720}, {1920, 1080}, {3840, 2160}}) {
        for (const bool racing : {false, true}) {
            Overlay overlay;
            Readout readout = ordinary_readout(window);
            readout.view.mode = Mode::cost;
            readout.notices = {{Severity::error, std::string(300, 'x')}};
            if (racing)
                readout.sides.push_back({Seat::cpu, "a processor", 8, Figures{20, 50, 1e8}});
            overlay.update(readout, window);
            for (const auto& a : overlay.layers()) {
                for (const auto& b : overlay.layers()) {
                    EXPECT_TRUE(a == b || !overlap(*a, *b)) << window.width << " " << racing;
                }
            }
        }
    }
}

TEST(Overlay, StaysInsideAWindowOfAnySize) {
    Overlay overlay;
    for (const Size window : {Size{1, 1}, {3, 900}, {900, 3}, {100, 80}, {640, 360}}) {
        Readout readout = ordinary_readout(window);
        readout.on.insert({Action::toggle_help, Action::toggle_panel});
        overlay.update(readout, window);
        for (const auto& layer : overlay.layers()) {
            EXPECT_GE(std::min(layer->position.x, layer->position.y), 0);
            EXPECT_LE(layer->position.x + layer->image.size.width, window.width);
            EXPECT_LE(layer->position.y + layer->image.size.height, window.height);
        }
    }
}

TEST(Overlay, ACardsBackgroundHasNoSeams) {
    Overlay overlay;
    Readout readout;
    readout.notices = {{Severity::news, std::string(40, ' ') + "."}};
    overlay.update(readout, {1280, 720});
    const Image& card = overlay.layers().at(0)->image;
    std::set<Pixel> colours;
    for (int y = 3; y < card.size.height - 3; ++y) {
        for (int x = 12; x < card.size.width - 30; ++x) colours.insert(card.at(x, y));
    }
    EXPECT_EQ(colours.size(), 1);
    EXPECT_EQ(card.at(0, 0) >> 24, 0) << "the corner is rounded";
}

TEST(Overlay, ThePanelOffersEveryKeyButFlyingAndQuitting) {
    constexpr Size window{960, 540};
    Overlay overlay;
    Readout readout;
    readout.on = {Action::toggle_panel};
    overlay.update(readout, window);
    const auto click = [&](glm::ivec2 position) {
        for (const bool down : {true, false}) {
            overlay.handle(ButtonEvent{Button::left, down, 1, position});
            overlay.update(readout, window);
        }
    };
    // Along the row of tabs, and for each over the buttons at the right of its page.
    const glm::ivec2 corner = overlay.layers().at(0)->position;
    const int width = overlay.layers().at(0)->image.size.width;
    for (int tab = 20; tab < width; tab += 30) {
        click(corner + glm::ivec2(tab, 18));
        for (int y = 40; y < overlay.layers().at(0)->image.size.height; y += 14) {
            for (int x = width - 20; x > width / 2; x -= 30) click(corner + glm::ivec2(x, y));
        }
    }
    const std::vector<Command> clicked = overlay.take_commands();
    for (const Control& control : controls()) {
        if (control.group == Group::flying) continue;
        for (const Key& key : control.keys) {
            EXPECT_EQ(std::ranges::count(clicked, key.command) > 0,
                      key.command.action != Action::quit)
                << key.name;
        }
    }
}

}  // namespace
}  // namespace twinray::viewer
