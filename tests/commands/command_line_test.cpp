#include <regex>

#include "app/cli/manual.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::HasSubstr;
using CommandLine = Workspace;

TEST_F(CommandLine, WrongOptionsGetOneLineAndStatus2) {
    const std::pair<const char*, const char*> cases[] = {
        {"--size 0x0", "--size"},
        {"--size 100", "--size"},
        {"--size 16385x10", "16384"},
        {"--mode 10", "--mode"},
        {"--sides cpu", "two sides"},
        {"--sides auto,cpu", "two sides"},
        {"--sides cuda:2,cpu", "two sides"},
        {"--sides cpu:0,cpu", "--sides"},
        {"--sides cpu:1:neon,cpu", "baseline, avx2, avx512"},
        {"--mode 9,0", "--mode"},
        {"--threads -1", "--threads"},
        {"--threads 99999999999999999999", "--threads"},
        {"--distance nan", "--distance"},
        {"--target-fps inf", "--target-fps"},
        {"--engine opencl", "auto, cpu, cuda"},
        {"--look shiny", "classic, studio"},
        {"--fill=-1", "--fill"},
        {"--exposure 21", "-20 to 20"},
        {"--denoise yes", "off, on"},
        {"--env-turn 90", "needs --env"},
        {"--env a.hdr --env-turn nan", "--env-turn"},
        {"--variant ''", "--variant"},
        {"--eye 1,2", "--eye"},
        {"--eye 0,0,0", "target"},
        {"--eye 0,0,1e5", "model radii"},
        {"--coordinates world", "model, file"},
        {"--time=-1", "--time"},
        {"--time 1 --animation none", "needs an animation"},
        {"--target 0,1,0", "needs --eye"},
        {"--path p.json --distance 2", "--path"},
        {"--size", "--size"},
        {"--colour", "--colour"},
        {"a.obj b.obj", "one model"},
        {"fractal:99", "level"},
        {"render", "usage"},
        {"render chess", "-o"},
        {"render chess -o a.gif", ".png"},
        {"render chess -o a.png --frame 60", "0 to 59"},
        {"render chess -o a.png --frames 3", "pattern"},
        {"render chess -o %d.png --range 5:5", "--range"},
        {"render chess -o %d.png --range 50:61", "0 to 59"},
        {"render chess -o a.png --samples 4 --look classic", "studio"},
        {"render chess -o a.mp4 --transparent", "alpha"},
        {"render chess -o a.exr --look classic", "EXR output needs the studio or realistic"},
        {"render chess -o a.exr --mode 7", "mode 8, 9 or 0"},
        {"bench --exposure 1", "--exposure needs --look studio"},
        {"bench --frames -5", "--frames"},
        {"bench --repeat 0", "--repeat"},
        {"bench --mode 9,x", "--mode"},
        {"bench --json --window", "file name"},
        {"bench --json a --csv ./a", "twice"},
        {"report", "usage"},
        {"info chess --race", "--race"},
    };
    for (const auto& [words, cause] : cases)
        expect_refusal(std::string("twinray ") + words, 2, cause);
    EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(CommandLine, CudaIsNeverSilentlyReplaced) {
    for (const std::string command : {"", "render chess -o a.png", "bench chess"}) {
        expect_refusal("CUDA_VISIBLE_DEVICES=-1 twinray " + command + " --engine cuda", 1, "CUDA");
    }
}

TEST_F(CommandLine, ListsAddUpAndOtherwiseTheLastValueWins) {
    EXPECT_THAT(parse_arguments({"bench", "--mode", "9,0", "--mode", "5,9"}).modes,
                testing::ElementsAre(Mode::plain, Mode::mlaa, Mode::lit));
    EXPECT_THAT(parse_arguments({"--mode", "9", "--mode", "5"}).modes,
                testing::ElementsAre(Mode::lit));
}

TEST_F(CommandLine, AnyFileNameCanBeAModel) {
    EXPECT_THAT(parse_arguments({"bench", "[a,b]", "--flat", "c d", "--", "--size"}).inputs,
                testing::ElementsAre("[a,b]", "c d", "--size"));
}

TEST_F(CommandLine, HelpListsEachOfACommandsOptions) {
    for (const cli::CommandInfo& command : cli::commands()) {
        const std::string help = succeed("twinray " + std::string(command.word) + " --help");
        for (const cli::Option& option : cli::options()) {
            if (!option.belongs_to(command.command)) continue;
            EXPECT_THAT(help, HasSubstr(option.name));
        }
    }
    EXPECT_THAT(succeed("twinray --version"), testing::MatchesRegex("twinray [0-9.]+\n"));
}

TEST_F(CommandLine, TheManualHoldsTheOptionTable) {
    const std::string table = cli::markdown_table();
    const std::string manual = read(source_file("docs/commands.md"));
    EXPECT_TRUE(manual.find(table + "\n") != std::string::npos)
        << "docs/commands.md should hold build/app/manual/options.md:\n"
        << table;
    const std::string pages = manual + read(source_file("docs/timed-runs.md"));
    const std::regex option("[ `](--[a-z-]+)");
    for (std::sregex_iterator i(pages.begin(), pages.end(), option), end; i != end; ++i) {
        EXPECT_THAT(table, HasSubstr((*i)[1].str()));
    }
}

TEST_F(CommandLine, BashCompletesCommandsOptionsAndValues) {
    write("completion", cli::bash_completion());
    const auto complete = [&](const std::string& words) {
        return succeed("source completion; COMP_WORDS=(twinray " + words +
                       "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                       "_twinray twinray \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
                       "echo -n ${COMPREPLY[*]}");
    };
    EXPECT_EQ(complete("be"), "bench");
    EXPECT_EQ(complete("bench --re"), "--repeat");
    EXPECT_EQ(complete("render ro"), "room");
    EXPECT_EQ(complete("--look r"), "realistic");
    EXPECT_EQ(complete("--engine c"), "cpu cuda");
    EXPECT_EQ(complete("render chess -o c"), "completion");
}

TEST_F(CommandLine, InfoDescribesAModel) {
    write_model("a.obj");
    EXPECT_THAT(succeed("twinray info a.obj"),
                testing::AllOf(HasSubstr("triangles  4\n"), HasSubstr("2 wide, 3 high, 4 deep")));
    EXPECT_THAT(succeed("twinray info a.obj --json --up z | tr -d ' \n'"),
                testing::AllOf(HasSubstr("\"triangles\":4,"), HasSubstr("\"size\":[2.0,4.0,3.0]")));
    expect_refusal("twinray info missing.obj", 1, "missing.obj");
    expect_refusal("twinray info a.obj >/dev/full", 1, "No space");
}

TEST_F(CommandLine, WarningsGoToStandardError) {
    write("a.mtl", "newmtl m\nmap_Kd lost.png\n");
    write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    const Outcome outcome = shell("twinray info a.obj");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("lost.png"));
}

}  // namespace
}  // namespace twinray::test
