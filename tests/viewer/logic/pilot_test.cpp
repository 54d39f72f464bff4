#include "app/viewer/input/pilot.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "app/camera_path.hpp"

namespace twinray::viewer {
namespace {

constexpr Size picture{800, 600};
constexpr glm::vec3 box{0.8F, 0.36F, 0.48F};

/// Every ray meets the model one unit away.
Pilot still_pilot() {
    Pilot pilot([](const Probe&) { return 1.0F; });
    pilot.set_spinning(false);
    pilot.fit(Outline(box), picture);
    return pilot;
}

void drag(Pilot& pilot, Button button, glm::vec2 from, glm::vec2 to) {
    pilot.handle(ButtonEvent{button, true, 1, from});
    pilot.handle(MotionEvent{to});
    pilot.handle(ButtonEvent{button, false, 1, to});
}

/// Where a point is in the picture.
glm::vec2 project(const Camera& camera, glm::vec3 point) {
    const PixelGrid grid = pixel_grid(camera, picture);
    const glm::vec3 ray = point - camera.eye;
    const glm::vec3 on_grid =
        ray / glm::dot(ray, glm::normalize(camera.target - camera.eye)) - grid.corner;
    return glm::vec2(glm::dot(on_grid, grid.right), glm::dot(on_grid, grid.down)) /
           glm::dot(grid.right, grid.right);
}

glm::vec3 point_under(const Pilot& pilot, glm::vec2 pixel) {
    return pilot.camera().eye + direction_through(pilot.camera(), picture, pixel);
}

TEST(Pilot, StandsBackToFitUntilTheUserMoves) {
    Pilot pilot = still_pilot();
    pilot.fit(Outline(box), {300, 900});
    EXPECT_FLOAT_EQ(glm::length(pilot.camera().eye), fitting_distance(Outline(box), {300, 900}));
    pilot.handle(WheelEvent{1});
    const Camera zoomed = pilot.camera();
    pilot.fit(Outline(box), picture);
    EXPECT_EQ(pilot.camera(), zoomed);
    pilot.reset();
    EXPECT_EQ(pilot.camera(), still_pilot().camera());
}

TEST(Pilot, FlyingDependsOnTimeAndNotOnTheFrameRate) {
    const auto flown = [](int frames, bool shift) {
        Pilot pilot = still_pilot();
        const glm::vec3 start = pilot.camera().eye;
        if (shift) pilot.handle(KeyEvent{"Shift", "Shift"});
        pilot.handle(KeyEvent{"W", "W"});
        for (int i = 0; i < frames; ++i) pilot.advance(1.0F / static_cast<float>(frames));
        pilot.handle(KeyEvent{"W", "W", false});
        pilot.advance(1);
        return glm::dot(pilot.camera().eye - start, -glm::normalize(start));
    };
    EXPECT_GT(flown(3, false), 0.1F);
    EXPECT_NEAR(flown(3, false), flown(1000, false), 1e-3);
    EXPECT_GT(flown(3, true), 2 * flown(3, false));
}

TEST(Pilot, OrbitingTurnsTheNearSideWithTheMouseAndStopsTheSpin) {
    Pilot pilot = still_pilot();
    pilot.set_spinning(true);
    const Camera before = pilot.camera();
    drag(pilot, Button::left, {400, 300}, {440, 330});
    const glm::vec2 near_side = project(pilot.camera(), 0.3F * before.eye);
    EXPECT_GT(near_side.x, 401);
    EXPECT_GT(near_side.y, 301);
    EXPECT_EQ(pilot.camera().target, before.target);
    EXPECT_FALSE(pilot.spinning());
}

TEST(Pilot, PanningKeepsTheTargetUnderThePointer) {
    for (const bool shift : {false, true}) {
        Pilot pilot = still_pilot();
        if (shift) pilot.handle(KeyEvent{"Shift", "Shift"});
        drag(pilot, shift ? Button::left : Button::middle, {400, 300}, {500, 250});
        EXPECT_LT(glm::distance(project(pilot.camera(), glm::vec3(0)), {500, 250}), 0.1F);
    }
}

TEST(Pilot, LookingKeepsTheEyeWhereItIs) {
    Pilot pilot = still_pilot();
    const glm::vec3 eye = pilot.camera().eye;
    drag(pilot, Button::right, {400, 300}, {500, 250});
    EXPECT_LT(glm::distance(pilot.camera().eye, eye), 1e-5F);
    const glm::vec2 model = project(pilot.camera(), glm::vec3(0));
    EXPECT_LT(model.x, 400);
    EXPECT_GT(model.y, 300);
}

TEST(Pilot, TheWheelZoomsTowardThePointUnderTheCursor) {
    Pilot pilot = still_pilot();
    const glm::vec2 cursor(620, 140);
    const glm::vec3 point = point_under(pilot, cursor);
    pilot.handle(MotionEvent{cursor});
    pilot.handle(WheelEvent{3});
    EXPECT_LT(glm::distance(pilot.camera().eye, point), 0.8F);
    EXPECT_LT(glm::distance(project(pilot.camera(), point), cursor), 0.1F);
}

TEST(Pilot, ADoubleClickCentresOnThePoint) {
    Pilot pilot = still_pilot();
    const glm::vec3 point = point_under(pilot, {200, 400});
    pilot.handle(ButtonEvent{Button::left, true, 2, {200, 400}});
    pilot.advance(1);
    EXPECT_LT(glm::distance(pilot.camera().target, point), 1e-5F);
}

TEST(Pilot, AxisViewsShowTheWholeModel) {
    for (int axis = 0; axis < 3; ++axis) {
        Pilot pilot = still_pilot();
        pilot.view_along(axis);
        pilot.advance(1);
        EXPECT_GT(glm::normalize(pilot.camera().eye)[axis], 0.9999F);
        for (const float sign : {-1.0F, 1.0F}) {
            glm::vec3 corner = sign * box;
            corner[axis] = box[axis];
            const glm::vec2 at = project(pilot.camera(), corner);
            EXPECT_TRUE(at.x > 0 && at.x < 800 && at.y > 0 && at.y < 600) << axis;
        }
    }
}

TEST(Pilot, TheLightKeysMoveOnlyTheLight) {
    Pilot pilot = still_pilot();
    pilot.handle(KeyEvent{"I", "I"});
    pilot.advance(0.2F);
    pilot.release_all();
    const glm::vec3 raised = pilot.light();
    pilot.advance(1);
    EXPECT_GT(raised.y, standard_light.y);
    EXPECT_EQ(pilot.light(), raised);
    EXPECT_EQ(pilot.camera(), still_pilot().camera());
}

TEST(Pilot, NoInputLosesTheDirectionOfView) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> any(-3000, 3000);
    Pilot pilot = still_pilot();
    for (int i = 0; i < 5000; ++i) {
        drag(pilot, static_cast<Button>(random() % 3), {400, 300}, {any(random), any(random)});
        pilot.handle(WheelEvent{any(random) / 50});
        const Camera camera = pilot.camera();
        ASSERT_NEAR(glm::length(direction_through(camera, picture, {0, 0})), 1, 1e-3) << i;
        ASSERT_LE(glm::length(camera.eye), max_coordinate) << i;
    }
}

}  // namespace
}  // namespace twinray::viewer
