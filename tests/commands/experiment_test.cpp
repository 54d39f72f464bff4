#include "app/timing/experiment.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include "app/timing/summary.hpp"
#include "core/cancel.hpp"

namespace twinray {
namespace {

using testing::_;
using testing::Field;

struct MockDisplay : RunDisplay {
    MOCK_METHOD(void, begin, (const EngineType&, const Configuration&), (override));
    MOCK_METHOD(ImageView, acquire, (), (override));
    MOCK_METHOD(void, present, (Engine&), (override));
};

class TimedRuns : public testing::Test {
protected:
    const tbb::global_control threads{tbb::global_control::max_allowed_parallelism, 3};
    const Plan plan{.contenders = every_contender({&engine_types().front()}, {1, 2, 3}),
                    .modes = {Mode::plain},
                    .sizes = {{40, 30}},

                    .flight = {.frames = 5}};
    const LoadedModel model{"fractal:1", load_model("fractal:1").scene};
    testing::NiceMock<MockDisplay> display;
};

TEST_F(TimedRuns, CountTheRaysOfExactlyTheFlightsFrames) {
    Experiment experiment(plan, {.display = &display});
    experiment.run(model);
    const auto engine = engine_types().front().make(model.scene, {});
    std::uint64_t rays = 0;
    for (int i = 0; i < 5; ++i)
        rays += engine->draw({standard_camera(i, 5), {40, 30}}, {}, {}).rays;
    ASSERT_EQ(experiment.results().runs.size(), 3);
    for (const twinray::Run& run : experiment.results().runs) {
        EXPECT_EQ(run.rays, rays);
        EXPECT_EQ(run.present_ms.size(), 5);
    }
}

TEST_F(TimedRuns, AGpuErrorFailsOneRunAndKeepsTheOthers) {
    ON_CALL(display, begin(_, Field(&Configuration::threads, 1)))
        .WillByDefault(testing::Throw(DeviceError("out of device memory")));
    Experiment experiment(plan, {.display = &display});
    experiment.run(model);
    const Results& results = experiment.results();
    ASSERT_EQ(results.failures.size(), 1);
    EXPECT_EQ(failure_text(results.failures[0]),
              "fractal:1, 40x30, mode 9, cpu, 1 thread: out of device memory");
    const std::vector<Summary> summaries = summarise(results);
    ASSERT_EQ(summaries.size(), 2);
    EXPECT_EQ(summaries[1].baseline.threads, 2);
    EXPECT_TRUE(summaries[1].speed_up);
}

TEST_F(TimedRuns, StoppingKeepsTheRunsThatFinished) {
    std::stop_source stop;
    Experiment experiment(plan, {.checkpoint = [&](const Results&) { stop.request_stop(); },
                                 .stop = stop.get_token()});
    EXPECT_THROW(experiment.run(model), Cancelled);
    EXPECT_EQ(experiment.results().runs.size(), 1);
    EXPECT_TRUE(experiment.results().interrupted);
    EXPECT_THAT(experiment.results().failures, testing::IsEmpty());
}

TEST_F(TimedRuns, ADifferentPictureIsNoticed) {
    // The second run is given another scene, as a broken engine might in effect draw.
    LoadedModel changing = model;
    const auto swap_scene = [&](const Results&) { changing.scene = load_model("fractal:2").scene; };
    Experiment experiment(plan, {.checkpoint = swap_scene});
    experiment.run(changing);
    const Summary second = summarise(experiment.results()).at(1);
    EXPECT_GT(second.check.value().different_pixels, 10);
    EXPECT_FALSE(second.speed_up);
}

TEST(Statistics, PercentilesInterpolateBetweenRanks) {
    EXPECT_DOUBLE_EQ(percentile({7}, 0.99), 7);
    EXPECT_DOUBLE_EQ(percentile({4, 1, 3, 2}, 0.5), 2.5);
    EXPECT_DOUBLE_EQ(percentile({0, 100}, 0.01), 1);
    EXPECT_DOUBLE_EQ(percentile({0, 100}, 1), 100);
}

TEST(Statistics, RepeatsArePooledAndGiveASpread) {
    const Configuration cpu{"m", "cpu", 9, {100, 100}, 1};
    Results results;
    results.runs = {{cpu, 1, {400, 500}, {}, 1000}, {cpu, 1, {500, 600}, {}, 3000}};
    const Summary summary = summarise(results).at(0);
    EXPECT_DOUBLE_EQ(summary.statistics.seconds, 1);
    EXPECT_DOUBLE_EQ(summary.statistics.fps, 2);
    EXPECT_DOUBLE_EQ(summary.statistics.rays_per_second, 2000);
    EXPECT_NEAR(summary.spread.value(), 0.1414, 1e-4);
}

TEST(Statistics, PicturesAgreeUpToOnePixelInAThousand) {
    EXPECT_TRUE(agrees({1, 10}, {100, 100}));
    EXPECT_FALSE(agrees({1, 11}, {100, 100}));
}

}  // namespace
}  // namespace twinray
