#include "os/files.hpp"

#include <unistd.h>

#include <random>

#include "app/output/frame_writer.hpp"
#include "app/output/png.hpp"
#include "os/shutdown.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

namespace fs = std::filesystem;
using Files = Workspace;

TEST_F(Files, AFileAppearsOnlyOnceItIsWhole) {
    write("a", "old");
    os::PendingFile(path("a")).write("abandoned");
    EXPECT_THAT(files(), testing::ElementsAre("a"));

    os::PendingFile file(path("a"));
    file.write("new");
    EXPECT_EQ(read("a"), "old");
    file.commit();
    EXPECT_EQ(read("a"), "new");
}

TEST_F(Files, TheDeadlineWaitsForSavingAndLeavesNoPartialFile) {
    const auto ignore_a_stop = [this] {
        os::Shutdown shutdown([] {});
        const os::PendingFile partial(path("partial"));
        {
            const auto until_saved = shutdown.postpone();
            kill(getpid(), SIGTERM);
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
            os::write_file(path("saved"), "whole");
        }
        for (;;) pause();
    };
    GTEST_FLAG_SET(death_test_style, "fast");
    EXPECT_EXIT(ignore_a_stop(), testing::ExitedWithCode(os::stopped_status), "");
    EXPECT_THAT(files(), testing::ElementsAre("saved"));
}

TEST_F(Files, AutomaticNamesNeverOverwrite) {
    std::vector<fs::path> names(5);
    for (int i = 0; i < 5; ++i) names[i] = os::write_new_file(".txt", std::to_string(i), path(""));
    for (int i = 0; i < 5; ++i) EXPECT_EQ(read(names[i]), std::to_string(i));
    EXPECT_EQ(files().size(), 5);
}

TEST_F(Files, ReplacingAFileKeepsItsLinksAndPermissions) {
    succeed("touch real && chmod 600 real && ln -s real link");
    os::write_file(path("link"), "new");
    EXPECT_TRUE(fs::is_symlink(path("link")));
    EXPECT_EQ(read("real"), "new");
    EXPECT_EQ(fs::status(path("real")).permissions(), fs::perms(0600));
}

TEST_F(Files, APngHoldsEveryPixel) {
    std::mt19937 random(5);
    for (const Size size : {Size{1, 1}, {1, 9}, {37, 23}}) {
        for (const Pixel alpha : {0xFF000000U, 0U}) {
            Image image(size);
            for (Pixel& pixel : image.pixels) pixel = random() | alpha;
            write("a.png", encode_png(image));
            EXPECT_THAT(read("a.png"), testing::HasSubstr("sRGB"));
            EXPECT_EQ(read_png("a.png").size, size);
            EXPECT_EQ(read_png("a.png").pixels, image.pixels);
        }
    }
}

TEST_F(Files, OnlyAFrameNumberIsFilledIn) {
    EXPECT_EQ(numbered_name("%d/%s-%04d.png", 12), "%d/%s-0012.png");
    EXPECT_EQ(numbered_name("%d.png", 12), "12.png");
    EXPECT_EQ(numbered_name("50%done.png", 12), std::nullopt);
}

}  // namespace
}  // namespace twinray::test
