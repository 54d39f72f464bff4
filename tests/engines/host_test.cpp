// What the engines read from the machine and from files.

#include <gmock/gmock.h>
#include <stb_image_write.h>
#include <unistd.h>

#include <fstream>

#include "core/frame/camera.hpp"
#include "core/import/environment.hpp"
#include "os/limits.hpp"
#include "tests/support/meshes.hpp"

namespace twinray::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class InFolder : public testing::Test {
protected:
    void TearDown() override { fs::remove_all(folder); }

    fs::path write(const std::string& name, const std::string& text) {
        fs::create_directories((folder / name).parent_path());
        std::ofstream(folder / name) << text;
        return folder / name;
    }

    const fs::path folder =
        fs::temp_directory_path() / ("twinray-host-" + std::to_string(getpid()));
};

using Quota = InFolder;

TEST_F(Quota, IsTheTightestOnThePathOfVersionTwoGroups) {
    write("proc/self/cgroup", "0::/pod/app\n");
    write("sys/fs/cgroup/pod/app/cpu.max", "max 100000\n");
    EXPECT_EQ(os::quota_cores(folder), std::nullopt);
    write("sys/fs/cgroup/pod/cpu.max", "350000 100000\n");
    EXPECT_EQ(os::quota_cores(folder), 3);
    write("sys/fs/cgroup/cpu.max", "50000 100000\n");
    EXPECT_EQ(os::quota_cores(folder), 1);
}

TEST_F(Quota, IsFoundInAVersionOneContainer) {
    write("proc/self/cgroup", "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(os::quota_cores(folder), std::nullopt);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
    EXPECT_EQ(os::quota_cores(folder), 2);
}

class EnvironmentFile : public InFolder {
protected:
    /// An even sky of 0.25, with a sun 45 degrees above +X.
    fs::path sunny() {
        std::vector<glm::vec3> sky(Size{256, 128}.area(), glm::vec3(0.25F));
        for (const int i : {0, 1, 256, 257}) sky[31 * 256 + 191 + i] = glm::vec3(2048);
        fs::path path = write("sky.hdr", "");
        stbi_write_hdr(path.c_str(), 256, 128, 3, &sky[0].x);
        return path;
    }
};

TEST_F(EnvironmentFile, TheSunBecomesTheKeyLight) {
    const Sky sky = load_environment(sunny())->sky;
    EXPECT_LT(glm::distance(sky.key_direction, glm::normalize(glm::vec3(1, 1, 0))), 0.01);
    const float pi = std::acos(-1.0F);
    const float solid_angle = 4 * std::pow(pi / 128, 2.0F) * std::sqrt(0.5F);
    EXPECT_NEAR(sky.key_light.y, 2048 * solid_angle / pi, 0.01);
    EXPECT_NEAR(sky.irradiance[0].y, 0.25, 0.01);
}

TEST_F(EnvironmentFile, BadFilesAreRefusedByName) {
    const auto refused = [](const std::string& cause) {
        return ThrowsMessage<std::runtime_error>(HasSubstr(cause));
    };
    EXPECT_THAT([&] { load_environment(folder / "none.hdr"); }, refused("none.hdr: no such file"));
    EXPECT_THAT([&] { load_environment(write("text.hdr", "hello")); },
                refused("text.hdr: it is not a Radiance"));
    const fs::path cut = sunny();
    for (auto size = static_cast<int>(fs::file_size(cut)) - 1; size > 150; size -= 37) {
        fs::resize_file(cut, size);
        EXPECT_THAT([&] { load_environment(cut); }, refused("sky.hdr: it is cut short")) << size;
    }
}

TEST(Camera, TheFittingDistanceShowsEveryPointAtAnyShape) {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::vec3 half = glm::normalize(glm::abs(random.in_cube(1)));
        const Size size{1 + static_cast<int>(random.below(2000)),
                        1 + static_cast<int>(random.below(2000))};
        std::vector<glm::vec3> points(12);
        for (glm::vec3& point : points) point = half * random.in_cube(1);
        SweptProfile profile(glm::dvec3(0), half);
        profile.clear();
        for (const glm::vec3& point : points) profile.include(point);
        const Camera camera = standard_camera(trial, 60, fitting_distance(profile, size));
        for (const glm::vec3& point : points) {
            const glm::dvec3 place = project(camera, size, point);
            const glm::dvec2 share = glm::dvec2(place) / glm::dvec2(size.width, size.height);
            ASSERT_TRUE(place.z > 0 && std::min(share.x, share.y) >= 0 &&
                        std::max(share.x, share.y) <= 1);
        }
    }
}

}  // namespace
}  // namespace twinray::test
