#include "app/viewer/camera/camera_controller.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "app/flights/camera_path.hpp"

namespace twinray::viewer {
namespace {

constexpr Size picture{800, 600};
constexpr glm::dvec3 box{0.8, 0.36, 0.48};
const SweptProfile profile({0, 0, 0}, box);

/// Every ray meets the model one unit away.
CameraController still_controller() {
    CameraController controller(
        [](std::span<const PickRay> rays) { return std::vector(rays.size(), PickHit{1}); });
    controller.set_spinning(false);
    controller.fit(profile, picture);
    return controller;
}

void drag(CameraController& controller, Button button, glm::vec2 from, glm::vec2 to) {
    controller.handle(ButtonEvent{button, true, 1, from});
    controller.handle(MotionEvent{to});
    controller.handle(ButtonEvent{button, false, 1, to});
}

glm::dvec2 project(const Camera& camera, glm::dvec3 point) {
    return twinray::project(camera, picture, point);
}

glm::dvec3 point_under(const CameraController& controller, glm::dvec2 pixel) {
    return controller.camera().eye + ray_through(controller.camera(), picture, pixel).direction;
}

/// The model is the plane z = 0, and the camera faces it from this far.
CameraController before_a_wall(double distance) {
    CameraController controller([](std::span<const PickRay> rays) {
        std::vector<PickHit> hits;
        for (const PickRay& ray : rays) {
            const double along = -ray.origin.z / ray.direction.z;
            if (along > 0) hits.push_back({along});
        }
        return hits;
    });
    controller.set_spinning(false);
    controller.fit(profile, picture);
    controller.place({{0.5, 0.5, distance}, {0.5, 0.5, -distance}});
    return controller;
}

TEST(CameraController, StandsBackToFitUntilTheUserMoves) {
    CameraController controller = still_controller();
    controller.fit(profile, {300, 900});
    EXPECT_LT(glm::distance(controller.camera().eye, first_view(profile, {300, 900}).eye), 1e-12);
    controller.handle(WheelEvent{1});
    const Camera zoomed = controller.camera();
    controller.fit(profile, picture);
    EXPECT_EQ(controller.camera(), zoomed);
    controller.reset();
    EXPECT_LT(glm::distance(controller.camera().eye, still_controller().camera().eye), 1e-12);
}

TEST(CameraController, FlyingDependsOnTimeAndNotOnTheFrameRate) {
    const auto flown = [](int frames, bool shift) {
        CameraController controller = still_controller();
        const glm::dvec3 start = controller.camera().eye;
        if (shift) controller.hold("Shift", {Motion::hurry});
        controller.hold("W", {Motion::forward});
        for (int i = 0; i < frames; ++i) controller.advance(1.0 / frames);
        controller.release("W");
        controller.advance(1);
        return glm::dot(controller.camera().eye - start, -glm::normalize(start));
    };
    EXPECT_GT(flown(3, false), 0.1F);
    EXPECT_NEAR(flown(3, false), flown(1000, false), 1e-3);
    EXPECT_GT(flown(3, true), 2 * flown(3, false));
}

TEST(CameraController, TheSlowKeyFliesAFifthAsFar) {
    const auto flown = [](bool slowly) {
        CameraController controller = still_controller();
        const glm::dvec3 start = controller.camera().eye;
        if (slowly) controller.hold("Ctrl", {Motion::slow});
        controller.hold("D", {Motion::right});
        controller.advance(0.05);
        return glm::distance(controller.camera().eye, start);
    };
    EXPECT_NEAR(flown(true) / flown(false), 0.2, 1e-9);
}

TEST(CameraController, OrbitingTurnsTheNearSideWithTheMouseAndStopsTheSpin) {
    CameraController controller = still_controller();
    controller.set_spinning(true);
    const Camera before = controller.camera();
    drag(controller, Button::left, {400, 300}, {440, 330});
    const glm::dvec2 near_side =
        project(controller.camera(), glm::mix(before.target, before.eye, 0.3));
    EXPECT_GT(near_side.x, 401);
    EXPECT_GT(near_side.y, 301);
    EXPECT_EQ(controller.camera().target, before.target);
    EXPECT_FALSE(controller.spinning());
}

TEST(CameraController, PanningKeepsTheTargetUnderThePointer) {
    for (const bool shift : {false, true}) {
        CameraController controller = still_controller();
        if (shift) controller.hold("Shift", {Motion::hurry});
        const glm::dvec3 target = controller.camera().target;
        drag(controller, shift ? Button::left : Button::middle, {400, 300}, {500, 250});
        EXPECT_LT(glm::distance(project(controller.camera(), target), {500, 250}), 0.1F);
    }
}

TEST(CameraController, LookingKeepsTheEyeWhereItIs) {
    CameraController controller = still_controller();
    const auto [eye, target] = std::pair(controller.camera().eye, controller.camera().target);
    drag(controller, Button::right, {400, 300}, {500, 250});
    EXPECT_LT(glm::distance(controller.camera().eye, eye), 1e-5F);
    const glm::dvec2 model = project(controller.camera(), target);
    EXPECT_LT(model.x, 400);
    EXPECT_GT(model.y, 300);
}

TEST(CameraController, TheWheelZoomsTowardThePointUnderTheCursor) {
    CameraController controller = still_controller();
    const glm::dvec2 cursor(620, 140);
    const glm::dvec3 point = point_under(controller, cursor);
    controller.handle(MotionEvent{cursor});
    controller.handle(WheelEvent{3});
    EXPECT_LT(glm::distance(controller.camera().eye, point), 0.8F);
    EXPECT_LT(glm::distance(project(controller.camera(), point), cursor), 0.1F);
}

TEST(CameraController, ADoubleClickCentresOnThePoint) {
    CameraController controller = still_controller();
    const glm::dvec3 point = point_under(controller, {200, 400});
    controller.handle(ButtonEvent{Button::left, true, 2, {200, 400}});
    controller.advance(1);
    EXPECT_LT(glm::distance(controller.camera().target, point), 1e-5F);
}

TEST(CameraController, TheModelStaysInViewAllThroughTheSpin) {
    CameraController controller = still_controller();
    controller.set_spinning(true);
    for (int step = 0; step < 40; ++step) {
        controller.advance(1);
        for (int i = 0; i < 8; ++i) {
            const glm::dvec2 at =
                project(controller.camera(), glm::mix(-box, box, glm::bvec3(i & 1, i & 2, i & 4)));
            ASSERT_TRUE(at.x > 0 && at.x < 800 && at.y > 0 && at.y < 600) << step;
        }
    }
}

TEST(CameraController, APlanIsOrthographicAndADoubleClickOnlySlidesIt) {
    for (const bool orthographic : {true, false}) {
        CameraController controller = still_controller();
        controller.view_from({0, 1, 0});
        controller.advance(1);
        EXPECT_TRUE(controller.camera().orthographic);
        controller.set_lens({.orthographic = orthographic});
        controller.handle(ButtonEvent{Button::left, true, 2, {200, 500}});
        controller.advance(1);
        EXPECT_LT(controller.camera().target.x, -0.05);
        EXPECT_LT(glm::distance(CameraAxes(controller.camera()).right, {1, 0, 0}), 1e-6);
        drag(controller, Button::left, {400, 300}, {400, 250});
        EXPECT_FALSE(controller.camera().orthographic);
    }
}

TEST(CameraController, AxisViewsShowTheWholeModel) {
    for (int axis = 0; axis < 3; ++axis) {
        CameraController controller = still_controller();
        controller.view_from(glm::dmat3(1)[axis]);
        controller.advance(1);
        EXPECT_GT(glm::normalize(controller.camera().eye)[axis], 0.9999F);
        for (const double sign : {-1, 1}) {
            glm::dvec3 corner = sign * box;
            corner[axis] = box[axis];
            const glm::dvec2 at = project(controller.camera(), corner);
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

TEST(CameraController, AGivenViewStaysExactlyAsItIs) {
    for (const Camera& given : {Camera{{0.3, 0.1, 1e-9}, {0.3, 0.1, 0}}, Camera{{0, 9000, 0}}}) {
        CameraController controller = still_controller();
        controller.place(given);
        controller.fit(profile, {300, 900});
        controller.advance(1);
        EXPECT_EQ(controller.camera(), given);
    }
}

TEST(CameraController, MovesKeepTheLens) {
    CameraController controller = still_controller();
    controller.place({.field_of_view = 20, .orthographic = true, .roll = 5});
    for (const Button button : {Button::left, Button::middle, Button::right}) {
        drag(controller, button, {400, 300}, {420, 310});
    }
    controller.handle(WheelEvent{1});
    controller.reset();
    const Camera camera = controller.camera();
    EXPECT_EQ(camera, (Camera{camera.eye, camera.target, 20, true, 5}));
}

TEST(CameraController, ZoomComesAsCloseAsPrecisionAllows) {
    CameraController controller = before_a_wall(1);
    controller.handle(MotionEvent{{500, 200}});
    for (int i = 0; i < 400; ++i) controller.handle(WheelEvent{1});
    EXPECT_GT(controller.camera().eye.z, 0);
    EXPECT_LT(controller.camera().eye.z, 1e-11);
    EXPECT_NEAR(CameraAxes(controller.camera()).forward.z, -1, 1e-4);
}

TEST(CameraController, FlyingSlowsTowardAWallAtAnyScaleAndStillGetsThrough) {
    for (const double distance : {1e-8, 1e-3, 100.0}) {
        CameraController controller = before_a_wall(distance);
        controller.hold("W", {Motion::forward});
        const auto fly_a_second = [&] {
            const double before = controller.camera().eye.z;
            for (int i = 0; i < 100; ++i) controller.advance(0.01);
            return (before - controller.camera().eye.z) / distance;
        };
        EXPECT_NEAR(fly_a_second(), 0.46, 0.02);
        EXPECT_NEAR(fly_a_second(), 0.25, 0.02);
        for (int i = 0; i < 3; ++i) fly_a_second();
        EXPECT_LT(controller.camera().eye.z, 0);
    }
}

TEST(CameraController, TheSpinAndTheAxisViewsCentreOnTheProfile) {
    const SweptProfile bulk({-1, 0, 0}, box * 1e-5);
    CameraController controller = still_controller();
    controller.fit(bulk, picture);
    controller.reset();
    controller.set_spinning(true);
    controller.advance(5);
    EXPECT_LT(glm::distance(controller.camera().target, bulk.centre), 0.5 * bulk.radius());
    EXPECT_LT(controller.camera().distance(), 1e-4);
    controller.view_from({0, 1, 0});
    controller.advance(1);
    EXPECT_LT(glm::distance(controller.camera().target, bulk.centre), 1e-15);
}

TEST(CameraController, NoInputLosesTheDirectionOfView) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> any(-3000, 3000);
    CameraController controller = still_controller();
    for (int i = 0; i < 5000; ++i) {
        drag(controller, static_cast<Button>(random() % 3), {400, 300}, {any(random), any(random)});
        controller.handle(WheelEvent{any(random) / 50});
        const Camera camera = controller.camera();
        ASSERT_NEAR(glm::length(ray_through(camera, picture, {0, 0}).direction), 1, 1e-3) << i;
        ASSERT_TRUE(within_max_coordinate(camera.eye)) << i;
    }
}

}  // namespace
}  // namespace twinray::viewer
