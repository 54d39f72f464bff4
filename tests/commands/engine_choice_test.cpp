#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <semaphore>

#include "app/engines/job_engines.hpp"

namespace twinray {
namespace {

class EngineChoice : public testing::Test {
protected:
    std::string_view chosen(const EngineType* asked, const JobSize& expected, const JobSize& job) {
        return JobEngines(asked, expected, {}, types).choose(job).current().name;
    }

    std::atomic<bool> driver_started = false;
    std::string problem;
    const EngineType types[2] = {{"cpu", "CPU", nullptr},
                                 {"gpu", "GPU", nullptr,
                                  [this] {
                                      driver_started = true;
                                      driver_started.notify_all();
                                      return DeviceStatus{problem};
                                  },
                                  [](unsigned) { return nullptr; }}};
    const FrameRequest request{.camera = {}, .size = {1920, 1080}, .threads = 8};
    const JobSize small{.request = request, .triangles = 50'000};
    const JobSize video{.request = request, .frames = 600};
    const JobSize refined{.request = request, .samples = 256};
    const JobSize scan{.request = request, .triangles = 20'000'000};
};

TEST_F(EngineChoice, ASmallJobStartsNoDriver) {
    EXPECT_EQ(chosen(nullptr, small, small), "cpu");
    EXPECT_EQ(chosen(&types[0], video, video), "cpu");
    EXPECT_FALSE(driver_started);
}

TEST_F(EngineChoice, ALargeJobGoesToTheDeviceIfThereIsOne) {
    for (const JobSize& job : {video, refined, scan}) EXPECT_EQ(chosen(nullptr, small, job), "gpu");
    EXPECT_EQ(chosen(&types[1], small, small), "gpu");
    problem = "no driver";
    EXPECT_EQ(chosen(nullptr, video, video), "cpu");
}

TEST_F(EngineChoice, TheDriverStartsWhileTheModelLoads) {
    JobEngines engines(nullptr, video, {}, types);
    engines.load([&](const std::stop_token&) { driver_started.wait(false); });
    EXPECT_EQ(engines.choose(video).current().name, "gpu");
}

TEST_F(EngineChoice, AnEngineThatCannotRunEndsTheLoading) {
    problem = "no driver";
    const auto endless_load = [](const std::stop_token& stop) {
        std::binary_semaphore stopped(0);
        const std::stop_callback on_stop(stop, [&] { stopped.release(); });
        stopped.acquire();
        throw Cancelled();
    };
    EXPECT_THAT([&] { JobEngines(&types[1], small, {}, types).load(endless_load); },
                testing::ThrowsMessage<DeviceError>("GPU cannot run: no driver"));
}

}  // namespace
}  // namespace twinray
