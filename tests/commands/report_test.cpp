#include "app/report/report.hpp"

#include <cmath>
#include <random>

#include "app/report/axis.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string written(std::string (*write)(const Report&), const Results& results) {
    return write({&results, 1});
}

class Reports : public Workspace {
protected:
    Reports() { write("a.json", read(source_file("tests/commands/samples/results-1.json"))); }

    /// The sample, with every model called `name`.
    [[nodiscard]] Results sample_named(const std::string& name) const {
        Results results = read_results(path("a.json"));
        for (twinray::Run& run : results.runs) run.configuration.model = name;
        results.command = name;
        results.machine["cpu"] = name;
        results.pictures[name] = name;
        results.failures[0].error = name;
        results.label = name;
        return results;
    }
};

TEST_F(Reports, FormatOneIsReadAndSpeedUpsNeedPicturesThatAgree) {
    const std::string table = succeed("twinray report a.json");
    EXPECT_THAT(table, ContainsRegex("9 +cpu, 4 threads +0.100 +20.0 [^\n]* 0 +4.00x\n"));
    EXPECT_THAT(table, ContainsRegex("9 +cuda [^\n]* 12 +200x +50.0x\n"));
    EXPECT_THAT(table, ContainsRegex("1 +cuda [^\n]* 400,000 +pictures differ\n"));
    EXPECT_THAT(table, AllOf(HasSubstr("Failed: cannot open lost.obj"), Not(HasSubstr("770x"))));
}

TEST_F(Reports, ResultsSurviveBeingWrittenAgain) {
    write("b.json", encode_results(read_results(path("a.json"))));
    EXPECT_EQ(succeed("twinray report b.json --html -"), succeed("twinray report a.json --html -"));
}

TEST_F(Reports, AFileSavedOnWindowsOrByALaterReleaseReadsTheSame) {
    succeed(
        R"({ printf '\xEF\xBB\xBF'; sed 's/$/\r/; s/"rays":/"new": [{}], &/' a.json; } >b.json)");
    EXPECT_EQ(succeed("twinray report b.json"), succeed("twinray report a.json"));
}

TEST_F(Reports, TheLeastThatTheStandardRunPromisesIsEnough) {
    write("b.json", R"({"format": 1, "machine": {}, "runs": [{"model": "m", "triangles": 0,
        "engine": "cpu", "mode": 9, "width": 1, "height": 1, "threads": 1, "frame_ms": [4],
        "seconds": 0.004, "fps": 250, "load_seconds": 0, "build_seconds": 0,
        "peak_memory_bytes": 0, "cpu_percent": 0}]})");
    EXPECT_THAT(succeed("twinray report a.json b.json --html -"),
                AllOf(HasSubstr("250 FPS"), Not(ContainsRegex("[\" ,ML-](nan|inf)"))));
}

TEST_F(Reports, MergesSittingsIntoOneSelfContainedPage) {
    succeed(
        "twinray bench fractal:0 fractal:1 --engine cpu --threads 1,2 --size 32x24 --frames 3"
        " --distance 3 --json b.json --html b.html");
    EXPECT_EQ(succeed("twinray report b.json --html -"), read("b.html"));
    const std::string page = succeed("twinray report a.json b.json --html -");
    for (const char* part :
         {"A: Sample CPU", "B: cpu, 2 threads, mode 0", "differ in their flight",
          "src=\"data:image/png;base64,iVBORw0KGgo", "Time for the run", "Frame rate",
          "Frame times", "Each frame&apos;s time", "Peak host memory", "CPU use",
          "Speed-up against threads", "Frame time against triangle count",
          "twinray bench fractal:0 fractal:1"}) {
        EXPECT_TRUE(page.find(part) != std::string::npos) << part;
    }
    EXPECT_THAT(page, Not(ContainsRegex("<script|<link|https?:")));
}

TEST_F(Reports, NamesStayText) {
    EXPECT_THAT(written(report_html, sample_named("\"><script>&")),
                AllOf(Not(HasSubstr("<script")), HasSubstr("&quot;&gt;&lt;script&gt;&amp;")));
    EXPECT_THAT(written(report_csv, sample_named("=1+\"a\",b")),
                HasSubstr("\r\n\"'=1+\"\"a\"\",b\",50000,"));
    EXPECT_THAT(written(report_text, sample_named("a\x1B[2J\nb")),
                HasSubstr("a?[2J?b: 50,000 triangles"));
    EXPECT_THAT(encode_results(sample_named("caf\xE9.obj")), HasSubstr(R"(caf\\xE9.obj)"));
}

TEST_F(Reports, TheCsvHasOneRowForEachRunAndFailure) {
    EXPECT_EQ(succeed("twinray report a.json --csv - | cut -d, -f1,3,7,10,25 | tr -d '\"'"),
              "model,engine,threads,fps,speed_up\nchess,cpu,1,5.0,\nchess,cpu,4,20.0,4.0\n"
              "chess,cuda,0,1000.0,200.0\nchess,cpu,1,12.987012987012987,\nchess,cuda,0,10000.0,\n"
              "lost.obj,,,,\n");
}

TEST_F(Reports, BadFilesAreRefusedAndNothingIsReplaced) {
    write("old.html", "old");
    const std::pair<const char*, const char*> damage[] = {
        {"head -c 900", "not a usable result file"},
        {"sed 's/\"format\": 1/\"format\": 2/'", "newer release"},
        {"sed 's/\"runs\"/\"keys\"/'", "'runs'"},
        {"sed 's/190.0, 210.0//'", "frame_ms"},
        {"sed 's/190.0/-1/'", "frame_ms"},
        {"sed 's/50000/-5/'", "triangles"}};
    for (const auto& [filter, cause] : damage) {
        expect_refusal(
            filter + std::string(" <a.json >b.json; twinray report a.json b.json --html old.html"),
            1, cause);
    }
    expect_refusal("twinray report missing.json --html old.html", 1, "missing.json");
    expect_refusal("twinray report . --html old.html", 1, "directory");
    expect_refusal("twinray report a.json --html a.json", 2, "twice");
    EXPECT_EQ(read("old.html"), "old");
}

TEST(ChartAxis, ShowsEveryValueHoweverFarApart) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> exponent(-3, 4);
    for (int i = 0; i < 2000; ++i) {
        const std::vector values{std::pow(10, exponent(random)), std::pow(10, exponent(random))};
        const auto axis = chart::Axis::covering(values);
        EXPECT_LE(axis.ticks().size(), 10);
        for (const double value : values) {
            EXPECT_THAT(axis.share(value), AllOf(testing::Gt(0.015), testing::Le(1)));
        }
    }
}

}  // namespace
}  // namespace twinray::test
