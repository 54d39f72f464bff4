// Image formats, and what is inferred from a colour texture.

#include <fmt/core.h>

#include "os/mapped_file.hpp"
#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

constexpr Pixel leaf = 0xFF20A030;
constexpr Pixel clear = 0x00000000;

/// A DDS file of one 4x4 block, in a format of DXGI's.
std::string dds(std::uint32_t format, std::uint64_t low, std::uint64_t high) {
    std::array<std::uint32_t, 37> header{0x20534444, 124, 0x1007, 4, 4};
    header[19] = 32;
    header[20] = 4;
    header[21] = 0x30315844;  // "DX10"
    header[27] = 0x1000;
    header[32] = format;
    header[33] = 3;
    header[35] = 1;
    std::string bytes;
    put(bytes, header);
    put(bytes, std::array{low, high});
    return bytes;
}

class Textures : public testing::Test {
protected:
    /// A card whose u runs from 0 to `reach`, with these numbers after each vertex.
    static std::string card(std::string_view colour = "", double reach = 1) {
        return fmt::format(
            "v 0 0 0 {0}\nv 1 0 0 {0}\nv 1 1 0 {0}\nv 0 1 0 {0}\nvt 0 0\nvt {1} 0\nvt {1} 1\nvt 0 "
            "1\n"
            "f 1/1 2/2 3/3 4/4\n",
            colour, reach);
    }

    /// Each of its faces shows the whole texture.
    static std::string tetrahedron() {
        return "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
               "f 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3\n";
    }

    Model load(const std::string& image, const std::string& faces = card(),
               const std::string& definition = "map_Kd image") {
        folder.write("image", image);
        folder.write("m.mtl", "newmtl m\n" + definition + "\nnewmtl bare\nKd 0.75\n");
        return load_model(folder.write("m.obj", "mtllib m.mtl\nusemtl m\n" + faces));
    }

    bool is_cut_out(const std::vector<Pixel>& row, const std::string& faces = card()) {
        return load(tga(row), faces).scene->materials.at(0).alpha_mode != AlphaMode::opaque;
    }

    static std::string file(const char* name) {
        return std::string(os::MappedFile(sample(name)).bytes());
    }

    Folder folder;
};

class OpenImageIo : public Textures {
    void SetUp() override {
        if (!TWINRAY_HAS_IMAGES) GTEST_SKIP() << "built without OpenImageIO";
    }
};

TEST_F(OpenImageIo, TheTiffAndDdsSamplesAreTextured) {
    const Model expected = load_model(sample("ref_quads.obj"));
    for (const char* name : {"obj_tiff_texture.obj", "fbx_dds_texture.fbx"}) {
        const Model model = load_model(sample(name));
        EXPECT_EQ(model.scene->texels, expected.scene->texels) << name;
        EXPECT_TRUE(is_near(colour_at(model, 0), {1, 1, 1})) << name;
    }
}

TEST_F(OpenImageIo, TiledSixteenBitTiffAndExrGiveThePngsTexels) {
    const Model expected = load(file("tex_quads.png"));
    for (const char* name : {"tex_quads_deep.tif", "tex_quads_linear.exr"}) {
        EXPECT_EQ(load(file(name)).scene->texels, expected.scene->texels) << name;
    }
}

TEST_F(OpenImageIo, AnExrIsEncodedOnlyAsAColour) {
    const std::string image = file("tex_normals.exr");
    EXPECT_EQ(load(image, card(), "norm image").scene->texels.at(0), 0xFF8080FF);
    EXPECT_EQ(load(image).scene->texels.at(0), load(tga({0xFFBCBCFF})).scene->texels.at(0));
}

TEST_F(OpenImageIo, NewerDdsBlocksAreDecoded) {
    // BC7's mode 6, with red and alpha at both ends full.
    constexpr std::uint64_t red_block = 0x40 | 0x3FFFULL << 7 | 0x7FFFULL << 49;
    const glm::uvec4 red = channels_of(load(dds(98, red_block, 1)).scene->texels.at(0));
    EXPECT_TRUE(is_near(red, {255, 0, 0}, 8));
    // BC5, with both axes at their middle.
    EXPECT_EQ(load(dds(83, 0x8080, 0x8080), card(), "norm image").scene->texels.at(0), 0xFF8080FF);
}

TEST_F(OpenImageIo, ATextureThatIsCutShortIsLeftOut) {
    for (const char* name : {"scan_colour.tif", "tex_quads_linear.exr", "game_colour.dds"}) {
        const std::string whole = file(name);
        EXPECT_THAT(load(whole.substr(0, whole.size() / 2)).warnings,
                    ElementsAre(HasSubstr("cut short or corrupt")))
            << name;
    }
}

TEST_F(Textures, AlphaIsACutOutOnlyWhereItPlainlyIsOne) {
    EXPECT_TRUE(is_cut_out({clear, leaf, leaf, 0x8020A030, clear}));
    EXPECT_TRUE(is_cut_out({leaf, clear}, tetrahedron()));
    EXPECT_FALSE(is_cut_out({clear, clear}));
    EXPECT_FALSE(is_cut_out({clear, 0x4020A030, 0x8020A030, 0xC020A030, leaf})) << "gloss";
    EXPECT_FALSE(is_cut_out({leaf, clear}, card("", 0.45))) << "an atlas's unused half";

    const std::vector<Pixel> sparse{clear, clear, clear, clear, leaf, clear, clear, clear};
    EXPECT_TRUE(is_cut_out(sparse));
    EXPECT_FALSE(is_cut_out(sparse, tetrahedron()));
}

TEST_F(Textures, AStatedMaskDoesNotHideAWholeSolid) {
    const Model model = load(tga({clear, leaf}), to_obj(box()), "map_Kd image\nmap_d image");
    EXPECT_FALSE(model.scene->materials.at(0).lets_light_through());
}

TEST_F(Textures, ColoursThatAreStoredTwiceAreAppliedOnce) {
    const std::string painted = card("0.125 0.63 0.19");
    const Model model = load(tga({leaf}), painted + "usemtl bare\nf 3/3 2/2 1/1\n");
    EXPECT_TRUE(is_near(colour_at(model, 0), {1, 1, 1}));
    const glm::vec3 of_vertices = colour_at(model, 2);
    EXPECT_TRUE(is_near(of_vertices, {0.0143, 0.3547, 0.0301}, 1e-3));
    EXPECT_TRUE(is_near(colour_at(load("", painted, "map_Kd gone.png"), 0), of_vertices));
    EXPECT_TRUE(is_near(colour_at(load(tga({0xFF808080}), card("0.5 0.5 0.5")), 0), {1, 1, 1}));
}

}  // namespace
}  // namespace twinray::test
