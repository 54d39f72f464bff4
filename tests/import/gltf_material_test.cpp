#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/import/materials/ranges.hpp"
#include "tests/import/gltf_fixture.hpp"

namespace twinray::test {
namespace {

using testing::ThrowsMessage;

/// Texture n is an image n + 1 texels wide.
class GltfMaterial : public Gltf {
protected:
    GltfMaterial() {
        for (int i = 0; i < 4; ++i) {
            json["images"][i]["bufferView"] = add_view(tga(std::vector<Pixel>(i + 1, 0xFF8080FF)));
            json["textures"][i]["source"] = i;
        }
    }

    Material with_extensions(const std::string& extensions) {
        return load_material(("{\"extensions\": {" + extensions + "}}").c_str());
    }

    /// Which of the file's textures the loaded material has in each of some slots.
    [[nodiscard]] std::vector<int> textures_in(
        const std::vector<TextureSlot::Member>& slots) const {
        const Model model = load();
        std::vector<int> numbers;
        for (const TextureSlot::Member slot : slots) {
            const TextureUse& use = model.scene->materials.at(0).*slot;
            numbers.push_back(model.scene->textures.at(use.image).size.width - 1);
        }
        return numbers;
    }
};

TEST_F(GltfMaterial, ClearCoatIsRead) {
    const Material paint = with_extensions(R"("KHR_materials_clearcoat": {
        "clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.25,
        "clearcoatTexture": {"index": 3}, "clearcoatRoughnessTexture": {"index": 1},
        "clearcoatNormalTexture": {"index": 2, "scale": 0.5}})");
    EXPECT_EQ(glm::vec3(paint.coat, paint.coat_roughness, paint.coat_normal_scale),
              glm::vec3(0.75, 0.25, 0.5));
    EXPECT_THAT(textures_in({&Material::coat_texture, &Material::coat_roughness_texture,
                             &Material::coat_normal_texture}),
                ElementsAre(3, 1, 2));
}

TEST_F(GltfMaterial, SheenAndSpecularAreRead) {
    const Material velvet = with_extensions(R"("KHR_materials_sheen": {
        "sheenColorFactor": [0, 0.5, 1], "sheenRoughnessFactor": 0.25,
        "sheenColorTexture": {"index": 3}, "sheenRoughnessTexture": {"index": 2}},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0],
        "specularTexture": {"index": 1}, "specularColorTexture": {"index": 0}})");
    EXPECT_EQ(glm::vec4(velvet.sheen, velvet.sheen_roughness), glm::vec4(0, 0.5, 1, 0.25));
    EXPECT_EQ(glm::vec4(velvet.specular_colour, velvet.specular), glm::vec4(2, 1, 0, 0.5));
    EXPECT_THAT(textures_in({&Material::sheen_texture, &Material::sheen_roughness_texture,
                             &Material::specular_texture, &Material::specular_colour_texture}),
                ElementsAre(3, 2, 1, 0));
}

TEST_F(GltfMaterial, AnisotropyAndIridescenceAreRead) {
    const Material metal = with_extensions(R"("KHR_materials_anisotropy": {
        "anisotropyStrength": 0.5, "anisotropyRotation": -2, "anisotropyTexture": {"index": 2}},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.25, "iridescenceIor": 1.75,
        "iridescenceThicknessMaximum": 800, "iridescenceTexture": {"index": 3},
        "iridescenceThicknessTexture": {"index": 1}})");
    EXPECT_EQ(glm::vec2(metal.anisotropy, metal.anisotropy_rotation), glm::vec2(0.5, -2));
    EXPECT_EQ(glm::vec4(metal.iridescence, metal.film_ior, metal.film_thickness),
              glm::vec4(0.25, 1.75, 100, 800));
    EXPECT_THAT(textures_in({&Material::anisotropy_texture, &Material::iridescence_texture,
                             &Material::film_thickness_texture}),
                ElementsAre(2, 3, 1));
}

TEST_F(GltfMaterial, OnlyASolidAbsorbsAndDisperses) {
    const std::string glass = R"("KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_dispersion": {"dispersion": 0.5}, "KHR_materials_volume": {
        "thicknessFactor": 9, "attenuationColor": [1, 0.5, 0], "attenuationDistance": 1})";
    const Material solid = with_extensions(glass);
    EXPECT_EQ(solid.dispersion, 0.5);
    EXPECT_EQ(solid.base_colour, glm::vec3(1));
    EXPECT_EQ(solid.absorption.x, 0);
    EXPECT_GT(solid.absorption.y, 0);
    EXPECT_TRUE(std::isfinite(solid.absorption.z) && solid.absorption.z > solid.absorption.y);

    const Material pane = with_extensions(replaced(glass, "9", "0"));
    EXPECT_FALSE(pane.solid || pane.is_layered());
}

TEST_F(GltfMaterial, LayersOfNoStrengthCostNothing) {
    EXPECT_FALSE(with_extensions(R"("KHR_materials_specular": {},
        "KHR_materials_clearcoat": {"clearcoatTexture": {"index": 0}},
        "KHR_materials_transmission": {"transmissionTexture": {"index": 0}},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 1,
        "attenuationColor": [1, 0, 0]})")
                     .is_layered());
    EXPECT_THAT(load().scene->textures, IsEmpty());
}

TEST_F(GltfMaterial, NumbersAreKeptInRange) {
    const Material wild = with_extensions(R"("KHR_materials_ior": {"ior": -3},
        "KHR_materials_clearcoat": {"clearcoatFactor": 7, "clearcoatRoughnessFactor": -1},
        "KHR_materials_sheen": {"sheenColorFactor": [9, -9, 0.5]},
        "KHR_materials_anisotropy": {"anisotropyStrength": 1e30})");
    EXPECT_EQ(glm::vec4(wild.ior, wild.coat, wild.coat_roughness, wild.anisotropy),
              glm::vec4(1, 1, 0, 1));
    EXPECT_EQ(wild.sheen, glm::vec3(1, 0, 0.5));
}

TEST_F(GltfMaterial, AnyTwoSetsOfCoordinatesAreRead) {
    primitive()["attributes"]["TEXCOORD_0"] = add_floats(std::vector(8, glm::vec2(0.25)));
    primitive()["attributes"]["TEXCOORD_2"] = add_floats(std::vector(8, glm::vec2(0.75)));
    const Material material = load_material(R"({"normalTexture": {"index": 0},
        "emissiveTexture": {"index": 0, "texCoord": 1}, "occlusionTexture": {"index": 0, "texCoord": 3},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"texCoord": 2}}}}})");
    EXPECT_FALSE(material.base_texture.second_uv);
    EXPECT_TRUE(material.normal_texture.second_uv);
    EXPECT_FALSE(material.emission_texture.present());
    const Model model = load();
    EXPECT_EQ(model.scene->attributes.at(0).uv, glm::vec2(0.75));
    EXPECT_EQ(model.scene->extras.at(0).second_uv, glm::vec2(0.25));
    EXPECT_THAT(model.warnings, ElementsAre("not drawn: emissiveTexture on a third UV set"));
}

TEST_F(GltfMaterial, OneWarningNamesAllThatIsNotDrawn) {
    json["extensionsUsed"] = {"KHR_materials_sheen", "EXT_lights_ies", "KHR_xmp_json_ld"};
    with_extensions(R"("KHR_materials_diffuse_transmission": {})");
    for (const int mode : {0, 1}) {
        Json other = primitive();
        other["mode"] = mode;
        json["meshes"][0]["primitives"].push_back(other);
    }
    EXPECT_THAT(load().warnings, ElementsAre("not drawn: 18 lines, 8 points, EXT_lights_ies, "
                                             "KHR_materials_diffuse_transmission"));
}

TEST_F(GltfMaterial, AVariantIsChosenByName) {
    json["extensions"]["KHR_materials_variants"]["variants"] =
        R"([{"name": "Plain"}, {"name": "Deep blue"}])"_json;
    json["materials"] = R"([{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 0, 1]}])"_json;
    primitive()["material"] = 0;
    primitive()["extensions"]["KHR_materials_variants"]["mappings"] =
        R"([{"material": 1, "variants": [1]}])"_json;
    const auto glow = [&](const char* variant) {
        return load({.variant = variant}).scene->materials.at(0).emission;
    };
    EXPECT_THAT(load().variants, ElementsAre("Plain", "Deep blue"));
    EXPECT_EQ(glow(""), glm::vec3(1, 0, 0));
    EXPECT_EQ(glow("Plain"), glm::vec3(1, 0, 0));
    EXPECT_EQ(glow("Deep blue"), glm::vec3(0, 0, 1));
    EXPECT_THAT([&] { glow("Red"); }, ThrowsMessage<std::runtime_error>(HasSubstr(
                                          "no variant 'Red', only 'Plain', 'Deep blue'")));
    EXPECT_THAT([] { load_model(sample("ref_box.obj"), {.variant = "Red"}); },
                ThrowsMessage<std::runtime_error>(HasSubstr("no variant 'Red'")));
}

TEST_F(GltfMaterial, ASpotsConeIsKeptInRange) {
    json["extensions"]["KHR_lights_punctual"]["lights"] =
        R"([{"type": "spot", "spot": {"innerConeAngle": 3, "outerConeAngle": 2}}])"_json;
    json["nodes"][0]["extensions"]["KHR_lights_punctual"]["light"] = 0;
    const FileLight spot = load().scene->lights.at(0);
    EXPECT_EQ(spot.outer_angle, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(spot.inner_angle, spot.outer_angle);

    json["extensions"]["KHR_lights_punctual"]["lights"][0]["type"] = "disc";
    EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("a light is left out")));
}

TEST_F(GltfMaterial, ALightBelowAHiddenNodeIsOff) {
    json["extensions"]["KHR_lights_punctual"]["lights"] = R"([{"type": "point"}])"_json;
    json["nodes"] = R"([{"mesh": 0, "children": [1]}, {"children": [2]},
        {"extensions": {"KHR_lights_punctual": {"light": 0}}}])"_json;
    EXPECT_EQ(load().scene->lights.size(), 1);
    json["nodes"][1]["extensions"]["KHR_node_visibility"]["visible"] = false;
    EXPECT_THAT(load().scene->lights, IsEmpty());
}

/// The last material of a sample that opens without a warning.
Material material_of(const std::string& name) {
    const Model model = load_model(sample(name));
    EXPECT_THAT(model.warnings, IsEmpty()) << name;
    return model.scene->materials.back();
}

TEST(MaterialSamples, SamplersAndCoordinatesAreRead) {
    EXPECT_TRUE(material_of("gltf_nearest.gltf").base_texture.nearest);
    EXPECT_FALSE(material_of("ref_nearest.gltf").base_texture.nearest);
    EXPECT_FALSE(material_of("gltf_grazing_texture.gltf").base_texture.nearest);
    EXPECT_TRUE(material_of("gltf_emissive_second_uv.gltf").emission_texture.second_uv);
    EXPECT_FALSE(material_of("ref_emissive.gltf").emission_texture.second_uv);
}

TEST(MaterialSamples, UnlitKeepsItsColour) {
    const Material unlit = material_of("gltf_unlit.gltf");
    EXPECT_TRUE(unlit.unlit);
    EXPECT_TRUE(is_near(unlit.base_colour, {0.6, 0.2, 0.05}));
}

TEST(MaterialSamples, HighIndicesOfRefractionAreKept) {
    EXPECT_EQ(material_of("gltf_ior_with_specular.gltf").ior, 1000);
    const Material gold = material_of("gltf_ior_zero.gltf");
    EXPECT_EQ(gold.ior, importer::infinite_ior);
    EXPECT_TRUE(is_near(gold.specular_colour, {1, 0.77, 0.34}));
}

TEST(MaterialSamples, TransmissionIsRead) {
    const Material pane = material_of("gltf_frosted_pane.gltf");
    EXPECT_TRUE(pane.transmission == 1 && pane.roughness == 0.6F && !pane.solid);
    const Material metal = material_of("gltf_metal_with_transmission.gltf");
    EXPECT_TRUE(metal.transmission == 1 && metal.metallic == 1);
    const Model textured = load_model(sample("gltf_transmission_texture.gltf"));
    EXPECT_TRUE(textured.scene->materials.at(0).transmission_texture.present());
}

TEST(MaterialSamples, AbsorptionIgnoresTheNodesScale) {
    const Material scaled = material_of("gltf_volume_scaled.gltf");
    EXPECT_TRUE(is_near(scaled.absorption, material_of("ref_volume_scaled.gltf").absorption));
    EXPECT_NEAR(scaled.absorption.x / scaled.absorption.y, std::log(0.1) / std::log(0.5), 1e-4);
}

TEST(MaterialSamples, VertexAlphaIsRead) {
    const Model model = load_model(sample("gltf_vertex_alpha.gltf"));
    EXPECT_EQ(std::ranges::min(model.scene->extras, {}, &VertexExtras::alpha).alpha, 0.25);
}

}  // namespace
}  // namespace twinray::test
