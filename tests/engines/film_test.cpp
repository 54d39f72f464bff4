// The film, the denoiser, the automatic exposure and the realistic look's history.

#include <tbb/global_control.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <stdexcept>
#include <vector>

#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class Films : public EachEngine {};
class Exposure : public EachEngine {};
class LiveFrames : public EachEngine {};
TWINRAY_ON_EACH_ENGINE(Films);
TWINRAY_ON_EACH_ENGINE(Exposure);
TWINRAY_ON_EACH_ENGINE(LiveFrames);

std::vector<glm::vec4> draw_linear(Engine& engine, const FrameRequest& request) {
    engine.draw(request, {}, {});
    std::vector<glm::vec4> light(request.size.area());
    engine.read_linear(light);
    return light;
}

FrameRequest refined(FrameRequest request, int samples, bool denoise) {
    request.samples = {0, samples};
    request.denoise = denoise;
    return request;
}

/// The root of the mean squared difference, in levels.
double distance(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const glm::dvec4 gap =
            glm::dvec4(channels_of(a.pixels[i])) - glm::dvec4(channels_of(b.pixels[i]));
        sum += glm::dot(gap, gap) / 3;
    }
    return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

double mean_level(const Image& image) {
    double sum = 0;
    for (const Pixel pixel : image.pixels) sum += levels_of(pixel).y;
    return sum / static_cast<double>(image.pixels.size());
}

Material matt(float albedo) {
    return {.base_colour = glm::vec3(albedo), .roughness = 1, .ior = 1};
}

TestMesh ball(const Material& material) {
    TestMesh mesh;
    mesh.materials = {material};
    add_ball(mesh, {0, 0, 0}, 1, 16);
    return mesh;
}

/// A box that is open at the top, with a ball in one corner.
TestMesh yard(const Material& material) {
    TestMesh mesh;
    mesh.materials = {material};
    add_quad(mesh, {0, -1, 0}, {1, 0, 0}, {0, 0, -1});
    for (const float side : {-1.0F, 1.0F}) {
        add_quad(mesh, {side, 0, 0}, {0, 0, side}, {0, 1, 0});
        add_quad(mesh, {0, 0, side}, {-side, 0, 0}, {0, 1, 0});
    }
    add_ball(mesh, {0.5F, -0.6F, -0.5F}, 0.4F, 16);
    return mesh;
}

const FrameRequest in_the_yard{
    .camera = {.eye = {-0.3, 0, 0.4}, .target = {0.3, -0.4, -0.3}, .field_of_view = 60},
    .size = {70, 50},
    .look = Look::studio};

TEST_P(Films, LinearLightIsThePictureBeforeExposure) {
    const auto engine = engine_for(scene_of(ball(matt(0.5F))));
    FrameRequest request{.camera = standard_camera(5),
                         .size = {37, 21},
                         .look = Look::studio,
                         .transparent_background = true,
                         .samples = {0, 4}};
    const auto light = draw_linear(*engine, request);
    EXPECT_EQ(light.front(), glm::vec4(0));
    const glm::vec4 centre = light[light.size() / 2];
    EXPECT_EQ(centre.w, 1);

    request.exposure = -1;
    EXPECT_EQ(draw_linear(*engine, request), light);
    const glm::vec3 darker = light_of(centre_of(draw_image(*engine, request)));
    request.exposure = -2;
    EXPECT_NEAR(darker.y / light_of(centre_of(draw_image(*engine, request))).y, 2, 0.1);
}

TEST_P(Films, OnlyPathsLeaveLinearLight) {
    const auto engine = engine_for(scene_of(ball({})));
    std::vector<glm::vec4> light(in_the_yard.size.area());
    EXPECT_THROW(engine->read_linear(light), std::logic_error);
    engine->draw(refined(in_the_yard, 1, true), {}, {});
    EXPECT_THROW(engine->read_linear(std::span(light).first(9)), std::logic_error);
    engine->draw(in_the_yard, {}, {});
    EXPECT_THROW(engine->read_linear(light), std::logic_error);
}

TEST_P(Films, ReadingBetweenBatchesChangesNothing) {
    const auto engine = engine_for(scene_of(still_life()));
    FrameRequest request{.camera = standard_camera(5),
                         .size = {70, 41},
                         .mode = Mode::supersampled,
                         .look = Look::studio,
                         .threads = 1};
    const auto whole = draw_linear(*engine, refined(request, 6, true));
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 3);
    request.threads = 3;
    for (const Samples batch : {Samples{0, 1}, {1, 2}}) {
        request.samples = batch;
        draw_image(*engine, request);
    }
    request.samples = {3, 3};
    EXPECT_EQ(draw_linear(*engine, request), whole);
}

TEST_P(Films, DenoisingIsWorthManySamplesAndFadesWithoutEverHarming) {
    const auto engine = engine_for(scene_of(yard(matt(0.7F))));
    const auto picture = [&](int samples, bool denoise) {
        return draw_image(*engine, refined(in_the_yard, samples, denoise));
    };
    const Image converged = picture(512, false);
    EXPECT_LT(distance(picture(8, true), converged), distance(picture(64, false), converged));
    double last_change = 255;
    for (const int samples : {1, 8, 64}) {
        const Image raw = picture(samples, false);
        const Image denoised = picture(samples, true);
        EXPECT_LT(distance(denoised, converged), distance(raw, converged)) << samples;
        EXPECT_NEAR(mean_level(denoised), mean_level(converged), 2) << samples;
        EXPECT_LT(distance(denoised, raw), last_change);
        last_change = distance(denoised, raw);
    }
}

/// A finely chequered floor, which a wall of some material shows or reflects.
TestMesh chequers_and(const Material& wall) {
    TestMesh mesh;
    mesh.images = {checker_image(16, 8, 0xFFE0E0E0, 0xFF404040)};
    mesh.materials = {matt(1)};
    mesh.materials[0].base_texture.image = 0;
    add_quad(mesh, {0, 0, 0}, {1, 0, 0}, {0, 0, -1});
    mesh.materials.push_back(wall);
    add_quad(mesh, {0, 0.5F, 0}, {1, 0, 0}, {0, 0.5F, 0});
    return mesh;
}

const Material mirror{.base_colour = glm::vec3(0.9F), .metallic = 1, .roughness = 0};
const Material pane{.base_colour = glm::vec3(1), .roughness = 0, .transmission = 1};

/// It sees nothing but the wall of `chequers_and`, and the floor in or behind it.
FrameRequest facing_the_wall(int frame) {
    return {.camera = {.eye = {0.004 * frame, 0.3, 0.5}, .target = {0, 0, 0}, .field_of_view = 25},
            .size = {64, 40},
            .look = Look::realistic,
            .frame_number = frame};
}

TEST_P(Films, TexturesStaySharpInMirrorsAndBehindGlass) {
    for (const Material& wall : {mirror, pane}) {
        const auto engine = engine_for(scene_of(chequers_and(wall)));
        const FrameRequest request = facing_the_wall(0);
        const Image converged = draw_image(*engine, refined(request, 256, false));
        EXPECT_LT(distance(draw_image(*engine, refined(request, 8, true)), converged),
                  distance(draw_image(*engine, refined(request, 16, false)), converged));
    }
}

TEST_P(Films, AShadowOnATransparentBackgroundIsDenoised) {
    const auto engine = engine_for(scene_of(ball(matt(0.5F))));
    const FrameRequest request{.camera = standard_camera(22, 60, 3),
                               .size = {64, 64},
                               .look = Look::studio,
                               .transparent_background = true};
    const Image converged = draw_image(*engine, refined(request, 256, false));
    EXPECT_LT(distance(draw_image(*engine, refined(request, 4, true)), converged),
              0.6 * distance(draw_image(*engine, refined(request, 4, false)), converged));
}

TEST_P(Exposure, BlackIsLegibleAndWhiteKeepsItsFormBeforeTheSameBackdrop) {
    const FrameRequest request{
        .camera = standard_camera(5), .size = {64, 64}, .look = Look::studio};
    const Image black = draw(ball(matt(0.02F)), request);
    const Image white = draw(ball(matt(1)), request);
    EXPECT_GT(levels_of(centre_of(black)).y, 70);
    EXPECT_LT(levels_of(centre_of(black)).y, 170);
    EXPECT_GT(levels_of(centre_of(white)).y, 200);
    EXPECT_LT(levels_of(centre_of(white)).y, 243);
    EXPECT_NEAR(levels_of(black.at(0, 0)).y, levels_of(white.at(0, 0)).y, 1);
}

TEST_P(Exposure, StoppingNeverDarkensARoom) {
    const auto engine = engine_for(scene_of(yard(matt(0.4F))));
    for (const float fill : {1.0F, 0.0F}) {
        FrameRequest request = in_the_yard;
        request.fill = fill;
        const double moving = mean_level(draw_image(*engine, request));
        EXPECT_GT(mean_level(draw_image(*engine, refined(request, 8, true))), 0.97 * moving)
            << fill;
    }
}

TEST_P(Exposure, FollowsTheEyeSmoothlyWhereverItHasBeen) {
    const auto scene = scene_of(yard(matt(0.15F)));
    const auto engine = engine_for(scene);
    // Straight down into the yard, with the same point of its floor in view.
    FrameRequest request{.camera = {.target = {-0.3, -0.577, 0.3}, .field_of_view = 0.01},
                         .size = {1, 1},
                         .look = Look::studio};
    std::vector<float> levels;
    for (int step = 0; step <= 70; ++step) {
        request.camera.eye = {-0.3, 0.7 - 0.01 * step, 0.29};
        levels.push_back(levels_of(draw_image(*engine, request).at(0, 0)).y);
        if (step > 0) {
            ASSERT_NEAR(levels[step], levels[step - 1], 4) << step;
        }
    }
    EXPECT_GT(levels.back(), levels.front() + 10);
    EXPECT_EQ(levels_of(draw_image(*engine_for(scene), request).at(0, 0)).y, levels.back());
}

constexpr int last_frame = 30;

/// Whether the last of some frames is as near its converged picture as so many raw samples are.
template <class RequestAt>
void expect_worth(int samples, Engine& engine, const RequestAt& request_at) {
    for (int frame = 0; frame < last_frame; ++frame) engine.draw(request_at(frame), {}, {});
    const FrameRequest request = request_at(last_frame);
    const Image live = draw_image(engine, request);
    const Image converged = draw_image(engine, refined(request, 256, false));
    EXPECT_LT(distance(live, converged),
              distance(draw_image(engine, refined(request, samples, false)), converged));
}

FrameRequest turning_in_the_yard(int frame) {
    FrameRequest request = in_the_yard;
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(0.6 * frame), {0, 1, 0}));
    request.camera.target =
        request.camera.eye + turn * (request.camera.target - request.camera.eye);
    request.look = Look::realistic;
    request.frame_number = frame;
    return request;
}

TEST_P(LiveFrames, HistoryFollowsTheCamera) {
    const auto engine = engine_for(scene_of(yard(matt(0.7F))));
    expect_worth(32, *engine, turning_in_the_yard);
    for (const bool orthographic : {false, true}) {
        expect_worth(8, *engine, [&](int frame) {
            FrameRequest request = turning_in_the_yard(frame);
            request.camera.orthographic = orthographic;
            request.denoise = false;
            return request;
        });
    }
}

TEST_P(LiveFrames, MirrorsAndGlassStayCrisp) {
    for (const Material& wall : {mirror, pane})
        expect_worth(8, *engine_for(scene_of(chequers_and(wall))), facing_the_wall);
}

/// A ball that crosses a table in a second, as an instance or as a deformed mesh.
SceneGraph ball_crossing_a_table(bool deforms) {
    TestMesh table;
    table.materials = {matt(0.6F)};
    add_quad(table, {0, -1, 0}, {4, 0, 0}, {0, 0, -4});
    SceneGraph graph = graph_of(std::move(table));
    Mesh mesh = ball({});
    if (deforms) mesh.morph_offsets.assign(mesh.positions.size(), {.position = {1, 0, 0}});
    graph.add("ball", std::move(mesh));
    using Property = Channel::Property;
    graph.clips = {{"cross",
                    {{.node = 1,
                      .property = deforms ? Property::morph_weights : Property::translation,
                      .times = {0, 1},
                      .values = deforms ? std::vector{-2.0, 2.0}
                                        : std::vector{-2.0, 0.0, 0.0, 2.0, 0.0, 0.0}}}}};
    return graph;
}

TEST_P(LiveFrames, MovingThingsKeepTheirHistoryAndLeaveNoTrail) {
    for (const bool deforms : {false, true}) {
        const auto engine =
            engine_for(scene_of(ball_crossing_a_table(deforms), {.animated = true}));
        const auto request_at = [](int frame) -> FrameRequest {
            return {.camera = standard_camera(0, 60, 1),
                    .size = {96, 64},
                    .look = Look::realistic,
                    .pose = {.clip = 0, .seconds = frame / 40.0},
                    .frame_number = frame};
        };
        expect_worth(8, *engine, request_at);
        // Close up and without the denoiser, only the ball's own history can help.
        expect_worth(4, *engine, [&](int frame) {
            FrameRequest request = request_at(frame);
            const double x = (4 * request.pose.seconds - 2) / std::sqrt(33.0);
            request.camera = {.eye = {x, 0.1, 0.4}, .target = {x, 0, 0}, .field_of_view = 20};
            request.denoise = false;
            return request;
        });
    }
}

TEST_P(LiveFrames, WhatReprojectionCannotFollowStartsAfresh) {
    const auto scene = scene_of(yard(matt(0.7F)));
    const auto engine = engine_for(scene);
    const auto starts_afresh = [&](const auto& change) {
        engine->draw(turning_in_the_yard(0), {}, {});
        FrameRequest request = turning_in_the_yard(1);
        change(request);
        return draw_image(*engine, request).pixels ==
               draw_image(*engine_for(scene), request).pixels;
    };
    EXPECT_FALSE(starts_afresh([](FrameRequest& request) { request.exposure = 1; }));
    EXPECT_TRUE(starts_afresh([](FrameRequest& request) { request.frame_number = 2; }));
    EXPECT_TRUE(starts_afresh([](FrameRequest& request) { request.size.width += 1; }));
    EXPECT_TRUE(starts_afresh([](FrameRequest& request) { request.light.x = -2; }));
    EXPECT_TRUE(starts_afresh([](FrameRequest& request) { request.fill = 0; }));
}

TEST_P(LiveFrames, TheBytesDoNotDependOnThreads) {
    const auto engine = engine_for(scene_of(still_life()));
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 3);
    const auto third_frame = [&](Mode mode, int threads) {
        Image image;
        for (int frame = 0; frame < 3; ++frame) {
            image = draw_image(*engine, {.camera = standard_camera(frame, 600),
                                         .size = {70, 41},
                                         .mode = mode,
                                         .look = Look::realistic,
                                         .threads = threads,
                                         .frame_number = frame});
        }
        return image.pixels;
    };
    for (const Mode mode : {Mode::mlaa, Mode::supersampled}) {
        EXPECT_EQ(third_frame(mode, 1), third_frame(mode, 3));
        EXPECT_NE(third_frame(mode, 1), third_frame(Mode::plain, 1));
    }
}

}  // namespace
}  // namespace twinray::test
