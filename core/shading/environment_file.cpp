#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <stdexcept>

#include "core/cancel.hpp"
#include "core/lanes/colour.hpp"
#include "core/shading/environment.hpp"

namespace twinray {
namespace {

constexpr float pi = glm::pi<float>();

/// Feeds a file to stb. Past the end it gives filler and takes note, because stb would read zeros
/// there: a black picture, or empty runs for ever.
struct Feed {
    std::FILE* file;
    bool ran_out = false;

    static int read(void* self, char* bytes, int count) {
        Feed& feed = *static_cast<Feed*>(self);
        const auto got = static_cast<int>(std::fread(bytes, 1, count, feed.file));
        if (got > 0) return got;
        feed.ran_out = true;
        std::fill_n(bytes, count, 1);
        return count;
    }
    static void skip(void* self, int count) {
        std::fseek(static_cast<Feed*>(self)->file, count, SEEK_CUR);
    }
    static int at_end(void* self) { return static_cast<int>(static_cast<Feed*>(self)->ran_out); }
};

/// An equirectangular picture, whose middle is seen along -Z.
class Panorama {
public:
    explicit Panorama(const std::filesystem::path& path) {
        const auto fail = [&](std::string_view cause) {
            return std::runtime_error(fmt::format("{}: {}", path.string(), cause));
        };
        const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                         std::fclose);
        if (!file) throw fail(std::strerror(errno));
        if (stbi_is_hdr_from_file(file.get()) == 0 ||
            stbi_info_from_file(file.get(), &size_.width, &size_.height, nullptr) == 0 ||
            std::min(size_.width, size_.height) < 1) {
            throw fail("not a Radiance .hdr picture");
        }
        if (std::max(size_.width, size_.height) > max_image_side) {
            throw fail(fmt::format("larger than {} pixels on a side", max_image_side));
        }
        // At best, eight bytes hold a run of 127 pixels.
        Feed feed{file.get(), std::filesystem::file_size(path) < size_.area() / 16};
        const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
        if (!feed.ran_out) {
            floats_.reset(stbi_loadf_from_callbacks(&callbacks, &feed, &size_.width, &size_.height,
                                                    nullptr, 3));
        }
        if (feed.ran_out) throw fail("it is cut short");
        if (!floats_) throw fail(stbi_failure_reason());
    }

    [[nodiscard]] int width() const { return size_.width; }

    [[nodiscard]] glm::vec3 toward(glm::vec3 direction) const {
        const float x =
            (0.5F + std::atan2(direction.x, -direction.z) / (2 * pi)) * size_.width - 0.5F;
        const float y = std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi * size_.height - 0.5F;
        const glm::ivec2 low(std::floor(x), std::floor(y));
        const auto row = [&](int at) {
            return blend(texel(low.x, at), texel(low.x + 1, at), x - std::floor(x));
        };
        return blend(row(low.y), row(low.y + 1), y - std::floor(y));
    }

    /// Calls `visit(light, direction, solid angle)` for every texel.
    template <class Visit>
    void for_each_texel(const std::stop_token& stop, const Visit& visit) {
        const glm::vec2 step(2 * pi / size_.width, pi / size_.height);
        for (int y = 0; y < size_.height; ++y) {
            throw_if_stopped(stop);
            const float polar = (static_cast<float>(y) + 0.5F) * step.y;
            const glm::vec2 ring(std::sin(polar), std::cos(polar));
            for (int x = 0; x < size_.width; ++x) {
                const glm::vec2 turn =
                    on_circle((static_cast<float>(x) + 0.5F) / size_.width) * ring.x;
                visit(texel(x, y), glm::vec3(-turn.y, ring.y, turn.x), step.x * step.y * ring.x);
            }
        }
    }

private:
    [[nodiscard]] glm::vec3& texel(int x, int y) const {
        const std::size_t row = std::clamp(y, 0, size_.height - 1);
        return reinterpret_cast<glm::vec3*>(
            floats_.get())[row * size_.width + (x + size_.width) % size_.width];
    }

    Size size_;
    std::unique_ptr<float, void (*)(void*)> floats_{nullptr, stbi_image_free};
};

/// Moves the glare around the brightest spot out of the panorama and into the key light. Rays
/// would find so small a lamp too rarely, and a moving frame needs a shadow.
void take_key_light(Panorama& panorama, Sky& sky, const std::stop_token& stop) {
    constexpr float glare_over_mean = 8;
    constexpr float cosine_of_lamp_radius = 0.94F;
    double mean = 0;
    float peak = 0;
    glm::vec3 brightest(0, 1, 0);
    panorama.for_each_texel(stop, [&](glm::vec3 light, glm::vec3 direction, float angle) {
        mean += luminance(light) * angle / (4 * pi);
        if (luminance(light) > peak)
            std::tie(peak, brightest) = std::pair(luminance(light), direction);
    });
    const auto limit = static_cast<float>(glare_over_mean * mean);
    glm::dvec3 power(0);
    glm::dvec3 aim(0);
    panorama.for_each_texel(stop, [&](glm::vec3& light, glm::vec3 direction, float angle) {
        if (luminance(light) <= limit || dot(direction, brightest) < cosine_of_lamp_radius) return;
        const glm::vec3 glare = light * (1 - limit / luminance(light));
        light -= glare;
        power += glare * angle;
        aim += direction * (luminance(glare) * angle);
    });
    sky.key_light = power / double{pi};
    sky.key_direction = peak > limit ? unit(glm::vec3(aim)) : brightest;
    // The mean of a disc's directions is shorter than 1 by a quarter of its radius squared.
    const float focus = static_cast<float>(glm::length(aim)) / luminance(glm::vec3(power) + 1e-20F);
    sky.key_spread = std::clamp(2 * std::sqrt(std::max(1 - focus, 0.0F)), 0.01F, 0.35F);
}

}  // namespace

std::shared_ptr<const Environment> load_environment(const std::filesystem::path& path,
                                                    const std::stop_token& stop) {
    Panorama panorama(path);
    Sky key{};
    take_key_light(panorama, key, stop);
    const auto side =
        std::clamp(std::bit_floor(static_cast<unsigned>(panorama.width())), 64U, 2048U);
    Environment environment = make_environment(
        [&](glm::vec3 direction) { return panorama.toward(direction); }, static_cast<int>(side));
    environment.sky.key_direction = key.key_direction;
    environment.sky.key_light = key.key_light;
    environment.sky.key_spread = key.key_spread;
    return std::make_shared<const Environment>(std::move(environment));
}

}  // namespace twinray
