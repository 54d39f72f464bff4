// Parts, clips, the file's coordinates and stray specks, as the commands offer them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "app/output/command_text.hpp"
#include "app/output/part_tree.hpp"
#include "app/support/json_file.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Two triangles far from the file's origin. In the clip "rise", the right one goes up by 2 in a
/// second; in "sink", the left one goes down.
constexpr const char* site = R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "site", "translation": [500000, 0, 4000000], "children": [1, 2, 3]},
              {"name": "left sign", "mesh": 0, "translation": [-2, 0, 0]},
              {"name": "right sign", "mesh": 0, "translation": [2, 0, 0]},
              {"name": "lens", "camera": 0}],
    "cameras": [{"name": "lens", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [
      {"name": "rise", "samplers": [{"input": 1, "output": 2}],
       "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
      {"name": "sink", "samplers": [{"input": 1, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
    "buffers": [{"uri": "site.bin", "byteLength": 92}],
    "bufferViews": [{"buffer": 0, "byteLength": 92}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
       "min": [-1, -1, 0], "max": [1, 1, 0]},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR",
       "min": [0], "max": [1]},
      {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}]})";
constexpr std::array<float, 23> site_numbers{-1, -1, 0, 1, -1, 0,  0, 1, 0,  0,  1, 2,
                                             0,  0,  2, 2, 0,  -2, 0, 0, -2, -2, 0};

bool covered(const Image& image, int x, int y) {
    return image.at(x, y) != 0xFF000000;
}

class Scenes : public Workspace {
protected:
    Scenes() {
        write("site.gltf", site);
        write("site.bin",
              {reinterpret_cast<const char*>(site_numbers.data()), sizeof site_numbers});
    }

    [[nodiscard]] Image picture(const std::string& options) const {
        succeed(render + "-o a.png " + options);
        return read_png("a.png");
    }

    /// Which signs the front view shows in their saved places, and whether the right one is up.
    [[nodiscard]] std::string seen(const std::string& options) const {
        const Image image = picture(front + options);
        return fmt::format("{}{}{}", covered(image, 20, 26) ? "L" : "",
                           covered(image, 43, 26) ? "R" : "", covered(image, 43, 12) ? "^" : "");
    }

    [[nodiscard]] Json timed(const std::string& options, const std::string& file = "r.json") const {
        succeed(bench + options + " --json " + file);
        return Json::parse(read(file));
    }

    const std::string render = "twinray render site.gltf --engine cpu --size 64x48 ";
    const std::string bench =
        "twinray bench site.gltf --engine cpu --size 64x48 --mode 9 --frames 4 ";
    const std::string front =
        "--look classic --mode 4 --coordinates file --eye 500000,0,4000010 --target "
        "500000,0,4000000 ";
};

TEST_F(Scenes, PartsAreHiddenByName) {
    EXPECT_EQ(seen(""), "LR");
    EXPECT_EQ(seen("--hide 'left sign'"), "R");
    EXPECT_EQ(seen("--only 'l*'"), "L");
    EXPECT_EQ(seen("--hide 'left*' --hide 'right*'"), "");
    EXPECT_EQ(seen("--only site --hide '*ght*'"), "L");
}

TEST_F(Scenes, ANameThatMeansNothingIsAnError) {
    expect_refusal(render + "-o a.png --hide wheel", 1, "'wheel'");
    expect_refusal(render + "-o a.png --animation run", 1, "'rise', 'sink'");
    expect_refusal(bench + "--only wheel", 1, "site.gltf: no part is named 'wheel'");
    expect_refusal("twinray render fractal:0 -o a.png --time 1", 1, "no animations");
    EXPECT_THAT(files(), ElementsAre("site.bin", "site.gltf"));
}

TEST_F(Scenes, TheFirstViewFramesWhatIsVisibleButTheStandardRunStays) {
    EXPECT_EQ(picture("--transparent --no-floor").at(32, 24) >> 24, 0);
    EXPECT_EQ(picture("--transparent --no-floor --only 'left*'").at(32, 24) >> 24, 255);
    const Image whole = picture("--look classic --mode 4");
    const Image left = picture("--look classic --mode 4 --only 'left*'");
    for (int i = 0; i < 32 * 48; ++i) ASSERT_EQ(left.at(i % 32, i / 32), whole.at(i % 32, i / 32));
}

TEST_F(Scenes, PointsInTheFilesCoordinatesKeepEveryDigitAndFollowTheUpAxis) {
    write("a.obj", "v 500000 4000000 0\nv 500000.01 4000000 0\nv 500000 4000000 0.01\nf 1 2 3\n");
    const auto centre_from = [this](const std::string& x, const std::string& light) {
        succeed(fmt::format(
            "twinray render a.obj --up z --engine cpu --size 9x9 -o a.png --look classic "
            "--coordinates file --eye {0},3999999.99,0.002 --target {0},4000000,0.002 "
            "--light {0},{1},0.002",
            x, light));
        return read_png("a.png").at(4, 4) & 255;
    };
    EXPECT_GT(centre_from("500000.002", "3999999.9"), 200);
    EXPECT_THAT(centre_from("500000.002", "4000000.1"), AllOf(testing::Gt(0), testing::Lt(100)));
    EXPECT_EQ(centre_from("499999.999", "3999999.9"), 0);
    expect_refusal(render + "-o a.png --coordinates file --eye 0,0,1", 2, "model radii");
}

TEST_F(Scenes, APictureShowsTheSavedPoseOrOneMoment) {
    EXPECT_EQ(seen("--animation rise"), "LR");
    EXPECT_EQ(seen("--time 1"), "L^");
    EXPECT_EQ(seen("--time 50.25"), "L^");
    EXPECT_EQ(seen("--animation sink --time 1"), "R");
    EXPECT_EQ(seen("--animation '#1' --time 1"), "R");
}

TEST_F(Scenes, NumberedFramesPlayTheClipInALoop) {
    const std::string flight = "--look classic --distance 3 --frames 40 --fps 4 ";
    succeed(render + flight + "--range 0:6 -o %d.png");
    EXPECT_EQ(read_png("3.png").pixels, picture(flight + "--frame 3 --time 0.75").pixels);
    EXPECT_EQ(read_png("5.png").pixels, picture(flight + "--frame 5 --time 0.25").pixels);
    succeed(render + flight + "--frame 3 -o still%d.png --animation none");
    EXPECT_EQ(read_png("still3.png").pixels, picture(flight + "--frame 3").pixels);
    EXPECT_NE(read("still3.png"), read("3.png"));
}

TEST_F(Scenes, ARecordingLastsWholeLoopsOfItsClip) {
    succeed(render + "--size 4x4 --fps 25 -o short/%d.png");
    EXPECT_EQ(files("short").size(), 75);
    expect_refusal(render + "--fps 100 --frame 100 -o %d.png", 2, "0 to 99");
}

TEST_F(Scenes, APastedViewBringsItsPoseBack) {
    const Model model = load_model(path("site.gltf"), {.animated = true});
    const PoseChoice choice{{.hide = {"right*"}, .only = {}}, "sink", 1.0 / 3};
    const FrameRequest request{
        .camera = {}, .size = {64, 48}, .pose = choice.pose_in(*model.scene)};
    succeed("twinray render --engine cpu -o b.png " +
            view_as_options("site.gltf", *model.scene, request, {request.mode}));
    EXPECT_EQ(
        read_png("b.png").pixels,
        picture(
            "--look classic --eye 0,0,2 --hide 'right*' --animation sink --time 0.3333333333333333")
            .pixels);
}

TEST_F(Scenes, ATimedRunPlaysItsClipByFrameNumber) {
    const auto rays = [this](const std::string& options) -> int {
        return timed("--distance 1.2 " + options).at("runs").at(0).at("rays");
    };
    const int played = rays("--animation rise");
    EXPECT_EQ(played, rays("--animation rise --threads 1"));
    EXPECT_NE(played, rays(""));
    EXPECT_EQ(rays("--time 0"), rays(""));
}

TEST_F(Scenes, ResultsRecordThePoseAndKeepUnlikeRunsApart) {
    const Json posed = timed(front + "--animation rise --hide 'left*' --csv r.csv", "posed.json");
    EXPECT_EQ(posed.at("settings").at("animation"), "rise");
    EXPECT_THAT(read("r.csv"), HasSubstr(",\"rise\",\"left*\","));
    succeed(posed.at("command").get<std::string>() + " --json again.json");
    const Json again = Json::parse(read("again.json"));
    EXPECT_EQ(again.at("settings"), posed.at("settings"));
    EXPECT_EQ(again.at("runs").at(0).at("rays"), posed.at("runs").at(0).at("rays"));

    EXPECT_FALSE(timed(front).at("settings").contains("animation"));
    EXPECT_THAT(succeed("twinray report r.json posed.json --html -"),
                AllOf(HasSubstr("differ in their animation"), HasSubstr("<h2>site.gltf</h2>"),
                      HasSubstr("<h2>site.gltf, animation rise, hiding left*</h2>")));
}

TEST_F(Scenes, InfoListsPartsClipsAndCameras) {
    EXPECT_THAT(succeed("twinray info site.gltf"),
                AllOf(HasSubstr("    site  (2 triangles)\n      left sign  (1 triangle)\n"),
                      HasSubstr("rise  (1 s)"), HasSubstr("lens  (57.3 degrees)"),
                      HasSubstr("metres"), HasSubstr("500000,0,4000000")));
    const Json info = Json::parse(succeed("twinray info site.gltf --json"));
    EXPECT_EQ(info.at("parts").at(2).at("name"), "right sign");
    EXPECT_EQ(info.at("parts").at(2).at("parent"), 0);
    EXPECT_EQ(info.at("animations").at(1).at("name"), "sink");
    EXPECT_EQ(info.at("cameras").at(0).at("name"), "lens");
}

TEST_F(Scenes, InfoIsShortForManyPartsAndTheirNamesStayText) {
    std::string model;
    for (int i = 0; i < 500; ++i) {
        model += fmt::format("o \x1B[2J\xFF{0}\nv {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -1 -2 -3\n", i);
    }
    write("a.obj", model);
    EXPECT_THAT(succeed("twinray info a.obj"),
                AllOf(HasSubstr("and 460 more"), Not(HasSubstr("\x1B")), Not(HasSubstr("\xFF"))));
    EXPECT_EQ(Json::parse(succeed("twinray info a.obj --json")).at("parts").size(), 500);
}

TEST(PartTree, KeepsTheTopLevelsWithEachPartUnderItsParent) {
    const std::vector<Part> parts{
        {"a", -1, 2}, {"b", -1, 3, true}, {"a1", 0, 2}, {"deep", 2, 2}, {"c", -1, 1}};
    EXPECT_THAT(part_tree(parts, 4), ElementsAre("a  (2 triangles)", "  a1  (2 triangles)",
                                                 "b  (3 triangles, hidden)", "c  (1 triangle)"));
}

TEST_F(Scenes, ARecordingTurnsAboutTheBulkAndNotAboutAFarSpeck) {
    write_model("a.obj");
    write("a.obj", read("a.obj") + "v 3e5 0 0\nv 3e5 0.1 0\nv 3e5 0 0.1\nf 5 6 7\n");
    succeed(
        "twinray render a.obj --engine cpu --size 32x32 --transparent --no-floor --frames 3 -o "
        "%d.png");
    for (const char* name : {"0.png", "1.png", "2.png"}) {
        const Image image = read_png(name);
        EXPECT_GT(std::ranges::count_if(image.pixels, [](Pixel p) { return p >> 24 == 255; }), 30)
            << name;
    }
    EXPECT_THAT(succeed("twinray info a.obj"), HasSubstr("outliers   1,"));
}

}  // namespace
}  // namespace twinray::test
