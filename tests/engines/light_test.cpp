// Each kind of light against its analytic value, on a matt ground.

#include "core/shading/environment.hpp"
#include "core/shading/lights/sky.hpp"
#include "core/shading/sampling.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

constexpr float albedo = 0.5F;
constexpr float pi = std::numbers::pi_v<float>;

std::shared_ptr<const Environment> sky_of(const Radiance& radiance) {
    return std::make_shared<Environment>(make_environment(radiance, 128));
}

/// A bright patch 30 degrees in radius, 45 degrees above +X.
glm::vec3 patch(glm::vec3 direction) {
    return glm::vec3(
        glm::dot(direction, glm::normalize(glm::vec3(1, 1, 0))) > std::cos(pi / 6) ? 4 : 0);
}

TestMesh ground() {
    TestMesh mesh;
    mesh.materials = {{.base_colour = glm::vec3(albedo), .specular = 0}};
    add_quad(mesh, {0, 0, 0}, {3, 0, 0}, {0, 0, -3});
    return mesh;
}

class Lights : public EachEngine {
protected:
    /// The light that leaves the ground at the origin.
    static float radiance(SceneGraph graph, FrameRequest request = {},
                          const SceneOptions& options = {}) {
        const auto scene = scene_of(std::move(graph), options);
        request.camera = {apply(scene->file_to_model(), {0, 0.3, 1}),
                          apply(scene->file_to_model(), {0, 0, 0})};
        request.size = {1, 1};
        request.look = Look::studio;
        request.floor = request.denoise = false;
        request.fill = 0;
        request.samples = {0, 1024};
        if (!request.environment)
            request.environment = sky_of([](glm::vec3) { return glm::vec3(0); });
        const auto engine = engine_for(scene);
        engine->draw(request, {}, {});
        glm::vec4 light;
        engine->read_linear({&light, 1});
        return light.y;
    }

    /// Copies of a light two units up, which shine down but for a tilt.
    static float under(const FileLight& light, double tilt = 0, std::size_t copies = 1) {
        SceneGraph graph = graph_of(ground());
        graph.nodes.push_back(
            {.transform = {{0, 2, 0},
                           glm::angleAxis(tilt - std::numbers::pi / 2, glm::dvec3(1, 0, 0))}});
        graph.lights.assign(copies, light);
        return radiance(std::move(graph));
    }
};
TWINRAY_ON_EACH_ENGINE(Lights);

TEST_P(Lights, APointLightFallsWithTheSquareOfDistanceAndEndsAtItsRange) {
    const FileLight light{.node = 1, .intensity = glm::vec3(8)};
    EXPECT_NEAR(under(light), albedo / pi * 2, 0.002);
    EXPECT_NEAR(under(light, 0, 20), 20 * albedo / pi * 2, 0.1);
    EXPECT_NEAR(under({.node = 1, .intensity = glm::vec3(8), .range = 4}),
                albedo / pi * 2 * 15 / 16, 0.002);
    EXPECT_EQ(under({.node = 1, .range = 1.9F}), 0);
}

TEST_P(Lights, ASpotLightFadesBetweenItsCones) {
    const FileLight spot{FileLight::Kind::spot, 1, glm::vec3(8), 0, 0.2F, 0.6F};
    const double share = (std::cos(0.4) - std::cos(0.6)) / (std::cos(0.2) - std::cos(0.6));
    EXPECT_NEAR(under(spot, 0.1), albedo / pi * 2, 0.002);
    EXPECT_NEAR(under(spot, 0.4), albedo / pi * 2 * share * share, 0.002);
    EXPECT_EQ(under(spot, 0.7), 0);
}

TEST_P(Lights, ADirectionalLightFollowsTheCosine) {
    EXPECT_NEAR(under({FileLight::Kind::directional, 1, glm::vec3(3)}, 1),
                albedo / pi * 3 * std::cos(1), 0.002);
}

TEST_P(Lights, AGlowingBallGivesItsShareOfTheSkyBakedOrInstanced) {
    for (const std::size_t most_baked : {max_triangles, std::size_t{0}}) {
        SceneGraph graph = graph_of(ground());
        graph.materials.push_back(
            {.base_colour = glm::vec3(0), .emission = glm::vec3(10), .specular = 0});
        TestMesh ball;
        ball.materials.resize(2);
        add_ball(ball, {0, 0, 0}, 1, 40);
        const auto at_height = [](double y) {
            return Transform{.translation = {0, y, 0}, .scale = glm::dvec3(0.5)}.matrix();
        };
        graph.add("lamps", std::move(ball)).copies = {at_height(2), at_height(-2)};
        EXPECT_NEAR(radiance(std::move(graph), {}, {.most_baked = most_baked}), albedo * 10 / 16,
                    0.012);
    }
}

TEST_P(Lights, APanoramaLightsByItsSolidAngleAndCanBeTurned) {
    const float expected = albedo * 4 * 0.25F * std::sqrt(0.5F);
    FrameRequest request{.camera = {}, .size = {}, .environment = sky_of(patch)};
    EXPECT_NEAR(radiance(graph_of(ground()), request), expected, 0.005);

    TestMesh walled = ground();
    walled.materials.push_back({.base_colour = glm::vec3(0), .specular = 0});
    add_quad(walled, {0, 1, -0.2F}, {3, 0, 0}, {0, 1, 0});
    request.environment_turn = 90;
    EXPECT_NEAR(radiance(graph_of(walled), request), 0, 0.005);
    request.environment_turn = -90;
    EXPECT_NEAR(radiance(graph_of(walled), request), expected, 0.005);
}

TEST(SkyTexels, KeepNineBitsOfTheBrightestChannel) {
    Random random(5);
    for (int i = 0; i < 2000; ++i) {
        const glm::vec3 light = (random.in_cube(0.5F) + 0.5F) * std::exp2(random.between(-10, 15));
        const glm::vec3 kept =
            SharedExponentTexels::decode<float>(SharedExponentTexels::encode(light)) *
            SharedExponentTexels::scale;
        EXPECT_LE(largest(glm::abs(kept - light)), std::max(largest(light) / 511, 0x1p-25F));
    }
}

TEST(SkySampler, FollowsItsPdf) {
    constexpr std::uint32_t samples = 1 << 16;
    const auto environment = sky_of([](glm::vec3 d) { return patch(d) + 0.5F + 0.4F * d.z; });
    const auto octant = [](const glm::vec3& d) {
        return (d.x > 0 ? 1 : 0) + (d.y > 0.3F ? 2 : 0) + (d.z > 0 ? 4 : 0);
    };
    std::array<double, 8> seen{};
    std::array<double, 8> expected{};
    Random random(3);
    for (std::uint32_t i = 0; i < samples; ++i) {
        seen.at(octant(sample_sky(environment->sky, environment->texels.data(),
                                  glm::vec2{random.between(0, 1), random.between(0, 1)})
                           .direction)) += 1;
        const glm::vec2 point = Sampler<float>{1, i}.point(0);
        const float height = 2 * point.y - 1;
        const glm::vec3 even(on_circle(point.x) * std::sqrt(1 - height * height), height);
        expected.at(octant(even)) +=
            4 * pi * sky_pdf(environment->sky, environment->texels.data(), even);
    }
    double chi_squared = 0;
    for (std::size_t i = 0; i < seen.size(); ++i)
        chi_squared += square(seen[i] - expected[i]) / expected[i];
    EXPECT_LT(chi_squared, 30);
}

}  // namespace
}  // namespace twinray::test
