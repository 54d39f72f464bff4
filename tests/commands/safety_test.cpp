// Nothing is lost, left behind or garbled, whatever the files are called and however a run ends.

#include <gmock/gmock.h>

#include <fmt/format.h>
#include "app/engines/selector.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Safety : public Workspace {
protected:
    /// spot.obj, whose library names a texture in use, one in an unread slot and one of a spare
    /// material.
    void write_textured_model() {
        write("spot.obj", "mtllib spot.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        write("spot.mtl", "newmtl a\nmap_Kd spot.png\nmap_Ks gloss.png\nnewmtl b\nmap_Kd 1.png\n");
        succeed(
            "twinray render chess --size 4x4 -o spot.png; cp spot.png gloss.png; cp spot.png "
            "1.png");
    }

    void write_gltf(const std::string& buffer) {
        write("m.gltf", R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "m.bin"}]})");
        write(buffer, "abcbcacab");
    }

    const std::string quick = " --size 8x8 --frames 2 --engine cpu ";
};

TEST_F(Safety, NoOutputReplacesAFileOfTheModel) {
    write_textured_model();
    write_gltf("m.bin");
    succeed("ln -s spot.png soft.png; ln spot.png hard.png");
    const std::string before = succeed("md5sum *");
    for (const char* output : {"spot.png", "gloss.png", "./soft.png", "hard.png", "%d.png"}) {
        expect_refusal(std::string("twinray render spot.obj -o ") + output, 2,
                       "belongs to the model");
    }
    for (const char* words :
         {"spot.obj --csv spot.mtl", "chess spot.obj --json spot.mtl", "m.gltf --html m.bin"}) {
        expect_refusal("twinray bench" + quick + words, 2, "belongs to the model");
    }
    EXPECT_EQ(succeed("md5sum *"), before);
}

TEST_F(Safety, NoFrameReplacesAPanoramaOrAPath) {
    write("0.png", R"({"format": 1, "keys": [{"seconds": 0, "eye": [0,0,2], "target": [0,0,0]}]})");
    expect_refusal("twinray render chess --path 0.png -o %d.png", 2, "0.png is named twice");
    write("sky.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x80");
    expect_refusal("ln sky.hdr a.png; twinray render chess --env sky.hdr -o a.png", 2, "twice");
}

TEST_F(Safety, OnlyTexturesAreSearchedFor) {
    succeed("mkdir other");
    write_gltf("other/m.bin");
    expect_refusal("twinray info m.gltf", 1, "its data file m.bin was not found");
}

TEST_F(Safety, APipeNamedInsideAModelIsNotWaitedFor) {
    write("m.lws", "LWSC\n3\nLoadObjectLayer 1 part.lwo\n");
    expect_refusal("mkfifo part.lwo; timeout 60 twinray info m.lws", 1, "cannot open m.lws");
}

TEST_F(Safety, AKilledRunLeavesNothing) {
    // The stand-in for ffmpeg kills its parent, and notes which signals it found blocked.
    write("ffmpeg", "#!/bin/bash\ngrep SigBlk /proc/self/status >blocked; kill -KILL $PPID\n");
    EXPECT_EQ(
        shell("chmod +x ffmpeg; PATH=$PWD:$PATH twinray render chess -o a.mp4; exit $?").status,
        137);
    EXPECT_THAT(files(), ElementsAre("blocked", "ffmpeg"));
    EXPECT_EQ(read("blocked"), "SigBlk:\t0000000000000000\n");
}

TEST_F(Safety, AThreadThatCannotStartIsAnError) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer needs terabytes of address space";
#endif
    const Outcome outcome =
        shell("ulimit -v 1000000; twinray render chess --engine cpu --threads 1000 -o a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("a thread cannot start|memory"));
    EXPECT_THAT(files(), ElementsAre());
}

TEST_F(Safety, AVideoStatesItsColours) {
    for (const std::string video : {"a.mp4", "a.mkv", "a.mov", "a.webm"}) {
        EXPECT_EQ(succeed(fmt::format(
                      "twinray render chess{0}-o {1} && ffprobe -v error -of default=nw=1:nk=1 "
                      "-show_entries stream=color_space,color_transfer,color_primaries {1}",
                      quick, video)),
                  "bt709\niec61966-2-1\nbt709\n");
    }
}

TEST_F(Safety, NamesInAnyEncodingLeaveEveryOutputValid) {
    write_model("caf\xE9\x1B\xC2\x9B.obj");
    succeed("twinray bench *.obj" + quick + "--json r.json --csv r.csv --html r.html >text");
    succeed("twinray info *.obj >>text; twinray info *.obj --json >>text");
    succeed("cat text r.* | iconv -f UTF-8 -t UTF-8");
    for (const char* file : {"text", "r.json", "r.csv", "r.html"}) {
        EXPECT_THAT(read(file), HasSubstr("xE9??.obj"));
        EXPECT_THAT(read(file), Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\xC2\x9B"))));
    }
    EXPECT_THAT(succeed("sh -c \"$(sed -n 's/.*<pre>\\(.*\\)<.pre>.*/\\1/p' r.html |"
                        " sed \"s/&quot;/\\\"/g; s/&apos;/'/g\")\""),
                HasSubstr("4 triangles"));
}

TEST(Fallback, TheCpuTakesOverWheneverADeviceFails) {
    const EngineType types[] = {{"cpu", "CPU", nullptr}, {"gpu", "GPU", nullptr}};
    EngineSelector engines(nullptr, types);
    std::string told;
    const auto draw = [](const EngineType& type) {
        return type.name == "gpu" ? throw DeviceError("no room for the frame") : type.name;
    };
    EXPECT_EQ(engines.with_fallback(draw, [&](auto&, auto&, const auto& line) { told = line; }),
              "cpu");
    EXPECT_EQ(told, "no room for the frame; drawing with the CPU engine instead");
}

}  // namespace
}  // namespace twinray::test
