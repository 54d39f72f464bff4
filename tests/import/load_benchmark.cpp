// Times `load_model` beside Assimp on a torus saved in four formats, without normals.
//
//     load_benchmark [TRIANGLES...]      default: 1000000 10000000
//
// The exit status is 1 if a target is missed.

#include <assimp/postprocess.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <assimp/Importer.hpp>
#include <chrono>
#include <cmath>
#include <csignal>
#include <functional>

#include "core/import/helper/protocol.hpp"
#include "core/import/model.hpp"
#include "tests/import/shapes.hpp"

namespace {

using namespace twinray;

/// Assimp's full import takes minutes, so it is stopped once it has taken this many times ours.
constexpr double patience = 5;
/// Our load and the bare import take turns, and the fastest run of each counts.
constexpr int runs = 2;

struct Run {
    double seconds = 0;
    bool finished = false;
    /// The peaks of the caller and of the importer added up, though they do not coincide.
    double peak_bytes = 0;
    double scene_bytes = 0;
};

double peak_bytes(int who) {
    rusage usage{};
    getrusage(who, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

/// Runs in a process of its own, so that every run starts with cold memory.
Run measure(const std::function<std::size_t()>& work, unsigned time_limit = 0) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    if (fork() == 0) {
        alarm(time_limit);
        const auto start = std::chrono::steady_clock::now();
        const auto scene_bytes = static_cast<double>(work());
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        importer::Sender{ends[1]}(Run{taken.count(), true,
                                      peak_bytes(RUSAGE_SELF) + peak_bytes(RUSAGE_CHILDREN),
                                      scene_bytes});
        _exit(0);
    }
    close(ends[1]);
    int status = 0;
    wait(&status);
    Run run{.seconds = static_cast<double>(time_limit)};
    if (status == 0) importer::Receiver{ends[0]}(run);
    close(ends[0]);
    if (status != 0 && WTERMSIG(status) != SIGALRM) throw std::runtime_error("a run failed");
    return run;
}

std::function<std::size_t()> assimp_import(const std::string& path, unsigned steps) {
    return [=] {
        // Never freed, so that the time is of the import alone.
        if ((new Assimp::Importer)->ReadFile(path, steps) == nullptr) std::abort();
        return 0;
    };
}

bool compare(const std::string& path, double triangles) {
    const auto faster = [](const Run& a, const Run& b) { return a.seconds < b.seconds ? a : b; };
    const auto load = [&] { return load_model(path).scene->bytes(); };
    Run ours = measure(load);
    Run bare = measure(assimp_import(path, 0));
    for (int run = 1; run < runs; ++run) {
        ours = faster(ours, measure(load));
        bare = faster(bare, measure(assimp_import(path, 0)));
    }
    const Run full =
        measure(assimp_import(path, aiProcess_JoinIdenticalVertices | aiProcess_GenSmoothNormals |
                                        aiProcess_Triangulate),
                std::ceil(patience * ours.seconds));
    fmt::print("{:>6} {:>10.0f} {:>8.2f} {:>8.2f} {:>7.2f} {:>9} {:>7.0f} {:>7.0f}\n",
               path.substr(path.size() - 3), triangles, ours.seconds, bare.seconds,
               ours.seconds / bare.seconds,
               fmt::format("{}{:.2f}", full.finished ? "" : "<", ours.seconds / full.seconds),
               ours.peak_bytes / triangles, ours.scene_bytes / triangles);
    std::fflush(stdout);
    return ours.seconds <= 2 * bare.seconds && ours.seconds <= full.seconds / 2;
}

std::string to_binary_ply(const test::Shape& shape) {
    return test::to_ply(shape, std::endian::little);
}

}  // namespace

int main(int count, char** arguments) try {
    std::vector<std::string> sizes(arguments + 1, arguments + count);
    if (sizes.empty()) sizes = {"1000000", "10000000"};
    fmt::print(
        "format  triangles  twinray     bare  x bare    x full    peak   scene\n"
        "                         s        s                     B/tri   B/tri\n");
    bool met = true;
    for (const std::string& size : sizes) {
        for (const auto& format : {std::pair("m.ply", &to_binary_ply),
                                   {"m.stl", test::to_binary_stl},
                                   {"m.obj", test::to_obj},
                                   {"m.glb", test::to_glb}}) {
            const test::Folder folder;
            measure([&] {
                return folder.write(format.first, format.second(test::torus(std::stoul(size))))
                    .size();
            });
            met &= compare(folder.path() / format.first, std::stod(size));
        }
    }
    return met ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
