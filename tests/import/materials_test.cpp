#include "core/import/io/text_encoding.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

class Materials : public testing::Test {
protected:
    Model load(const std::string& definition) {
        folder.write("model/m.mtl", "newmtl unused\nmap_Kd unused.png\nnewmtl m\n" + definition);
        return load_model(folder.write("model/m.obj", "mtllib m.mtl\nusemtl m\n" + to_obj(box())));
    }

    Material material(const std::string& definition) {
        return load(definition).scene->materials.at(0);
    }

    Folder folder;
};

TEST_F(Materials, TexturesAreFoundWhereverTheyMoved) {
    folder.write("model/Maps/Wood Grain.TGA", tga({0xFF00FF00}));
    folder.write("model/Map #1.tga", tga({0xFF00FF00}));
    folder.write("textures/far.tga", tga({0xFF00FF00}));
    for (const std::string written :
         {"Maps/Wood Grain.TGA", "maps\\wood grain.tga", "wood grain.tga", "\"Wood Grain.TGA\"",
          "C:\\Users\\me\\Maps\\Wood Grain.TGA", "/home/me/old/wood%20grain.tga",
          "-bm 1 -s 2 2 Maps/Wood Grain.TGA", "Wood Grain.TGA -bm 0.5", "far.tga",
          "far.tga # the # wood", "\"far.tga\"#wood", "far.tga -bm 2 # deep", "Map #1.tga # third",
          "old/far.psd"}) {
        const Model model = load("map_Kd " + written);
        EXPECT_EQ(model.scene->textures.size(), 1) << written;
        EXPECT_THAT(model.warnings, IsEmpty()) << written;
    }
}

TEST_F(Materials, ABadTextureIsNamedAndTheModelStaysVisible) {
    folder.write("model/text.png", "not a picture");
    folder.write("model/wide.tga", tga(std::vector<Pixel>(max_image_side + 1)));
    for (const auto& [name, cause] : {std::pair<std::string, std::string>("gone.png", "not found"),
                                      {"text.png", "not a PNG"},
                                      {"wide.tga", "the limit is 16384"}}) {
        const Model model = load("Kd 0 0 0\nmap_Kd " + name);
        EXPECT_THAT(model.warnings, ElementsAre(AllOf(HasSubstr(name), HasSubstr(cause))));
        EXPECT_EQ(colour_at(model, 0), glm::vec3(default_grey));
    }
}

TEST_F(Materials, VertexColoursTintATexture) {
    folder.write("m.mtl", "newmtl m\nmap_Kd t.tga\n");
    folder.write("t.tga", tga({0xFFFFFFFF}));
    const Model model = load_model(folder.write(
        "m.obj",
        "mtllib m.mtl\nusemtl m\nv 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0\nvt 1 1\n"
        "f 1/1 2/2 3/1"));
    EXPECT_EQ(model.scene->textures.size(), 1);
    EXPECT_TRUE(is_near(colour_at(model, 0), {1, 0, 0}));
}

TEST_F(Materials, AColourTintsATextureUnlessItsWriterReplacesIt) {
    folder.write("model/t.tga", tga({0xFF00FF00}));
    EXPECT_NEAR(material("Kd 0.6 0.2 0.2\nmap_Kd t.tga").base_colour.x, 0.3185, 1e-3);
    EXPECT_TRUE(is_near(material("Kd 0.4 0.4 0.4\nmap_Kd t.tga").base_colour, {1, 1, 1}));
    for (const std::string header : {"#\n# Exported from SketchUp", "# Blender MTL File: 'None'"}) {
        folder.write("model/m.mtl", header + "\nnewmtl m\nKd 0 0.8 0\nmap_Kd t.tga\n");
        EXPECT_TRUE(is_near(colour_at(load_model(folder.path() / "model/m.obj"), 0), {1, 1, 1}));
    }
}

TEST_F(Materials, TheWidestTextureOpens) {
    folder.write("model/t.tga", tga(std::vector<Pixel>(max_image_side)));
    EXPECT_EQ(load("map_Kd t.tga").scene->textures.at(0).size.width, max_image_side);
}

TEST_F(Materials, AMissingLibraryIsNamed) {
    const Model model = load_bytes("m.obj", "mtllib gone.mtl\nusemtl m\n" + to_obj(box()));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("gone.mtl")));
    EXPECT_EQ(colour_at(model, 0), glm::vec3(default_grey));
}

TEST_F(Materials, MapOptionsApplyToAnImageWhoseVPointsUp) {
    folder.write("model/t.tga", tga({0xFF00FF00}));
    const TextureUse use = material("map_Kd -clamp on -o 0.25 0.5 -s 2 3 1 t.tga").base_texture;
    EXPECT_EQ(use.wrap_u, Wrap::clamp);
    EXPECT_EQ(use.to_u, glm::vec3(2, 0, 0.25));
    EXPECT_EQ(use.to_v, glm::vec3(0, -3, 0.5));
}

TEST_F(Materials, NothingTurnsInvisibleByAccident) {
    folder.write("model/clear.tga", tga({0x0000FF00}));
    for (const char* definition :
         {"d 0", "Tr 1", "d 1\nTr 1", "illum 4\nTf 1 1 1", "map_Kd clear.tga"}) {
        EXPECT_FALSE(material(definition).lets_light_through()) << definition;
    }
    EXPECT_EQ(load("map_Kd clear.tga\nmap_d clear.tga").scene->texels.at(0) >> 24, 255);
}

TEST_F(Materials, StatedTransparencyIsKept) {
    EXPECT_EQ(material("d 0.25").opacity, 0.25);
    EXPECT_EQ(material("Tr 0.25").opacity, 0.75);
    EXPECT_EQ(material("illum 7\nd 0.25\nNi 1.3").transmission, 0.75);
    folder.write("model/colour.tga", tga({0xFF00FF00}));
    folder.write("model/mask.tga", tga({0xFFFFFFFF, 0xFF000000}));
    const Model model = load("map_Kd colour.tga\nmap_d mask.tga");
    EXPECT_TRUE(model.scene->materials[0].lets_light_through());
    EXPECT_EQ(model.scene->texels.at(1), 0x0000FF00);
    EXPECT_EQ(model.scene->texels.at(0), 0xFF00FF00);
}

TEST_F(Materials, GlassIsClearWhateverItsDiffuseColour) {
    for (const char* definition :
         {"Kd 0 0 0\nillum 6", "Kd 0.01\nTf 0.1 0.1 0.1\nNi 1.5\nillum 7", "Kd 1\nd 1\nillum 7",
          "Kd 0\nd 0.1\nillum 7", "Kd 0\nTf 0.9\nillum 4"}) {
        const Material glass = material(definition);
        EXPECT_EQ(glass.transmission, 1) << definition;
        EXPECT_EQ(glass.roughness, 0) << definition;
        EXPECT_GT(glass.base_colour.y, 0.75) << definition;
    }
    const Material bottle = material("Kd 0.8\nTf 0 1 0\nNi 1.4\nillum 7");
    EXPECT_TRUE(is_near(bottle.base_colour, {0, 1, 0}));
    EXPECT_TRUE(bottle.refracts());
    EXPECT_EQ(material("Kd 0.5\nTf 0.25 0.25 0.25\nillum 4").opacity, 0.25);
}

TEST_F(Materials, AMirrorHasItsSpecularColour) {
    const Material gold = material("Kd 0 0 0\nKs 1 0.5 0\nillum 3");
    EXPECT_TRUE(is_near(gold.base_colour, {1, 0.214, 0}, 1e-3));
    EXPECT_EQ(gold.metallic, 1);
    EXPECT_EQ(gold.roughness, 0);
    EXPECT_EQ(material("Kd 0.8 0 0\nKs 0.5\nillum 3").metallic, 0);
}

TEST_F(Materials, ANameInACodePageFindsTheOneFileThatFits) {
    const std::string gbk = "\xC4\xBE\xCE\xC6.tga";
    folder.write("model/plain.tga", tga({0xFF00FF00}));
    folder.write("model/大理石地板.tga", tga({0xFF00FF00}));
    folder.write("model/木纹.tga", tga({0xFF00FF00}));
    folder.write("model/Maps/Grün.tga", tga({0xFF00FF00}));
    folder.write("model/テスト2.tga", tga({0xFF00FF00}));
    for (const std::string& name : {gbk, std::string("maps\\gr\xFCn.tga"), std::string("GRÜN.TGA"),
                                    std::string("\x83\x65\x83\x58\x83\x67\x32.tga")}) {
        EXPECT_THAT(load("map_Kd " + name).warnings, IsEmpty()) << name;
    }
    folder.write("model/石头.tga", tga({0xFF00FF00}));
    EXPECT_THAT(
        load("map_Kd " + gbk).warnings,
        ElementsAre(AllOf(HasSubstr("Windows code page"), testing::Truly(importer::is_utf8))));
}

TEST_F(Materials, ColoursAreSrgbExceptFromBlender) {
    EXPECT_NEAR(material("Kd 0.5").base_colour.y, 0.214, 1e-3);
    folder.write("model/m.mtl", "# Blender 4.2 MTL File\nnewmtl m\nKd 0.5 0.5 0.5\n");
    EXPECT_EQ(colour_at(load_model(folder.path() / "model/m.obj"), 0), glm::vec3(0.5));
}

TEST_F(Materials, BlendersMetalAndRoughnessAreUnpacked) {
    const auto from_blender = [&](const std::string& definition) {
        folder.write("m.mtl", "# Blender 3.4.1 MTL File\nnewmtl m\n" + definition);
        return load_model(folder.write("m.obj", "mtllib m.mtl\nusemtl m\n" + to_obj(box())))
            .scene->materials.at(0);
    };
    const Material metal = from_blender("Ns 640\nKa 0.75 0.75 0.75\nillum 3");
    EXPECT_EQ(metal.metallic, 0.75);
    EXPECT_NEAR(metal.roughness, 0.2, 1e-5);
    EXPECT_EQ(from_blender("Ns 250\nKa 1 1 1\nillum 2").metallic, 0);
    EXPECT_EQ(from_blender("Ns 96\nd 0.25\nillum 7").roughness, 0);
}

TEST_F(Materials, ShininessBecomesRoughness) {
    EXPECT_NEAR(material("Ns 30").roughness, 0.5, 1e-5);
    EXPECT_LT(material("Ns 900").roughness, 0.25);
    EXPECT_GT(material("Ns 900\nKs 0 0 0").roughness, 0.8);
    EXPECT_EQ(material("Ns 900\nPr 0.75").roughness, 0.75);
    EXPECT_EQ(material("Pm 7").metallic, 1);
}

TEST_F(Materials, AHeightMapIsNotTakenForANormalMap) {
    folder.write("model/heights.tga", tga({0xFF808080}));
    folder.write("model/normals.tga", tga({0xFF8080FF}));
    EXPECT_FALSE(material("map_Bump heights.tga").normal_texture.present());
    EXPECT_TRUE(material("map_Bump normals.tga").normal_texture.present());
}

}  // namespace
}  // namespace twinray::test
