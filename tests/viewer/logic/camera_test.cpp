#include "app/viewer/camera/camera_controller.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "app/flights/camera_path.hpp"

namespace twinray::viewer {
namespace {

constexpr Size picture{800, 600};
constexpr glm::vec3 box{0.8F, 0.36F, 0.48F};

/// Every ray meets the model one unit away.
CameraController still_controller() {
    CameraController controller([](const PickRay&) { return 1.0F; });
    controller.set_spinning(false);
    controller.fit(SweptProfile(box), picture);
    return controller;
}

void drag(CameraController& controller, Button button, glm::vec2 from, glm::vec2 to) {
    controller.handle(ButtonEvent{button, true, 1, from});
    controller.handle(MotionEvent{to});
    controller.handle(ButtonEvent{button, false, 1, to});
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

glm::vec3 point_under(const CameraController& controller, glm::vec2 pixel) {
    return controller.camera().eye + direction_through(controller.camera(), picture, pixel);
}

TEST(CameraController, StandsBackToFitUntilTheUserMoves) {
    CameraController controller = still_controller();
    controller.fit(SweptProfile(box), {300, 900});
    EXPECT_FLOAT_EQ(glm::length(controller.camera().eye),
                    fitting_distance(SweptProfile(box), {300, 900}));
    controller.handle(WheelEvent{1});
    const Camera zoomed = controller.camera();
    controller.fit(SweptProfile(box), picture);
    EXPECT_EQ(controller.camera(), zoomed);
    controller.reset();
    EXPECT_EQ(controller.camera(), still_controller().camera());
}

TEST(CameraController, FlyingDependsOnTimeAndNotOnTheFrameRate) {
    const auto flown = [](int frames, bool shift) {
        CameraController controller = still_controller();
        const glm::vec3 start = controller.camera().eye;
        if (shift) controller.hold("Shift", {Motion::hurry});
        controller.hold("W", {Motion::forward});
        for (int i = 0; i < frames; ++i) controller.advance(1.0F / static_cast<float>(frames));
        controller.release("W");
        controller.advance(1);
        return glm::dot(controller.camera().eye - start, -glm::normalize(start));
    };
    EXPECT_GT(flown(3, false), 0.1F);
    EXPECT_NEAR(flown(3, false), flown(1000, false), 1e-3);
    EXPECT_GT(flown(3, true), 2 * flown(3, false));
}

TEST(CameraController, OrbitingTurnsTheNearSideWithTheMouseAndStopsTheSpin) {
    CameraController controller = still_controller();
    controller.set_spinning(true);
    const Camera before = controller.camera();
    drag(controller, Button::left, {400, 300}, {440, 330});
    const glm::vec2 near_side = project(controller.camera(), 0.3F * before.eye);
    EXPECT_GT(near_side.x, 401);
    EXPECT_GT(near_side.y, 301);
    EXPECT_EQ(controller.camera().target, before.target);
    EXPECT_FALSE(controller.spinning());
}

TEST(CameraController, PanningKeepsTheTargetUnderThePointer) {
    for (const bool shift : {false, true}) {
        CameraController controller = still_controller();
        if (shift) controller.hold("Shift", {Motion::hurry});
        drag(controller, shift ? Button::left : Button::middle, {400, 300}, {500, 250});
        EXPECT_LT(glm::distance(project(controller.camera(), glm::vec3(0)), {500, 250}), 0.1F);
    }
}

TEST(CameraController, LookingKeepsTheEyeWhereItIs) {
    CameraController controller = still_controller();
    const glm::vec3 eye = controller.camera().eye;
    drag(controller, Button::right, {400, 300}, {500, 250});
    EXPECT_LT(glm::distance(controller.camera().eye, eye), 1e-5F);
    const glm::vec2 model = project(controller.camera(), glm::vec3(0));
    EXPECT_LT(model.x, 400);
    EXPECT_GT(model.y, 300);
}

TEST(CameraController, TheWheelZoomsTowardThePointUnderTheCursor) {
    CameraController controller = still_controller();
    const glm::vec2 cursor(620, 140);
    const glm::vec3 point = point_under(controller, cursor);
    controller.handle(MotionEvent{cursor});
    controller.handle(WheelEvent{3});
    EXPECT_LT(glm::distance(controller.camera().eye, point), 0.8F);
    EXPECT_LT(glm::distance(project(controller.camera(), point), cursor), 0.1F);
}

TEST(CameraController, ADoubleClickCentresOnThePoint) {
    CameraController controller = still_controller();
    const glm::vec3 point = point_under(controller, {200, 400});
    controller.handle(ButtonEvent{Button::left, true, 2, {200, 400}});
    controller.advance(1);
    EXPECT_LT(glm::distance(controller.camera().target, point), 1e-5F);
}

TEST(CameraController, AxisViewsShowTheWholeModel) {
    for (int axis = 0; axis < 3; ++axis) {
        CameraController controller = still_controller();
        controller.view_along(axis);
        controller.advance(1);
        EXPECT_GT(glm::normalize(controller.camera().eye)[axis], 0.9999F);
        for (const float sign : {-1.0F, 1.0F}) {
            glm::vec3 corner = sign * box;
            corner[axis] = box[axis];
            const glm::vec2 at = project(controller.camera(), corner);
            EXPECT_TRUE(at.x > 0 && at.x < 800 && at.y > 0 && at.y < 600) << axis;
        }
    }
}

TEST(CameraController, TheLightKeysMoveOnlyTheLight) {
    CameraController controller = still_controller();
    controller.hold("I", {Motion::raise_light});
    controller.advance(0.2F);
    controller.release_all();
    const glm::vec3 raised = controller.light();
    controller.advance(1);
    EXPECT_GT(raised.y, standard_light.y);
    EXPECT_EQ(controller.light(), raised);
    EXPECT_EQ(controller.camera(), still_controller().camera());
}

TEST(CameraController, NoInputLosesTheDirectionOfView) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> any(-3000, 3000);
    CameraController controller = still_controller();
    for (int i = 0; i < 5000; ++i) {
        drag(controller, static_cast<Button>(random() % 3), {400, 300}, {any(random), any(random)});
        controller.handle(WheelEvent{any(random) / 50});
        const Camera camera = controller.camera();
        ASSERT_NEAR(glm::length(direction_through(camera, picture, {0, 0})), 1, 1e-3) << i;
        ASSERT_LE(glm::length(camera.eye), max_coordinate) << i;
    }
}

}  // namespace
}  // namespace twinray::viewer
