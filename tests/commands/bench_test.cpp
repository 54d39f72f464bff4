#include <numeric>

#include "app/output/command_text.hpp"
#include "app/support/json_file.hpp"
#include "cpu/processor.hpp"
#include "gpu/cuda_engine.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Bench : public Workspace {
protected:
    [[nodiscard]] Json results() const { return Json::parse(read("r.json")); }

    /// One member of every run.
    template <class Value>
    [[nodiscard]] std::vector<Value> column(const char* name) const {
        std::vector<Value> values;
        const Json document = results();
        for (const Json& run : document.at("runs")) values.push_back(run.at(name));
        return values;
    }

    const std::string command = "twinray bench --engine cpu --size 32x24 --frames 4 --json r.json ";
};

TEST_F(Bench, WritesWhatTheStandardRunPromises) {
    succeed("twinray bench fractal:0 --engine cpu --size 32x24 --json r.json");
    const Json document = results();
    EXPECT_EQ(document.at("format"), 1);
    EXPECT_EQ(document.at("machine").at("cpu"), cpu::processor_name());
    EXPECT_EQ(document.at("settings").at("look"), "classic");
    EXPECT_THAT(column<int>("mode"), ElementsAre(9, 0));

    const Json& run = document.at("runs").at(0);
    EXPECT_EQ(run.at("model"), "fractal:0");
    EXPECT_EQ(run.at("engine"), "cpu");
    EXPECT_EQ(run.at("triangles"), load_model("fractal:0").scene->triangles);
    EXPECT_EQ(run.at("width"), 32);
    EXPECT_EQ(run.at("height"), 24);
    EXPECT_EQ(run.at("threads"), cpu::available_threads());
    const std::vector<double> frame_ms = run.at("frame_ms");
    const double seconds = std::accumulate(frame_ms.begin(), frame_ms.end(), 0.0) / 1000;
    EXPECT_EQ(frame_ms.size(), 60);
    EXPECT_DOUBLE_EQ(run.at("seconds"), seconds);
    EXPECT_DOUBLE_EQ(run.at("fps"), 60 / seconds);
    EXPECT_GT(run.at("rays"), 60 * 32 * 24);
    for (const char* name : {"load_seconds", "build_seconds", "peak_memory_bytes", "cpu_percent"}) {
        EXPECT_GT(run.at(name), 0) << name;
    }
}

TEST_F(Bench, RunsEveryCombinationAndProvesItFair) {
    const std::string table =
        succeed(command + "fractal:0 --size 9x7 --mode 5 --threads 3,1 --repeat 2");
    EXPECT_THAT(column<int>("width"), ElementsAre(32, 32, 32, 32, 9, 9, 9, 9));
    EXPECT_THAT(column<int>("threads"), ElementsAre(1, 3, 1, 3, 1, 3, 1, 3));
    const Json compared = results().at("runs").at(1);
    EXPECT_EQ(compared.at("different_pixels"), 0);
    EXPECT_TRUE(compared.contains("speed_up") && compared.contains("spread_percent"));
    EXPECT_THAT(table, testing::AllOf(HasSubstr("speed-up"), HasSubstr("cpu, 3 threads")));
}

TEST_F(Bench, ComparesCudaWithTheCpu) {
    if (!gpu::device_status().usable()) GTEST_SKIP() << gpu::device_status().problem;
    succeed("twinray bench chess --size 640x360 --frames 4 --mode 9 --json r.json");
    EXPECT_THAT(column<std::string>("engine"), ElementsAre("cpu", "cuda"));
    const Json cuda = results().at("runs").at(1);
    EXPECT_EQ(cuda.at("pictures_agree"), true);
    EXPECT_GT(cuda.at("peak_device_memory_bytes"), 0);
}

TEST_F(Bench, TheDefaultExperimentHasThreeSizesOfSceneOnOneCoreAndAll) {
    succeed(command + "--mode 9");
    const std::vector<double> triangles = column<double>("triangles");
    const std::set sizes(triangles.begin(), triangles.end());
    using testing::DoubleNear;
    EXPECT_THAT(sizes,
                ElementsAre(DoubleNear(50e3, 7e3), DoubleNear(350e3, 35e3), DoubleNear(1e6, 1e5)));
    EXPECT_EQ(column<int>("threads").front(), 1);
    EXPECT_EQ(column<int>("threads").back(), cpu::available_threads());
}

TEST_F(Bench, ARunsMemoryIsItsOwn) {
    succeed(command + "--mode 9 fractal:0");
    const double alone = column<double>("peak_memory_bytes").at(0);
    succeed(command + "--mode 9 fractal:6 fractal:0");
    const std::vector<double> peaks = column<double>("peak_memory_bytes");
    EXPECT_GT(peaks.at(0), alone + static_cast<double>(load_model("fractal:6").scene->bytes()) / 2);
    EXPECT_NEAR(peaks.at(1), alone, alone / 4);
}

TEST_F(Bench, TheRecordedCommandRepeatsTheRunsWhateverTheModelIsCalled) {
    const std::string name = "-it's $(touch x) \"a\".obj";
    write_model(name);
    succeed(command + "--distance 1.1 --up z --flat --mode 6 -- " + shell_word(name));
    const Json first = results();
    succeed(first.at("command").get<std::string>() + " --json r.json");
    EXPECT_EQ(results().at("settings"), first.at("settings"));
    EXPECT_THAT(column<int>("rays"), ElementsAre(first.at("runs").at(0).at("rays").get<int>()));
    EXPECT_THAT(files(), ElementsAre(name, "r.json"));
}

TEST_F(Bench, AFailingModelKeepsTheOthers) {
    const Outcome outcome = shell(command + "--mode 9 fractal:0 missing.obj fractal:1 --csv r.csv");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("missing.obj"));
    EXPECT_THAT(column<std::string>("model"), ElementsAre("fractal:0", "fractal:1"));
    EXPECT_EQ(results().at("failures").at(0).at("model"), "missing.obj");
    EXPECT_THAT(read("r.csv"), HasSubstr("missing.obj"));
}

TEST_F(Bench, CtrlCKeepsTheRunsThatFinished) {
    const Outcome outcome =
        shell(command +
              "fractal:2 --mode 9 --size 4000x4000 --frames 2000 --html r.html &"
              "until [ -e r.json ] || ! kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(outcome.out, HasSubstr("32x24"));
    EXPECT_THAT(column<int>("width"), ElementsAre(32));
    EXPECT_EQ(results().at("interrupted"), true);
    EXPECT_THAT(files(), ElementsAre("r.html", "r.json"));
}

TEST_F(Bench, BadInputLosesNoFile) {
    write("r.json", "old");
    write_model("a.obj");
    const std::string model = read("a.obj");
    expect_refusal(command + "missing.obj", 1, "missing.obj");
    expect_refusal(command + "chess --html no/r.html", 1, "cannot write no/r.html");
    expect_refusal(command + "chess --csv .", 1, "directory");
    expect_refusal(command + "--csv a.obj", 2, "is a model");
    expect_refusal("twinray report --html r.json other.json", 2, "is JSON");
    EXPECT_EQ(read("r.json"), "old");
    EXPECT_EQ(read("a.obj"), model);
    EXPECT_THAT(files(), ElementsAre("a.obj", "r.json"));
}

TEST_F(Bench, AFullDiskIsAnErrorAndTheResultsGoElsewhere) {
    const Outcome outcome = shell(command + "fractal:0 --json /dev/full --csv r.csv");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("No space left"));
    EXPECT_THAT(read("r.csv"), HasSubstr("fractal:0"));
    EXPECT_THAT(succeed("twinray report twinray-*.json"), HasSubstr("fractal:0"));
}

TEST_F(Bench, ResultsCanBePiped) {
    EXPECT_EQ(Json::parse(succeed(command + "fractal:0 --json -")).at("runs").size(), 2);
}

TEST_F(Bench, AWindowedRunTimesPresentingAndSavesItself) {
    succeed(
        "SDL_VIDEODRIVER=offscreen twinray bench fractal:0 --engine cpu --size 64x48 --frames 4"
        " --mode 9 --window && mv twinray-*.json r.json");
    EXPECT_EQ(results().at("runs").at(0).at("present_ms").size(), 4);
}

TEST_F(Bench, ShowsProgressOnlyOnATerminal) {
    EXPECT_EQ(shell(command + "fractal:0").err, "");
    EXPECT_THAT(succeed("script -qec " + shell_word(command + "fractal:0") + " /dev/null"),
                HasSubstr("s  fractal:0, 32x24, mode"));
}

}  // namespace
}  // namespace twinray::test
