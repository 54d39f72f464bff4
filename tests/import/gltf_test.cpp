#include <meshoptimizer.h>
#include <webp/encode.h>

#include "tests/import/gltf_fixture.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

TEST_F(Gltf, InstancesFarFromTheOriginKeepTheirDistance) {
    json["nodes"] = R"([{"children": [1, 2], "translation": [1e7, 0, 0]},
        {"mesh": 0, "translation": [0.01, 5412345.1, 0]},
        {"mesh": 0, "translation": [0, 5412345.13, 0], "scale": [-1, 1, 1]}])"_json;
    const Model model = load();
    EXPECT_TRUE(is_near(model.size, {3.01, 2.53, 3.5}, 1e-6));
    EXPECT_NEAR(volume(model), 2 * 1.5 * 2.5 * 3.5, 1e-3);
}

TEST_F(Gltf, WebpTexturesAreRead) {
    const std::array<std::uint8_t, 8> rgba{255, 255, 0, 255, 0, 0, 255, 64};
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(rgba.data(), 1, 2, 4, &encoded);
    json["images"][0]["bufferView"] = add_view(std::string(encoded, encoded + length));
    WebPFree(encoded);
    json["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 0;
    load_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    const Model model = load();
    EXPECT_EQ(model.scene->texels.at(0), 0xFFFFFF00);
    EXPECT_EQ(model.scene->texels.at(1), 0x400000FF);

    json["bufferViews"].back()["byteLength"] = length - 8;
    EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("cut short")));
}

TEST_F(Gltf, VertexColoursTintATexture) {
    std::vector<glm::vec2> uvs(8);
    for (int i = 0; i < 8; ++i) uvs[i] = {i, 0};
    primitive()["attributes"]["TEXCOORD_0"] = add_floats(uvs);
    primitive()["attributes"]["COLOR_0"] = add_floats(std::vector(8, glm::vec3(1, 0, 0)));
    json["images"][0]["bufferView"] = add_view(tga({0xFFFFFFFF}));
    json["textures"][0]["source"] = 0;
    EXPECT_TRUE(load_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})")
                    .base_texture.present());
    EXPECT_TRUE(is_near(colour_at(load(), 0), {1, 0, 0}));
}

TEST_F(Gltf, GpuInstancesAreAllDrawn) {
    json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add_floats<glm::vec3>({{0, 0, 0}, {10, 0, 0}, {20, 0, 0}});
    EXPECT_TRUE(is_near(load().size, {21.5, 2.5, 3.5}));
}

TEST_F(Gltf, NormalsFollowAStretchedMirroredNode) {
    primitive()["attributes"]["NORMAL"] = add_floats(std::vector(8, glm::vec3(1, 1, 0)));
    json["nodes"][0]["scale"] = {-2, 1, 1};
    EXPECT_TRUE(is_near(load().scene->attributes[0].normal, glm::normalize(glm::dvec3(-1, 2, 0))));
}

TEST_F(Gltf, JointsAloneMoveASkinnedMesh) {
    primitive()["attributes"]["JOINTS_0"] = add_floats(std::vector(8, glm::vec4(0)));
    primitive()["attributes"]["WEIGHTS_0"] = add_floats(std::vector(8, glm::vec4(1, 0, 0, 0)));
    json["nodes"] = R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"scale": [2, 1, 1]}])"_json;
    json["scenes"][0]["nodes"] = {0, 1};
    json["skins"] = R"([{"joints": [1]}])"_json;
    EXPECT_TRUE(is_box(load(), {3, 2.5, 3.5}));
}

TEST_F(Gltf, ASparseMorphTargetIsApplied) {
    std::string move;
    put(move, glm::vec3(0, 0, 4));
    json["accessors"].push_back(
        {{"componentType", 5126},
         {"type", "VEC3"},
         {"count", 8},
         {"sparse",
          {{"count", 1},
           {"values", {{"bufferView", add_view(move)}}},
           {"indices", {{"bufferView", add_view("\7")}, {"componentType", 5121}}}}}});
    primitive()["targets"] = R"([{"POSITION": 2}])"_json;
    json["meshes"][0]["weights"] = {0.5};
    EXPECT_TRUE(is_near(load().size, {1.5, 2.5, 5.5}));
}

TEST_F(Gltf, MeshoptViewsAreDecoded) {
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(8, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), binary.data(), 8, 12));
    const std::size_t view = add_view({packed.begin(), packed.end()});
    Json settings = json["bufferViews"][view];
    settings.update({{"mode", "ATTRIBUTES"}, {"count", 8}, {"byteStride", 12}});
    json["buffers"].push_back(
        R"({"extensions": {"EXT_meshopt_compression": {"fallback": true}}})"_json);
    json["bufferViews"][0].update(
        {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", settings}}}});
    EXPECT_TRUE(is_box(load()));
}

TEST_F(Gltf, ColoursAreLinearAlready) {
    primitive()["attributes"]["COLOR_0"] = add_floats(std::vector(8, glm::vec4(0.5)));
    EXPECT_TRUE(is_near(colour_at(load(), 0), glm::vec3(0.5)));
    load_material(R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 1]}})");
    EXPECT_TRUE(is_near(colour_at(load(), 0), {0.25, 0.5, 0}));
}

TEST_F(Gltf, GlassAndEmissionAreRead) {
    const Material glass = load_material(R"({"alphaMode": "MASK", "alphaCutoff": 0.25,
        "emissiveFactor": [1, 0.5, 0], "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_transmission": {"transmissionFactor": 0.75},
        "KHR_materials_volume": {"thicknessFactor": 1}}})");
    EXPECT_EQ(glass.emission, glm::vec3(4, 2, 0));
    EXPECT_EQ(glm::vec3(glass.ior, glass.transmission, glass.alpha_cutoff),
              glm::vec3(1.25, 0.75, 0.25));
    EXPECT_EQ(glass.alpha_mode, AlphaMode::mask);
    EXPECT_TRUE(glass.solid);
}

TEST_F(Gltf, SpecularGlossinessGoldBecomesAMetal) {
    const Material gold = load_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75}}})");
    EXPECT_TRUE(is_near(gold.base_colour, {1, 0.75, 0.25}));
    EXPECT_TRUE(is_near({gold.metallic, gold.roughness, 0}, {1, 0.25, 0}));
}

TEST_F(Gltf, GlossinessAndSpecularFactorsMultiplyTheirMap) {
    json["images"] = {{{"bufferView", add_view(tga({0x80FFFFFF}))}}};
    json["textures"] = R"([{"source": 0}])"_json;
    const Material material =
        load_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 1, 0], "glossinessFactor": 0.5,
        "specularGlossinessTexture": {"index": 0}}}})");
    const Model model = load();
    const auto texel = [&](const TextureUse& use) {
        return model.scene->texels.at(model.scene->textures.at(use.image).first_texel);
    };
    EXPECT_EQ(material.roughness, 1);
    EXPECT_EQ(texel(material.metallic_roughness_texture), pixel_of({0, 255 - 64, 255, 255}));
    EXPECT_EQ(texel(material.base_texture), 0xFFFFFF00);
}

TEST_F(Gltf, MissingNormalsAreFlatAndCostNoVertices) {
    const Shape shape = torus(2000);
    open(shape);
    const Model model = load();
    EXPECT_EQ(model.scene->positions.size(), shape.positions.size());
    for (std::size_t face = 0; face < shape.triangles.size(); ++face) {
        ASSERT_EQ(normal_at(model, face), model.scene->faces[face].normal);
    }
}

TEST_F(Gltf, AnOldVrmAvatarIsTurnedToTheFront) {
    json["extensions"]["VRM"] = Json::object();
    const Bounds bounds = bounds_at(load(), 0, -1);
    EXPECT_TRUE(is_near(bounds.low, {-1.5, 0, -3.5}));
    EXPECT_TRUE(is_near(bounds.high, {0, 2.5, 0}));
}

TEST_F(Gltf, ARequiredExtensionStopsTheLoadOnlyIfTheShapeMayNeedIt) {
    json["extensionsRequired"] = {"KHR_texture_basisu"};
    EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
    json["extensionsRequired"] = {"KHR_gaussian_splatting"};
    EXPECT_THAT(refusal("m.glb", file()),
                HasSubstr("requires the extension KHR_gaussian_splatting"));
}

TEST_F(Gltf, NodesWithSeveralParentsAreNotCalledCircular) {
    json["nodes"] = Json::array();
    for (int i = 1; i <= 30; ++i) json["nodes"].push_back({{"children", {i, i}}});
    json["nodes"].push_back({{"mesh", 0}});
    EXPECT_THAT(refusal("m.glb", file()), HasSubstr("limit of 1000000 copies"));
}

TEST_F(Gltf, ATextureHasItsWrapTransformAndCoordinates) {
    json["images"] = {{{"bufferView", add_view(tga({0xFF00FF00}))}}};
    json["samplers"] = R"([{"wrapS": 33071, "wrapT": 33648}])"_json;
    json["textures"] = R"([{"source": 0, "sampler": 0}])"_json;
    primitive()["attributes"]["TEXCOORD_1"] = add_floats(std::vector(8, glm::vec2(0.25, 0.5)));
    const TextureUse use = load_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {
        "index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {
        "offset": [5, 6], "scale": [2, 3], "rotation": 1.5707963}}}}})")
                               .base_texture;
    EXPECT_TRUE(use.present() && use.wrap_u == Wrap::clamp && use.wrap_v == Wrap::mirror);
    EXPECT_TRUE(is_near(use.to_u, {0, 3, 5}));
    EXPECT_TRUE(is_near(use.to_v, {-2, 0, 6}));
    EXPECT_EQ(load().scene->attributes[0].uv, glm::vec2(0.25, 0.5));
}

TEST_F(Gltf, FaultsAreNamed) {
    const Json sound = json;
    for (const auto& [where, value, cause] :
         {std::tuple("/nodes/0/children", "[0]", "contain each other"),
          {"/accessors/0/count", "7", "index 7 in a list of 7"},
          {"/accessors/1/count", "39", "cut short"},
          {"/accessors/1/count", "3e9", "the limit is 200000000"},
          {"/nodes/0/mesh", "4", "number 4 of its meshes"},
          {"/nodes/0/mesh", "\"box\"", "not valid glTF"},
          {"/buffers/0/uri", "\"gone.bin\"", "gone.bin was not found"},
          {"/meshes/0/primitives/0/mode", "1", "18 lines"}}) {
        json = sound;
        json[Json::json_pointer(where)] = Json::parse(value);
        EXPECT_THAT(refusal("m.glb", file()), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace twinray::test
