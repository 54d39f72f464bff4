#include "app/timing/comparison.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "app/report/latex.hpp"
#include "app/report/report.hpp"
#include "app/support/json_file.hpp"
#include "app/timing/picture_sample.hpp"
#include "cpu/processor.hpp"
#include "tests/commands/workspace.hpp"

namespace twinray::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<double> noisy_times(std::size_t count, double ms, double noise, std::mt19937& random) {
    std::normal_distribution<double> time(ms, ms * noise);
    std::vector<double> times(count);
    for (double& value : times) value = time(random);
    return times;
}

/// Adds a repeat of one frame for each time, on a quiet machine.
void add_repeats(Results& results, const std::string& model, const std::vector<double>& times) {
    for (const double ms : times) {
        results.runs.push_back({.configuration = {model, "cpu", 9, {640, 360}, 1},
                                .frame_ms = {ms},
                                .cpu_percent = 100});
    }
}

Results sitting_of(const std::vector<double>& times) {
    Results results;
    add_repeats(results, "m", times);
    return results;
}

TEST(SpeedUpInterval, IsWelchsOnAWorkedExample) {
    // The logarithms are 1, 2, 3 and 0, 1, 2: they differ by 1, with an error of sqrt(2/3) and 4
    // degrees of freedom, for which the tables give t = 2.7764.
    const double e = std::exp(1);
    const SpeedUp found =
        estimate_speed_up(std::array{e, e * e, e * e * e}, std::array{1.0, e, e * e});
    EXPECT_NEAR(found.ratio, e, 1e-12);
    EXPECT_NEAR(std::log(found.interval.value().low), 1 - 2.7764 * std::sqrt(2.0 / 3), 1e-4);
    EXPECT_NEAR(std::log(found.interval.value().high), 1 + 2.7764 * std::sqrt(2.0 / 3), 1e-4);
    EXPECT_NEAR(found.interval.value().p_value, 0.2879, 1e-4);
}

TEST(SpeedUpInterval, HoldsAKnownChangeAbout95TimesIn100) {
    struct Case {
        std::size_t before;
        std::size_t after;
        double noise_after;
        double ratio;
    };
    std::mt19937 random(1);
    for (const Case c : {Case{3, 3, 0.03, 1.1}, Case{5, 5, 0.03, 1}, Case{5, 12, 0.08, 0.7},
                         Case{20, 20, 0.01, 3}}) {
        constexpr int trials = 2000;
        int held = 0;
        for (int i = 0; i < trials; ++i) {
            const auto before = noisy_times(c.before, 20, 0.03, random);
            const auto after = noisy_times(c.after, 20 / c.ratio, c.noise_after, random);
            const SpeedUp::Interval found = estimate_speed_up(before, after).interval.value();
            held += found.low <= c.ratio && c.ratio <= found.high ? 1 : 0;
        }
        EXPECT_NEAR(static_cast<double>(held) / trials, 0.955, 0.02) << c.before;
    }
}

TEST(Verdicts, ManyUnchangedRunsSeldomShowAChangeAndARealOneIsFound) {
    std::mt19937 random(2);
    int false_alarms = 0;
    constexpr int trials = 200;
    for (int i = 0; i < trials; ++i) {
        Results before;
        Results after;
        for (int model = 0; model < 12; ++model) {
            add_repeats(before, std::to_string(model), noisy_times(5, 10, 0.02, random));
            add_repeats(after, std::to_string(model),
                        noisy_times(5, model == 0 ? 8 : 10, 0.02, random));
        }
        const std::vector<RunPair> pairs = compare(before, after).pairs;
        ASSERT_EQ(pairs.at(0).verdict, Verdict::faster);
        const bool alarmed = std::any_of(pairs.begin() + 1, pairs.end(), [](const RunPair& pair) {
            return pair.verdict == Verdict::faster || pair.verdict == Verdict::slower;
        });
        false_alarms += alarmed ? 1 : 0;
    }
    EXPECT_LE(false_alarms, trials / 20);
}

TEST(Verdicts, SayWhatTheRepeatsAllow) {
    const auto verdict = [](const std::vector<double>& before, const std::vector<double>& after) {
        return compare(sitting_of(before), sitting_of(after)).pairs.at(0).verdict;
    };
    EXPECT_EQ(verdict({10, 10.1}, {5, 5.1, 5}), Verdict::too_few_repeats);
    EXPECT_EQ(verdict({10, 11, 12}, {10.5, 11.5, 12.5}), Verdict::within_noise);
    EXPECT_EQ(verdict({10, 10.1, 10.2}, {12, 12.1, 12.2}), Verdict::slower);
    EXPECT_EQ(verdict({10, 10, 10}, {10, 10, 10}), Verdict::within_noise);
    EXPECT_EQ(verdict({10, 10, 10}, {9, 9, 9}), Verdict::faster);
}

TEST(PictureSample, NoticesAChangeInOnePixelOfAHundredButNotRounding) {
    const auto pictures_after = [](int one_in, Pixel changed) {
        Results before = sitting_of({1});
        Results after = before;
        Image frame({640, 360}, 0xFF808080);
        before.runs[0].picture_sample = sample_pictures({&frame, 1});
        std::mt19937 random(3);
        for (Pixel& pixel : frame.pixels) pixel = random() % one_in == 0 ? changed : pixel;
        after.runs[0].picture_sample = sample_pictures({&frame, 1});
        return compare(before, after).pairs.at(0).pictures;
    };
    EXPECT_EQ(pictures_after(100, 0xFF808084), Pictures::different);
    EXPECT_EQ(pictures_after(2, 0xFF7E8082), Pictures::same);
    EXPECT_EQ(pictures_after(10'000, 0xFF000000), Pictures::same);
}

TEST(PictureSample, IsTakenWhereEarlierFilesTookIt) {
    Image frame({1000, 500});
    for (int y = 0; y < 500; ++y) {
        for (int x = 0; x < 1000; ++x) frame.target().row(y)[x] = 0xFF000000 | (1000 * y + x);
    }
    const Image sample = decode_picture_sample(sample_pictures({&frame, 1})).value();
    EXPECT_EQ(sample.pixels[1] & 0xFFFFFF, 284'754);
    EXPECT_EQ(sample.pixels[2] & 0xFFFFFF, 69'509);
    EXPECT_FALSE(decode_picture_sample("not a sample"));
}

TEST(Warnings, AreGivenForABusyMachineOrALargeSpreadInEveryOutput) {
    Results results = sitting_of({10, 10.1});
    EXPECT_THAT(summarise(results).at(0).warnings, IsEmpty());
    results.runs[1].other_load_percent = 40;
    results.runs[1].frame_ms = {12};
    EXPECT_THAT(summarise(results).at(0).warnings,
                ElementsAre(HasSubstr("other programs took 40%"), HasSubstr("large, 13%")));

    results.runs = {
        {.configuration = {"m", "cpu", 9, {640, 360}, 2}, .frame_ms = {9}, .cpu_percent = 76}};
    const Report report(&results, 1);
    for (const std::string& output :
         {report_text(report), report_csv(report), report_html(report), encode_results(results)}) {
        EXPECT_THAT(output, HasSubstr("76% CPU of a possible 200%"));
    }
    results.runs[0].present_ms = {15};
    EXPECT_THAT(summarise(results).at(0).warnings, IsEmpty());
}

TEST(Latex, NamesStayText) {
    EXPECT_EQ(latex::escaped("\\input{a_b}%$&#"), "\\textbackslash{}input\\{a\\_b\\}\\%\\$\\&\\#");
    EXPECT_EQ(latex::escaped("[é--龍]"), "{}[é{}-{}-{}[U+9F8D]]");
}

class Baseline : public Workspace {
protected:
    const std::string bench =
        "twinray bench --engine cpu --threads 1 --size 64x48 --frames 3 --mode 9 ";
};

TEST_F(Baseline, PairsRunsChecksTheirPicturesAndListsTheRest) {
    succeed(bench + "fractal:0 fractal:1 --repeat 3 --label old --json a.json");
    succeed(bench + "fractal:0 fractal:2 --repeat 3 --label new --json b.json");
    EXPECT_THAT(succeed("twinray report --baseline a.json b.json"),
                AllOf(HasSubstr("Change from old to new"), HasSubstr("commit "),
                      ContainsRegex("fractal:0 .* 3, 3 .*x +[0-9.]+ to [0-9.]+ +same "),
                      HasSubstr("Only in old: fractal:1"), HasSubstr("Only in new: fractal:2")));
    EXPECT_THAT(
        succeed("twinray report --baseline a.json b.json --html -"),
        ContainsRegex("Change from old to new.*error-bar.*<h2>Summary.*error-bar.*<h2>fractal:0"));
    // The warnings, which come between these columns, may hold commas.
    EXPECT_EQ(succeed("twinray report --baseline a.json b.json --csv - | "
                      "awk -F, -v OFS=, '{ print $38, $40, $(NF - 1) }' | sed -n '1p;3p;9p'"),
              "label,repeat,baseline_pictures\n\"old\",2,\n\"new\",2,\"same\"\n");
}

TEST_F(Baseline, GivesNoSpeedUpForOtherPictures) {
    succeed(bench + "fractal:0 --json a.json");
    succeed(bench + "fractal:0 --json b.json --light=-2,3,2");
    EXPECT_THAT(succeed("twinray report --baseline a.json b.json"),
                AllOf(ContainsRegex("differ +different work"), Not(ContainsRegex("[0-9]x "))));
}

TEST_F(Baseline, AnOlderFileIsMarkedAsUnchecked) {
    write("a.json", read(source_file("tests/commands/samples/results-1.json")));
    succeed("sed 's/190.0, 210.0/95.0, 105.0/' a.json >b.json");
    EXPECT_THAT(succeed("twinray report --baseline a.json b.json"),
                ContainsRegex("cpu, 1 thread +1, 1 +200 +100 +2.000x +unchecked +too few repeats"));
    succeed(bench + "fractal:0 --json c.json");
    expect_refusal("twinray report --baseline a.json c.json", 1, "no run of c.json");
    expect_refusal("cp a.json a; twinray report --baseline a b.json --html a", 2, "twice");
}

TEST_F(Baseline, InstructionSetsAreComparedAndRepeated) {
    const std::string widest(cpu::name_of(cpu::chosen_instruction_set()));
    if (widest == "baseline") GTEST_SKIP() << "the processor has one instruction set";
    EXPECT_THAT(
        succeed(bench + "fractal:1 --label 'a b' --json a.json --isa " + widest + ",baseline"),
        ContainsRegex("1 thread, baseline .*\n.*1 thread, " + widest + " [^\n]*x\n"));
    succeed(Json::parse(read("a.json")).at("command").get<std::string>() + " --json b.json");
    EXPECT_EQ(succeed("twinray report b.json --csv - | cut -d, -f38,39 | tr -d '\"'"),
              "label,instruction_set\na b,baseline\na b," + widest + "\n");
    succeed(bench + "fractal:1 --json c.json");
    EXPECT_THAT(succeed("twinray report --baseline a.json c.json"),
                ContainsRegex("Only in a b: [^\n]*baseline"));
}

TEST_F(Baseline, FiguresStandAloneAndReplaceOnlyThemselves) {
    write_model("a_b.obj");
    succeed(bench + "a_b.obj --repeat 2 --json a.json --figures out/new");
    EXPECT_THAT(files("out/new"), AllOf(Contains("tables.tex"), Contains("a-b-obj-runs.tex"),
                                        Contains("summary-frame-rate-over-all-models.svg")));
    EXPECT_THAT(read("out/new/a-b-obj-frame-rate.svg"),
                AllOf(HasSubstr("xmlns="), HasSubstr(">a_b.obj<"), HasSubstr("error-bar")));
    EXPECT_THAT(read("out/new/tables.tex"),
                AllOf(HasSubstr("{a\\_b.obj}"), HasSubstr("\\input{a-b-obj-runs.tex}")));
    succeed("twinray report a.json --figures out/new");

    write("a-b-obj-runs.tex", "my chapter");
    expect_refusal("twinray report a.json --figures .", 1, "is not replaced");
    EXPECT_EQ(read("a-b-obj-runs.tex"), "my chapter");
    EXPECT_THAT(files(), Not(Contains("tables.tex")));
    expect_refusal(bench + "fractal:0 --figures a.json", 1, "cannot write");
}

}  // namespace
}  // namespace twinray::test
