// The options of the path-traced looks, and linear output.

#include <cstring>

#include "app/choices/file_cameras.hpp"
#include "app/flights/flight.hpp"
#include "app/output/command_text.hpp"
#include "app/support/json_file.hpp"
#include "core/import/environment.hpp"
#include "cpu/cpu_engine.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Lighting : public Workspace {
protected:
    Lighting() {
        std::string sky = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
        for (int i = 0; i < 8; ++i) sky += i % 4 == 0 ? "\x80\x08\x08\x83" : "\x08\x40\x80\x81";
        write("sky.hdr", sky);
    }

    [[nodiscard]] Image render(const std::string& options) const {
        succeed(command + "-o picture.png " + options);
        return read_png("picture.png");
    }

    /// As ffmpeg decodes it.
    [[nodiscard]] std::vector<glm::vec4> read_exr(const std::string& name) const {
        const std::string bytes = succeed("ffmpeg -v error -i " + name + " -f rawvideo -");
        std::vector<float> planes(4 * size.area());
        EXPECT_EQ(bytes.size(), planes.size() * sizeof(float));
        std::memcpy(planes.data(), bytes.data(),
                    std::min(bytes.size(), planes.size() * sizeof(float)));
        std::vector<glm::vec4> pixels(size.area());
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const auto plane = [&](std::size_t index) { return planes[index * size.area() + i]; };
            pixels[i] = {plane(2), plane(0), plane(1), plane(3)};
        }
        return pixels;
    }

    [[nodiscard]] FrameRequest refined(int samples) const {
        return {.camera = standard_camera(0),
                .size = size,
                .mode = Mode::supersampled,
                .look = Look::studio,
                .samples = {0, samples}};
    }

    const Size size{41, 30};
    const std::string command = "twinray render fractal:1 --engine cpu --size 41x30 --distance 2 ";
    const Model model = load_model("fractal:1");
    const std::unique_ptr<Engine> engine = cpu::make_engine(model.scene);
};

TEST_F(Lighting, APastedViewKeepsItsLighting) {
    FrameRequest request = refined(4);
    request.environment = load_environment(path("sky.hdr"), {});
    request.environment_turn = -72.5F;
    request.fill = 0.25F;
    request.exposure = -1.5F;
    request.denoise = false;
    const std::string options =
        view_as_options("fractal:1", *model.scene, request, {}, {.environment_file = "sky.hdr"});
    succeed("twinray render --engine cpu --samples 4 -o a.png " + options);
    EXPECT_EQ(read_png("a.png").pixels, draw_image(*engine, request).pixels);
    EXPECT_THAT(options, testing::EndsWith("--size 41x30 --look studio --env=sky.hdr "
                                           "--env-turn=-72.5 --fill 0.25 --exposure=-1.5 "
                                           "--denoise off"));
}

TEST_F(Lighting, AChosenModeIsKeptWhileRefining) {
    FrameRequest request = refined(3);
    request.mode = Mode::plain;
    EXPECT_EQ(render("--samples 3 --mode 9").pixels, draw_image(*engine, request).pixels);
}

TEST_F(Lighting, TheRoomIsSeenFromItsCamera) {
    const Model room = load_model("room");
    const FrameRequest request{opening_view(room).value(), size, Mode::mlaa, Look::studio};
    succeed("twinray render room --engine cpu --size 41x30 -o a.png");
    EXPECT_EQ(read_png("a.png").pixels, draw_image(*cpu::make_engine(room.scene), request).pixels);
}

TEST_F(Lighting, VariantsAndLightsAreListedAndAVariantIsDrawn) {
    write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
      "extensionsUsed": ["KHR_materials_variants", "KHR_lights_punctual"],
      "extensions": {"KHR_materials_variants": {"variants": [{"name": "Deep red"}]},
                     "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 3}]}},
      "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "materials": [{}, {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions":
        {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                     "min": [0, 0, 0], "max": [1, 1, 0]}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"byteLength": 36, "uri":
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
    EXPECT_THAT(succeed("twinray info a.gltf"),
                testing::EndsWith("lights     1\n    point  (3 candela)\n"
                                  "  variants   1\n    Deep red\n"));
    const Json info = Json::parse(succeed("twinray info a.gltf --json"));
    EXPECT_EQ(info.at("variants").at(0), "Deep red");
    EXPECT_EQ(info.at("lights").at(0).at("kind"), "point");

    const std::string options = " a.gltf --engine cpu --size 40x40 --mode 4 --variant ";
    succeed("twinray render -o a.png" + options + "'Deep red'");
    EXPECT_EQ(read_png("a.png").at(16, 24), 0xFFFF0000);
    EXPECT_THAT(succeed("twinray bench --frames 1" + options + "'Deep red'"),
                HasSubstr("variant Deep red"));
    EXPECT_THAT(shell("twinray render -o a.png" + options + "Blue").err, HasSubstr("Deep red"));
}

TEST_F(Lighting, AnExrHoldsTheEnginesLinearLight) {
    if (shell("command -v ffmpeg").status != 0) GTEST_SKIP() << "there is no ffmpeg";
    FrameRequest request = refined(64);
    request.transparent_background = true;
    engine->draw(request, {}, {});
    std::vector<glm::vec4> light(size.area());
    engine->read_linear(light);
    succeed(command + "--transparent --exposure 3 -o a.EXR");
    EXPECT_TRUE(read_exr("a.EXR") == light);
}

TEST_F(Lighting, ExrFramesAreNumberedAndGuarded) {
    succeed(command + "--look realistic --frames 3 --range 1:3 -o frames/%02d.exr");
    EXPECT_THAT(files("frames"), ElementsAre("01.exr", "02.exr"));
    const std::string before = read("frames/01.exr");
    expect_refusal(command + "--samples 1 --env frames/01.exr -o frames/01.exr", 2, "twice");
    expect_refusal("ulimit -f 1; " + command + "--samples 1 -o frames/01.exr", 1, "cannot write");
    EXPECT_EQ(read("frames/01.exr"), before);
}

TEST_F(Lighting, ARealisticFrameFollowsAFixedNumberOfEarlierOnes) {
    const Flight flight{.frames = 600};
    const FrameRequest request{
        .camera = {}, .size = size, .mode = Mode::mlaa, .look = Look::realistic};
    Image expected;
    for (int frame = 50 - Flight::lead_in; frame <= 50; ++frame) {
        expected = draw_image(*engine, flight.at(frame, request));
    }
    const std::string options = "--look realistic --frames 600 ";
    EXPECT_EQ(render(options + "--frame 50 --threads 1").pixels, expected.pixels);
    EXPECT_EQ(render(options + "--frame 50 --threads 3").pixels, expected.pixels);

    succeed(command + options + "--range 0:51 -o %d.png");
    const Image in_video = read_png("50.png");
    const Image without_history = draw_image(*engine, flight.at(50, request));
    EXPECT_LT(5 * count_different_pixels(in_video, expected, 8),
              count_different_pixels(in_video, without_history, 8));
}

TEST_F(Lighting, TimedRunsRecordItAndAgreeInTheRealisticLook) {
    const std::string bench =
        "twinray bench fractal:1 --engine cpu --size 41x30 --frames 4 --mode 0 --look realistic ";
    succeed(bench + "--json usual.json");
    const std::string lighting = "--env=sky.hdr --env-turn=90 --fill 0 --exposure=1 --denoise off";
    EXPECT_THAT(succeed(bench + "--threads 1,2 --json r.json --csv r.csv " + lighting),
                HasSubstr("realistic look with " + lighting));
    const Json results = Json::parse(read("r.json"));
    EXPECT_EQ(results.at("settings").at("lighting"), lighting);
    EXPECT_THAT(results.at("command").get<std::string>(), HasSubstr("realistic " + lighting));
    EXPECT_EQ(results.at("runs").at(1).at("different_pixels"), 0);
    EXPECT_THAT(read("r.csv"), HasSubstr(lighting));
    EXPECT_FALSE(Json::parse(read("usual.json")).at("settings").contains("lighting"));
    EXPECT_THAT(succeed("twinray report usual.json r.json --html -"),
                HasSubstr("so their times measure different work"));
}

}  // namespace
}  // namespace twinray::test
