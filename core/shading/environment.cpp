#include "core/shading/environment.hpp"

#include <tbb/parallel_for.h>

#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

#include "core/shading/looks/studio/sky.hpp"

namespace twinray {
namespace {

constexpr int coarsest_side = 8;

/// The point of the octahedron at a position in a map of this side.
glm::vec3 on_octahedron(glm::vec2 position, int side) {
    const glm::vec2 p = position * (2.0F / static_cast<float>(side)) - 1.0F;
    const float height = 1 - std::abs(p.x) - std::abs(p.y);
    const glm::vec2 across = height < 0 ? fold_octahedron(p) : p;
    return {across.x, height, across.y};
}

void append_level(Environment& environment, int side, const Radiance& radiance) {
    const std::size_t start = environment.texels.size();
    environment.texels.resize(start + Size{side, side}.area());
    const ImageView rows{&environment.texels[start], side};
    tbb::parallel_for(0, side, [&](int y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 direction = normalize(on_octahedron(glm::vec2(x, y) + 0.5F, side));
            rows.row(y)[x] = glm::packF3x9_E1x5(radiance(direction));
        }
    });
    TextureLayout& map = environment.sky.map;
    map.level_start.at(map.levels++) = static_cast<std::uint32_t>(start);
}

/// The coarsest level so far, averaged over a ring about a direction.
glm::vec3 blurred(const Environment& environment, glm::vec3 direction, float radius) {
    constexpr int taps = 6;
    constexpr float whole_sky = 10;
    glm::vec3 sum(0);
    for (int i = 0; i < taps; ++i) {
        const glm::vec3 aside(on_circle(static_cast<float>(i) / taps) * radius, 1);
        sum += sky_light(environment.sky.map, environment.texels.data(),
                         to_world_around(direction, aside), whole_sky);
    }
    return sum / float{taps};
}

std::array<glm::vec3, 9> project_irradiance(const Environment& environment) {
    constexpr int side = 64;
    // For each term: its band's share of a matt surface's light, over its mean square.
    constexpr std::array<float, 9> weights{1, 2, 2, 2, 3.75F, 3.75F, 3.75F, 0.9375F, 0.3125F};
    std::array<glm::vec3, 9> sums{};
    float whole_angle = 0;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec3 point = on_octahedron(glm::vec2(i % side, i / side) + 0.5F, side);
        const float solid_angle = std::pow(glm::length(point), -3.0F);
        const glm::vec3 light =
            sky_light(environment.sky.map, environment.texels.data(), point, 4.0F / side);
        const auto terms = irradiance_terms(normalize(point));
        for (int k = 0; k < 9; ++k) sums[k] += light * (terms[k] * weights[k] * solid_angle);
        whole_angle += solid_angle;
    }
    for (glm::vec3& sum : sums) sum /= whole_angle;
    return sums;
}

/// A soft-edged rectangular lamp, from 0 to 1.
float soft_box(glm::vec3 direction, glm::vec3 centre, glm::vec2 half_size) {
    const glm::vec3 axis = normalize(centre);
    const glm::vec3 side = normalize(cross(axis, glm::vec3(0, 1, 0)));
    const float along = dot(direction, axis);
    if (along <= 0) return 0;
    const glm::vec2 place(dot(direction, side), dot(direction, cross(axis, side)));
    const glm::vec2 edge = glm::abs(place) / (half_size * along);
    return smooth_step(1.1F, 0.8F, edge.x) * smooth_step(1.1F, 0.8F, edge.y);
}

/// A grey room with a lamp overhead, a cool one at the side and a warm one behind: shapes for
/// glossy surfaces to reflect.
glm::vec3 studio_radiance(glm::vec3 direction) {
    const glm::vec3 ground(0.19F, 0.19F, 0.2F);
    const glm::vec3 wall = lerp(glm::vec3(0.09F, 0.1F, 0.12F), glm::vec3(0.2F, 0.225F, 0.28F),
                                smooth_step(0.0F, 0.8F, direction.y));
    return lerp(ground, wall, smooth_step(-0.1F, 0.05F, direction.y)) +
           soft_box(direction, {0, 1, 0.05F}, {0.55F, 0.3F}) * glm::vec3(1.35F) +
           soft_box(direction, {-1, 0.45F, 0.5F}, {0.22F, 0.4F}) * glm::vec3(2.2F, 2.4F, 2.8F) +
           soft_box(direction, {0.1F, 0.5F, -1}, {0.6F, 0.16F}) * glm::vec3(2.9F, 2.7F, 2.4F) +
           soft_box(direction, {1, 0.3F, 0.3F}, {0.12F, 0.3F}) * glm::vec3(1.8F);
}

}  // namespace

Environment make_environment(const Radiance& radiance, int side) {
    Environment environment;
    environment.sky.map.size = {side, side};
    environment.sky.key_direction = {0, 1, 0};
    environment.sky.visible = true;
    environment.texels.reserve(mipmapped_texels({side, side}));
    append_level(environment, side, radiance);
    while ((side /= 2) >= coarsest_side) {
        append_level(environment, side, [&](glm::vec3 direction) {
            return blurred(environment, direction, 2.0F / static_cast<float>(side));
        });
    }
    environment.sky.irradiance = project_irradiance(environment);
    return environment;
}

const std::shared_ptr<const Environment>& studio_environment() {
    static const auto built = [] {
        Environment environment = make_environment(studio_radiance, 256);
        environment.sky.key_light = {0.86F, 0.8F, 0.7F};
        environment.sky.key_spread = 0.11F;
        environment.sky.visible = false;
        return std::make_shared<const Environment>(std::move(environment));
    }();
    return built;
}

}  // namespace twinray
