#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "core/cancel.hpp"
#include "core/import/helper/client.hpp"
#include "os/limits.hpp"
#include "os/mapped_file.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

using testing::ThrowsMessage;

bool has_children() {
    return waitpid(-1, nullptr, WNOHANG) != -1;
}

/// The process that this thread has started.
pid_t importer_id() {
    pid_t id = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::string name;
        char state = 0;
        pid_t parent = 0;
        std::ifstream(entry.path() / "stat") >> id >> name >> state >> parent;
        if (parent == getpid()) return id;
    }
    throw std::logic_error("there is no importer");
}

/// Its result is too large for the pipe, so the importer is alive whenever progress is heard.
class Importer : public testing::Test {
protected:
    Folder folder;
    const std::string path = folder.write("m.ply", to_ply(torus(200'000), std::endian::little));
};

TEST_F(Importer, ProgressRisesToOneAndNoProcessIsLeft) {
    std::vector<float> reports;
    load_model(path, {.progress = [&](std::string_view, float done) { reports.push_back(done); }});
    EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
    EXPECT_GT(reports.size(), 3);
    EXPECT_EQ(reports.back(), 1);
    EXPECT_FALSE(has_children());
}

TEST_F(Importer, ItsDeathIsOnlyAnError) {
    for (const auto& death : {std::pair(SIGABRT, "crashed on it (SIGABRT)"),
                              {SIGXCPU, "stuck"},
                              {SIGKILL, "not enough memory"}}) {
        const auto strike = [&](std::string_view, float) { kill(importer_id(), death.first); };
        EXPECT_THAT(
            [&] { load_model(path, {.progress = strike}); },
            ThrowsMessage<std::runtime_error>(AllOf(HasSubstr(path), HasSubstr(death.second))));
        EXPECT_FALSE(has_children());
    }
}

TEST_F(Importer, AFileThatIsRewrittenMeanwhileIsNotCalledCorrupt) {
    const auto rewrite = [&](std::string_view, float) { std::ofstream(path) << "ply\n"; };
    EXPECT_THAT([&] { load_model(path, {.progress = rewrite}); },
                ThrowsMessage<std::runtime_error>(HasSubstr("rewritten while it was being read")));
}

TEST_F(Importer, AFrozenOneCanBeCancelled) {
    std::stop_source stop;
    const auto freeze = [&](std::string_view, float) {
        kill(importer_id(), SIGSTOP);
        stop.request_stop();
    };
    EXPECT_THROW(importer::import_in_helper({.path = path, .progress = freeze}, stop.get_token()),
                 Cancelled);
    EXPECT_THROW(load_model(path, {.stop = stop.get_token()}), Cancelled);
    EXPECT_FALSE(has_children());
}

TEST_F(Importer, ItDiesWithItsParent) {
    std::array<int, 2> held{};  // The importer inherits the writing end, and so holds it open.
    ASSERT_EQ(pipe(held.data()), 0);
    if (fork() == 0) {
        const auto abandon = [](std::string_view, float) {
            kill(importer_id(), SIGSTOP);
            _exit(0);
        };
        importer::import_in_helper({.path = path, .progress = abandon}, {});
    }
    close(held[1]);
    char byte = 0;
    EXPECT_EQ(read(held[0], &byte, 1), 0);
    close(held[0]);
    wait(nullptr);
}

TEST(Refusal, EveryTruncationNamesItsCause) {
    const Shape shape = box();
    for (const auto& [name, bytes] : {std::pair("m.ply", to_ply(shape, std::endian::little)),
                                      {"m.ply", to_ply(shape, std::nullopt)},
                                      {"m.stl", to_binary_stl(shape)},
                                      {"m.glb", to_glb(shape)},
                                      {"m.off", to_off(shape)},
                                      {"m.dae", to_dae(shape)}}) {
        for (std::size_t size = 20; size < bytes.size() - 2; size += bytes.size() / 12) {
            EXPECT_THAT(refusal(name, bytes.substr(0, size)),
                        testing::ContainsRegex("cut short|corrupt|line "))
                << size;
        }
    }
    EXPECT_THAT(refusal("m.obj", to_obj(shape) + "f 1 2"),
                HasSubstr("line 21: the file is cut short"));
    EXPECT_THAT(refusal("m.stl", to_text_stl(shape).substr(0, 160)), HasSubstr("cut short"));
}

TEST(Refusal, SaysWhatIsWrong) {
    EXPECT_THAT(refusal("m.obj", ""), HasSubstr("empty"));
    EXPECT_THAT(refusal("m.obj", "v\u00A00 0 0\n" + to_obj(box())),
                HasSubstr("line 1: it has a character"));
    EXPECT_THAT(refusal("m.txt", "Dear reader, this is no model at all."),
                HasSubstr("not in a known model format"));
    EXPECT_THAT(refusal("m.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"),
                HasSubstr("1 lines and no triangles"));
    EXPECT_THAT(refusal("m.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2\n"), HasSubstr("no area"));
    EXPECT_THAT(refusal("m.obj", "v 0 0 0\nv 1 o 0\n"), HasSubstr("line 2: 'o' is not a number"));
    EXPECT_THAT(refusal("m.obj", "v 0 0 0\nf 1 2 3\n"), HasSubstr("line 2: a face uses vertex 2"));
    EXPECT_THAT(
        refusal("m.ply", replaced(to_ply(box(), std::endian::big), "face 12", "face 4000000000")),
        HasSubstr("promises 4000000000"));
}

TEST(Refusal, KindsThatAreNotReadAreNamed) {
    for (const auto& [name, kind] : {std::pair("m.USDZ", "USD"),
                                     {"m.usda.gz", "USD"},
                                     {"m.laz", "LAS"},
                                     {"m.splat", "splat"},
                                     {"m.sldprt", "STEP"}}) {
        EXPECT_THAT(refusal(name, "data"),
                    AllOf(HasSubstr(kind), HasSubstr("Twinray does not read")));
    }
}

TEST(Refusal, ANewBlendFileIsNotCalledCorrupt) {
    for (const std::string start : {"BLENDER-v304", "BLENDER17-01v0500", "\x28\xB5\x2F\xFD"}) {
        EXPECT_THAT(refusal("m.blend", start + "REND"), HasSubstr("Blender 3 or later"));
    }
}

TEST(Refusal, DepthIsToldApartFromCycles) {
    const auto nested = [](int depth, std::string_view opening, std::string_view closing) {
        std::string text;
        for (int i = 0; i < depth; ++i) text += opening;
        for (int i = 0; i < depth; ++i) text += closing;
        return text;
    };
    const auto with_nodes = [](const std::string& nodes) {
        return replaced(to_dae(box()), "</visual_scene>", nodes + "</visual_scene>");
    };
    EXPECT_TRUE(is_box(load_bytes("m.dae", with_nodes(nested(3000, "<node>", "</node>")))));
    EXPECT_THAT(
        refusal("m.dae",
                with_nodes(R"(<node id="a"><node><instance_node url="#a"/></node></node>)")),
        HasSubstr("contain each other"));
    const std::string gltf =
        R"({"meshes": [{"primitives": [{"extras": )" + nested(3'000'000, "[", "]") + "}]}]}";
    EXPECT_THAT(refusal("m.gltf", gltf), HasSubstr("nested too deeply"));
}

TEST(Refusal, BadGzipDataIsNamed) {
    const std::string packed(os::MappedFile(sample("obj_gzipped.obj.gz")).bytes());
    EXPECT_EQ(load_bytes("m.OBJ.GZ", packed + packed).scene->triangles, 24);
    EXPECT_THAT(refusal("m.obj.gz", packed.substr(0, 99)), HasSubstr("gzip data is cut short"));
    EXPECT_THAT(refusal("m.obj.gz", packed.substr(0, 99) + std::string(400, 'x')),
                HasSubstr("gzip data is"));
}

TEST(Refusal, OnlyRegularFilesAreRead) {
    const Folder folder;
    mkfifo((folder.path() / "pipe.obj").c_str(), 0600);
    for (const auto& file : {std::pair("pipe.obj", "not a regular file"),
                             {"gone.obj", "no such file"},
                             {".", "folder"}}) {
        EXPECT_THAT([&] { load_model(folder.path() / file.first); },
                    ThrowsMessage<std::runtime_error>(HasSubstr(file.second)));
    }
}

TEST(Memory, EveryFormatIsRefusedPastTheBudget) {
    const Shape shape = torus(20'000);
    const Folder folder;
    for (const auto& [name, bytes] : {std::pair("m.ply", to_ply(shape, std::endian::little)),
                                      {"m.obj", to_obj(shape)},
                                      {"m.stl", to_binary_stl(shape)},
                                      {"m.stl", to_text_stl(shape)},
                                      {"m.glb", to_glb(shape)},
                                      {"m.dae", to_dae(shape)}}) {
        const importer::ImportRequest request{.path = folder.write(name, bytes),
                                              .budget = {5'000'000}};
        EXPECT_THAT(
            [&] { importer::import_in_helper(request, {}); },
            ThrowsMessage<std::runtime_error>(HasSubstr("7 MB of memory, and 5 MB is available")))
            << name;
    }
}

TEST(Memory, TheTightestControlGroupCountsLessItsCache) {
    const Folder root;
    root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
    EXPECT_EQ(os::available_memory(root.path()), 8000 * 1024);

    root.write("proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n");
    root.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
    root.write("sys/fs/cgroup/outer/memory.max", "5000\n");
    root.write("sys/fs/cgroup/outer/memory.current", "3000\n");
    root.write("sys/fs/cgroup/outer/memory.stat",
               "anon 2300\ninactive_file 500\nactive_file 200\n");
    EXPECT_EQ(os::available_memory(root.path()), 2700);

    root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "1000\n");
    EXPECT_EQ(os::available_memory(root.path()), 1000);
}

TEST(Memory, AResourceLimitCounts) {
    constexpr std::size_t headroom = 64 << 20;
    const auto limit = os::ScopedLimit::memory(headroom);
    EXPECT_NEAR(os::available_memory(), headroom, 1 << 20);  // The heap moves meanwhile.
}

TEST(BuiltInScenes, OpenByNameAndCanBeTurned) {
    const Model upright = load_model("fractal:1");
    EXPECT_EQ(upright.name, "fractal:1");
    EXPECT_TRUE(is_near(load_model("fractal:1", {.up = UpAxis::z}).size,
                        {upright.size.x, upright.size.z, upright.size.y}));
}

}  // namespace
}  // namespace twinray::test
