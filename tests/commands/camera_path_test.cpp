#include <glm/geometric.hpp>
#include <random>

#include "app/flights/flight.hpp"
#include "app/flights/path_file.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using CameraPaths = Workspace;

Viewpoint pose_at(double x) {
    return {{glm::dvec3(x, 1, 2), glm::dvec3(0)}};
}

TEST_F(CameraPaths, FormatOneIsReadAsSavedOnLinuxOrWindows) {
    write("a.json", read(source_file("tests/commands/samples/path-1.json")));
    const CameraPath flight = read_path(path("a.json"));
    EXPECT_EQ(flight.duration(), 2);
    EXPECT_EQ(flight.at(-1).camera.eye, glm::dvec3(0, 1, 2));
    EXPECT_EQ(flight.at(1.25), (Viewpoint{{{1.5, 1, 0.5}, {0, 0.25, 0}}, {0, 3, 2}}));
    EXPECT_EQ(flight.at(9).camera.eye, glm::dvec3(2, 1, 0));

    succeed(R"({ printf '\xEF\xBB\xBF'; sed 's/$/\r/' a.json; } >b.json)");
    EXPECT_EQ(read_path(path("b.json")).keys(), flight.keys());
}

TEST_F(CameraPaths, AFileKeepsEveryPoseExactly) {
    std::mt19937 random(3);
    std::normal_distribution<double> coordinate;
    const auto point = [&] {
        return glm::dvec3{coordinate(random), coordinate(random), coordinate(random)};
    };
    CameraPath flight;
    for (int i = 0; i < 200; ++i) flight.record(i / 8.0, {{point(), point()}, point()});
    write("a.json", encode_path(flight));
    EXPECT_EQ(read_path(path("a.json")).keys(), flight.keys());
}

TEST_F(CameraPaths, ReplayDoesNotDependOnTheRecordingsFrameRate) {
    Flight slow{.frames = 7, .path = CameraPath()};
    Flight fast = slow;
    for (int i = 0; i <= 10; ++i) slow.path->record(100 + i / 5.0, pose_at(i / 5.0));
    for (int i = 0; i <= 400; ++i) fast.path->record(i / 200.0, pose_at(i / 200.0));
    for (int frame = 0; frame < 7; ++frame) {
        EXPECT_NEAR(slow.at(frame, {}).camera.eye.x, frame / 3.0, 1e-5);
        EXPECT_NEAR(fast.at(frame, {}).camera.eye.x, frame / 3.0, 1e-5);
    }
}

TEST_F(CameraPaths, APauseTakesTwoKeysAndKeepsItsLength) {
    CameraPath flight;
    for (int i = 0; i <= 100; ++i) flight.record(i, pose_at(0));
    flight.record(101, pose_at(1));
    EXPECT_EQ(flight.keys().size(), 3);
    EXPECT_EQ(flight.at(100), pose_at(0));
}

TEST_F(CameraPaths, AnOrbitFromAViewTurnsAsTheStandardOneDoes) {
    const Flight flight{.start = standard_camera(0)};
    EXPECT_LT(glm::distance(flight.at(17, {}).camera.eye, standard_camera(17).eye), 1e-6);
}

TEST_F(CameraPaths, FlightsKeepTheLens) {
    const Camera camera{.field_of_view = 20, .orthographic = true, .roll = 5};
    Flight along{.path = CameraPath()};
    for (const double seconds : {0, 1}) along.path->record(seconds, {camera});
    EXPECT_EQ(along.at(7, {}).camera, camera);
    Camera turned = Flight{.start = camera}.at(7, {}).camera;
    turned.eye = camera.eye;
    EXPECT_EQ(turned, camera);
}

TEST_F(CameraPaths, BadFilesAreRefusedWithTheirCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "no keys"},
        {R"({"seconds": 0, "eye": [1, 2], "target": [0, 0, 0]})", "three numbers"},
        {R"({"seconds": 0, "eye": [1e30, 0, 0], "target": [0, 0, 0]})", "three numbers"},
        {R"({"seconds": 0, "eye": [0, 0, 0], "target": [0, 0, 0]})", "at its target"},
        {R"({"eye": [1, 0, 0], "target": [0, 0, 0]})", "seconds"},
        {R"({"seconds": 1, "eye": [1, 0, 0], "target": [0, 0, 0]},
            {"seconds": 0, "eye": [2, 0, 0], "target": [0, 0, 0]})",
         "backwards"}};
    for (const auto& [keys, cause] : cases) {
        write("a.json", R"({"format": 1, "keys": [)" + keys + "]}");
        expect_refusal("twinray bench chess --path a.json", 1, cause);
    }
}

}  // namespace
}  // namespace twinray::test
