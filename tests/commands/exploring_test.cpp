// The options with which `render` gives what the viewer's tools show.

#include "app/choices/file_cameras.hpp"
#include "app/engines/table.hpp"
#include "app/output/command_text.hpp"
#include "core/import/model.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using Exploring = Workspace;

TEST_F(Exploring, APrintedViewRendersAsItWas) {
    const auto scene = load_model("chess").scene;
    const auto engine = engine_types().front().make(scene, {});
    FrameRequest view{.camera = {{1, 1.5, 0.7}, {0.1, 0, 0}, 33, true, 12},
                      .size = {64, 48},
                      .mode = Mode::mlaa,
                      .look = Look::studio,
                      .pose = {.explosion = 0.3},
                      .section = Section{{0, 0.6, -0.8}, 0.02, false},
                      .surface = SurfaceView::clay,
                      .background = 0xFF0A6699,
                      .exposure = 0.5};
    for (const Section section : {*view.section, Section{.offset = -0.03}}) {
        view.section = section;
        succeed("twinray render -o a.png --engine cpu " +
                view_as_options("chess", *scene, view, {}));
        EXPECT_EQ(count_different_pixels(read_png("a.png"), draw_image(*engine, view), 0), 0U);
    }
}

TEST_F(Exploring, ASectionIsInTheCoordinatesOfTheEye) {
    write("wall.obj", "v 100 0 50\nv 104 0 50\nv 104 0 54\nv 100 0 54\nf 1 2 3 4\n");
    succeed(
        "twinray render wall.obj -o a.png --up z --coordinates file --eye 102,-5,52 --ortho "
        "--section z=53 --size 41x41 --mode 4 --fov 50");
    // The picture is 4.66 high, so z = 53 is 8.8 rows above the middle.
    EXPECT_EQ(read_png("a.png").at(20, 11), 0xFF000000);
    EXPECT_NE(read_png("a.png").at(20, 12), 0xFF000000);
}

TEST_F(Exploring, AFilesCameraKeepsItsLensAndRoll) {
    SceneGraph graph;
    graph.materials.emplace_back();
    Mesh mesh;
    mesh.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    mesh.attributes.assign(3, {});
    mesh.triangles = {{.corners = {0, 1, 2}}};
    graph.add("sail", mesh);
    const glm::dquat turn = glm::angleAxis(glm::radians(30.0), glm::dvec3(0, 0, 1));
    graph.nodes.push_back({.transform = {.translation = {0, 0, 5}, .rotation = turn}});
    graph.cameras = {{"tilted", 1, glm::radians(20.0)}, {"flat", 1, 0, 4}};
    const Scene scene(std::move(graph));

    const Camera tilted = file_camera(scene, find_camera(scene, "tilted"));
    EXPECT_NEAR(tilted.field_of_view, 20, 1e-9);
    EXPECT_LT(glm::distance(CameraAxes(tilted).right, turn * glm::dvec3(1, 0, 0)), 1e-9);
    const Camera flat = file_camera(scene, find_camera(scene, "#1"));
    EXPECT_TRUE(flat.orthographic);
    EXPECT_NEAR(flat.height(), 4 * scene.world_to_model[0][0], 1e-9);
    expect_refusal("twinray render room -o a.png --camera attic", 1, "no camera is named 'attic'");
}

TEST_F(Exploring, ASinglePictureIsCentredAndFillsTheFrame) {
    succeed("twinray render chess -o a.png --size 240x180 --transparent --no-floor --mode 9");
    const Image image = read_png("a.png");
    Bounds seen;
    for (int i = 0; i < 240 * 180; ++i) {
        if (image.pixels[i] >> 24 > 128) seen.grow(glm::dvec3(i % 240, i / 240, 0));
    }
    EXPECT_GT(std::max(seen.half_extent().x / 120, seen.half_extent().y / 90), 0.88);
    EXPECT_NEAR(seen.centre().x, 120, 5);
    EXPECT_NEAR(seen.centre().y, 90, 14);
    EXPECT_GT(seen.low.x, 0);
}

TEST_F(Exploring, AJpegHasItsBackground) {
    succeed("twinray render chess -o a.JPG --size 64x48 --background '#3366cc'");
    const std::string file = read(path("a.JPG"));
    ASSERT_TRUE(file.starts_with("\xFF\xD8"));
    EXPECT_LT(
        glm::distance(glm::vec4(channels_of(read_png("a.JPG").at(0, 0))), {0x33, 0x66, 0xCC, 255}),
        4);
}

TEST_F(Exploring, OptionsThatMeanNothingAreRefused) {
    const std::pair<const char*, const char*> cases[] = {
        {"--section y", "a plane such as"},
        {"--section w=1", "a plane such as"},
        {"--section =1", "a plane such as"},
        {"--section 0,0,0=1", "a plane such as"},
        {"--section y=1e9", "model radii"},
        {"--caps off", "needs --section"},
        {"--fov 180", "from 1 to 170"},
        {"--explode -1", "from 0 to 3"},
        {"--background 12345g", "a colour such as"},
        {"--background white --look classic", "needs the studio"},
        {"--camera a --eye 1,1,1", "cannot both"},
        {"--transparent -o a.jpg", "no alpha"},
        {"--surface shiny", "one of material"}};
    for (const auto& [options, cause] : cases) {
        expect_refusal(std::string("twinray render chess -o a.png ") + options, 2, cause);
    }
}

}  // namespace
}  // namespace twinray::test
