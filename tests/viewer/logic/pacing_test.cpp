#include "app/engines/refinement.hpp"
#include "app/viewer/rendering/resolution_scaler.hpp"

#include <gtest/gtest.h>

#include "app/viewer/rendering/frame_meter.hpp"

namespace twinray::viewer {
namespace {

TEST(Refinement, HandsOutEverySampleOnceInShortBatches) {
    for (const double sample_seconds : {0.0, 1e-5, 2e-3, 0.5}) {
        Refinement refinement;
        int expected_first = 0;
        int batches = 0;
        for (; !refinement.complete(); ++batches) {
            const auto [first, count] = refinement.next();
            ASSERT_EQ(first, expected_first);
            ASSERT_GE(count, 1);
            EXPECT_TRUE(count == 1 || count * sample_seconds < 0.05);
            expected_first += count;
            refinement.advance(count * sample_seconds);
        }
        EXPECT_EQ(expected_first, converged_samples);
        EXPECT_TRUE(sample_seconds > 0.01 || batches < 50);
    }
}

/// The frame rate at which a scaler settles, for an engine with this rate at full size.
double settled_fps(ResolutionScaler& scaler, double full_fps) {
    constexpr Size full{1920, 1080};
    double seconds = 0;
    for (int frame = 0; frame < 30; ++frame) {
        const Size size = scaler.scaled(full);
        seconds = static_cast<double>(size.area()) / static_cast<double>(full.area()) / full_fps;
        scaler.observe(size, full, seconds);
    }
    return 1 / seconds;
}

TEST(ResolutionScaler, MeetsItsTargetAndGoesBackToFullSize) {
    ResolutionScaler scaler(60);
    EXPECT_NEAR(settled_fps(scaler, 10), 80, 20);
    EXPECT_DOUBLE_EQ(settled_fps(scaler, 200), 200);
    ResolutionScaler off(std::nullopt);
    EXPECT_DOUBLE_EQ(settled_fps(off, 10), 10);
}

TEST(ResolutionScaler, KeepsItsSizeThroughSmallChangesWhereHistoryWouldBeLost) {
    constexpr Size full{1920, 1080};
    for (const bool keeps_history : {false, true}) {
        ResolutionScaler scaler(60);
        settled_fps(scaler, 30);
        const Size before = scaler.scaled(full);
        const double share = static_cast<double>(before.area()) / static_cast<double>(full.area());
        for (int frame = 0; frame < 30; ++frame) {
            scaler.observe(before, full, share / 25, keeps_history);
        }
        EXPECT_EQ(scaler.scaled(full) == before, keeps_history);
    }
}

TEST(FrameMeter, KeepsTraceTimeApartFromTheRateShown) {
    FrameMeter meter;
    for (int i = 0; i < 20'000; ++i) meter.add({1, 0.0004, 2'000'000}, Seconds(0.001));
    EXPECT_NEAR(meter.figures()->fps, 1000, 1e-3);
    EXPECT_NEAR(meter.figures()->trace_ms, 0.4, 1e-6);
    EXPECT_NEAR(meter.figures()->rays_per_second, 5e9, 1e3);
    EXPECT_EQ(meter.history().size(), FrameMeter::history_length);

    meter.restart(false);
    EXPECT_FALSE(meter.figures());
    meter.add({4, 0.02, 0}, Seconds(0.021));
    EXPECT_NEAR(meter.figures()->traced_fps(), 200, 1e-6);
}

}  // namespace
}  // namespace twinray::viewer
