// Materials as files give them, by their pictures.

#include "core/import/model.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

FrameRequest studio_from(glm::dvec3 eye, int samples) {
    return {.camera = {.eye = eye},
            .size = {64, 64},
            .look = Look::studio,
            .denoise = false,
            .samples = {0, samples}};
}

class Materials : public EachEngine {
protected:
    static std::shared_ptr<const Scene> scene_in(const std::string& name) {
        return load_model(TWINRAY_IMPORT_SAMPLES "/" + name + ".gltf").scene;
    }

    static Image draw_file(const std::string& name, const FrameRequest& request) {
        return draw_image(*engine_for(scene_in(name)), request);
    }
};
TWINRAY_ON_EACH_ENGINE(Materials);

constexpr glm::dvec3 in_front{0.5, 0.8, 2.6};

/// The range of the green levels along part of a row.
float contrast_in_row(const Image& image, int y, int from, int to) {
    std::vector<float> levels;
    for (int x = from; x < to; ++x) levels.push_back(levels_of(image.at(x, y)).y);
    return std::ranges::max(levels) - std::ranges::min(levels);
}

TEST_P(Materials, FilesLookLikeTheirPlainTwins) {
    for (const auto& [name, twin] : {std::pair{"vertex_alpha", "vertex_alpha"},
                                     {"nearest", "nearest"},
                                     {"emissive_second_uv", "emissive"},
                                     {"ior_with_specular", "ior_with_specular"},
                                     {"metal_with_transmission", "metal_with_transmission"},
                                     {"volume_scaled", "volume_scaled"}}) {
        for (const int samples : {0, 32}) {
            FrameRequest request = studio_from(in_front, samples);
            if (samples == 0) request.size = {256, 256};
            const Image image = draw_file(std::string("gltf_") + name, request);
            const Image expected = draw_file(std::string("ref_") + twin, request);
            EXPECT_LE(count_different_pixels(image, expected, 24), image.size.area() / 25)
                << name << ", " << samples << " samples";
        }
    }
}

TEST_P(Materials, AnUnlitSurfaceShowsItsColour) {
    for (const int samples : {0, 4}) {
        const glm::vec3 levels =
            levels_of(centre_of(draw_file("gltf_unlit", studio_from(in_front, samples))));
        EXPECT_LT(glm::distance(levels, glm::vec3(203, 124, 63)), 3);
    }
}

TEST_P(Materials, AnIndexOfZeroIsAMirrorOfItsSpecularColour) {
    const glm::vec3 light =
        mean_light(draw_file("gltf_ior_zero", studio_from(in_front, 0)), {22, 22}, 20);
    EXPECT_GT(light.x, 0.1F);
    EXPECT_GT(light.x, 2 * light.z);
}

TEST_P(Materials, GlassIsOpaqueWhereItsTransmissionTextureIsBlack) {
    SceneGraph graph;
    graph.materials = {{.base_colour = glm::vec3(1),
                        .roughness = 0,
                        .transmission = 1,
                        .transmission_texture = {.image = 0}}};
    graph.images = {checker_image(2, 16, 0xFF000000, 0xFFFFFFFF)};
    TestMesh pane;
    add_quad(pane, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    graph.add("pane", std::move(pane));
    FrameRequest request = studio_from({0, 0, 2}, 0);
    request.transparent_background = true;
    request.floor = false;
    const Image image = draw_image(*engine_for(scene_of(std::move(graph))), request);
    EXPECT_EQ(image.at(20, 20) >> 24, 255U);
    EXPECT_LT(image.at(44, 20) >> 24, 30U);
}

TEST_P(Materials, AFrostedPaneBlursWhatIsBehindIt) {
    const Image image = draw_file("gltf_frosted_pane", studio_from({0, 0, 2.6}, 256));
    EXPECT_LT(contrast_in_row(image, 31, 24, 40), 50);
}

TEST_P(Materials, StripesStaySharpAtAGrazingAngle) {
    for (const int samples : {0, 4}) {
        FrameRequest request = studio_from({0, 0.07, 1.1}, samples);
        request.camera.target = {0, 0, 0.4};
        request.size = {800, 600};
        EXPECT_GT(contrast_in_row(draw_file("gltf_grazing_texture", request), 258, 380, 420), 100)
            << samples << " samples";
    }
}

TEST_P(Materials, ANormalMapHasNoSeamsBetweenFacets) {
    TestMesh mesh;
    mesh.images = {Image({1, 1}, 0xFFC080E0)};
    mesh.materials = {{.roughness = 1, .normal_texture = {.image = 0}}};
    add_ball(mesh, {0, 0, 0}, 1, 8);
    for (const VertexAttributes& vertex : mesh.attributes) {
        mesh.extras.push_back({.tangent = {vertex.normal.z, 0, -vertex.normal.x, 1}});
    }
    FrameRequest request = studio_from({0, 0, 2}, 0);
    request.size = {200, 200};
    request.light = {0, 0, 5};
    const Image image = draw(mesh, request);
    for (int x = 70; x < 130; ++x) ASSERT_LT(contrast_in_row(image, 90, x, x + 2), 4) << x;
    mesh.materials[0].normal_texture = {};
    EXPECT_GT(count_different_pixels(image, draw(mesh, request), 8), 1000U);
}

}  // namespace
}  // namespace twinray::test
