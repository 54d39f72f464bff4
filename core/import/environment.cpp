#include "core/import/environment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include "core/cancel.hpp"
#include "core/import/formats/light_image.hpp"
#include "core/lanes/colour.hpp"
#include "os/mapped_file.hpp"

namespace twinray {
namespace {

constexpr float pi = glm::pi<float>();

/// An equirectangular picture, whose middle is seen along -Z.
class Panorama {
public:
    explicit Panorama(const std::filesystem::path& path) try
        : image_(importer::read_light_image(os::MappedFile(path).bytes())), size_(image_.size) {
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}: {}", path.string(), error.what()));
    }

    [[nodiscard]] int width() const { return size_.width; }

    [[nodiscard]] glm::vec3 toward(glm::vec3 direction) {
        const float x =
            (0.5F + std::atan2(direction.x, -direction.z) / (2 * pi)) * size_.width - 0.5F;
        const float y = std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi * size_.height - 0.5F;
        const glm::ivec2 low(std::floor(x), std::floor(y));
        const auto row = [&](int at) {
            return lerp(texel(low.x, at), texel(low.x + 1, at), x - std::floor(x));
        };
        return lerp(row(low.y), row(low.y + 1), y - std::floor(y));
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
    [[nodiscard]] glm::vec3& texel(int x, int y) {
        const std::size_t row = std::clamp(y, 0, size_.height - 1);
        return image_.texels[row * size_.width + (x + size_.width) % size_.width];
    }

    importer::LightImage image_;
    Size size_;
};

/// Moves the glare around the brightest spot out of the panorama and into the key light. A moving
/// frame needs a shadow, and so does the floor.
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
    sky.key_direction = peak > limit ? normalize(glm::vec3(aim)) : brightest;
    // The mean of a disc's directions is shorter than 1 by a quarter of its radius squared.
    const float focus = static_cast<float>(glm::length(aim)) / luminance(glm::vec3(power) + 1e-20F);
    sky.key_spread = std::clamp(2 * std::sqrt(std::max(1 - focus, 0.0F)), 0.01F, 0.35F);
}

}  // namespace

std::shared_ptr<const Environment> load_environment(const std::filesystem::path& path,
                                                    const std::stop_token& stop) {
    Panorama panorama(path);
    Panorama whole = panorama;
    Sky key{};
    take_key_light(panorama, key, stop);
    const auto side =
        std::clamp(std::bit_floor(static_cast<unsigned>(panorama.width())), 64U, 2048U);
    Environment environment = make_environment(
        [&](glm::vec3 direction) { return panorama.toward(direction); }, static_cast<int>(side));
    set_whole_sky(environment, [&](glm::vec3 direction) { return whole.toward(direction); });
    environment.sky.key_direction = key.key_direction;
    environment.sky.key_light = key.key_light;
    environment.sky.key_spread = key.key_spread;
    return std::make_shared<const Environment>(std::move(environment));
}

}  // namespace twinray
