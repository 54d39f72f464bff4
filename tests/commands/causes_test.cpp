// Messages about files name the true cause.

#include <unistd.h>

#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using Causes = Workspace;

TEST_F(Causes, AFormatNumberMayHaveAPoint) {
    const std::string keys =
        R"(, "keys": [{"seconds": 0, "eye": [0, 0, 0], "target": [0, 0, 0]}]})";
    write("a.json", R"({"format": 1.0)" + keys);
    expect_refusal("twinray bench chess --path a.json", 1, "at its target");
    write("a.json", R"({"format": 1.5)" + keys);
    expect_refusal("twinray bench chess --path a.json", 1, "1.5, is not a whole number");
}

TEST_F(Causes, AFolderThatCannotBeMadeIsNotCalledMissing) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    succeed("mkdir -m 555 locked");
    expect_refusal("twinray render fractal:1 --size 8x8 -o locked/frames/%d.png", 1,
                   "Permission denied");
}

}  // namespace
}  // namespace twinray::test
