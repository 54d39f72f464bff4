#include <fmt/core.h>

#include <random>
#include <utility>

#include "app/output/png.hpp"
#include "app/timing/checkpoint_file.hpp"
#include "os/files.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using Outputs = Workspace;

TEST_F(Outputs, APngHoldsEveryPixel) {
    std::mt19937 random(1);
    for (const Size size : {Size{1, 1}, Size{3, 700}, Size{512, 512}, Size{1001, 403}}) {
        for (const Pixel opaque : {0xFF000000U, 0U}) {
            Image image(size);
            for (Pixel& pixel : image.pixels) pixel = random() | opaque;
            write("noise.png", encode_png(image));
            EXPECT_TRUE(read_png("noise.png").pixels == image.pixels) << size.width;
        }
    }
}

TEST_F(Outputs, ACheckpointIsAlwaysWholeAndSeldomWrittenAnew) {
    CheckpointFile file(path("r.json"));
    Results results;
    Results copy;
    int rewrites = 0;
    for (int step = 0; step < 60; ++step) {
        const Configuration made{fmt::format("model {}", step / 3), "cpu", step % 3, {4, 3}, 1};
        if (step % 7 == 3) {
            results.failures.push_back({made, "no memory"});
        } else {
            results.runs.push_back({.configuration = made, .frame_ms = {1.0 + step}});
            results.pictures[made.model] = std::string(5000, 'A');
        }
        const auto before = os::identify(path("r.json"));
        file.update(results);
        rewrites += os::identify(path("r.json")) != before ? 1 : 0;
        copy.catch_up_with(results);

        Results saved = read_results(path("r.json"));
        ASSERT_TRUE(std::exchange(saved.interrupted, false));
        ASSERT_EQ(encode_results(saved), encode_results(results));
        ASSERT_EQ(encode_results(copy), encode_results(results));
    }
    EXPECT_LE(rewrites, 5);
}

}  // namespace
}  // namespace twinray::test
