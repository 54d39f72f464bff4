#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

constexpr glm::vec3 red(1, 0, 0);
/// sRGB 128 in linear light.
constexpr double half_tone = 0.21586;

std::string square_ply(std::string_view elements, std::string_view data) {
    return fmt::format(
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        "property float z\n{}end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n{}",
        elements, data);
}

TEST(Ply, StripsRestartAndKeepTheirWinding) {
    const Model model = load_bytes(
        "m.ply", square_ply("element tristrips 1\nproperty list int int vertex_indices\n",
                            "10 0 1 2 3 3 -1 0 1 2 -1\n"));
    ASSERT_EQ(model.scene->faces.size(), 3);
    EXPECT_EQ(model.dropped_triangles, 0);
    for (const Face& face : model.scene->faces) EXPECT_TRUE(is_near(face.normal, {0, 0, 1}));
}

TEST(Ply, FaceColoursDoNotBleed) {
    const Model model = load_bytes(
        "m.ply", square_ply("element face 2\nproperty list uchar int vertex_index\n"
                            "property uchar red\nproperty uchar green\nproperty uchar blue\n",
                            "3 0 1 2 255 0 0\n3 2 1 3 0 128 0\n"));
    for (int k = 0; k < 3; ++k) {
        EXPECT_TRUE(is_near(colour_at(model, 0, k), red));
        EXPECT_TRUE(is_near(colour_at(model, 1, k), {0, half_tone, 0}));
    }
}

TEST(Ply, MeshLabTexturesAreRead) {
    const Folder folder;
    folder.write("skin 1.tga", tga({0xFF00FF00}));
    const Model model = load_model(folder.write(
        "m.ply",
        square_ply("comment TextureFile skin 1.tga\nelement face 1\n"
                   "property list uchar int vertex_indices\nproperty list uchar float texcoord\n"
                   "property uchar red\nproperty uchar green\nproperty uchar blue\n",
                   "3 0 1 2 6 0 0 .5 0 0 .25 0 255 0\n")));
    EXPECT_TRUE(is_near(colour_at(model, 0), {1, 1, 1})) << "the face repeats the texture's green";
    EXPECT_EQ(model.scene->textures.size(), 1);
    EXPECT_EQ(model.scene->attributes[model.scene->faces[0].corners.z].uv, glm::vec2(0, 0.25));
}

TEST(Ply, ElementsComeInAnyOrderAmongUnknownOnes) {
    const Model model = load_bytes(
        "m.ply",
        "ply\nformat ascii 1.0\nelement camera 1\nproperty list uchar float view\nelement face 1\n"
        "property list uchar int vertex_indices\nelement vertex 3\nproperty float quality\n"
        "property float z\nproperty float y\nproperty float x\nend_header\n2 7 7\n3 0 1 2\n9 0 0 "
        "0\n9 0 0 2\n9 0 3 0");
    EXPECT_TRUE(is_near(model.size, {2, 3, 0}));
}

TEST(Ply, EitherByteOrderWithFloatsOrDoubles) {
    for (const auto order : {std::endian::little, std::endian::big}) {
        for (const bool doubles : {false, true})
            EXPECT_TRUE(is_box(load_bytes("m.ply", to_ply(box(), order, doubles))));
    }
}

TEST(Stl, ACountOfZeroMeansTheRestOfTheFile) {
    EXPECT_EQ(load_bytes("m.stl", to_binary_stl(box()).replace(80, 1, 1, '\0')).scene->faces.size(),
              12);
}

TEST(Stl, ABinaryHeaderMayStartLikeText) {
    for (const std::string start :
         {"\xEF\xBB\xBFsolid", "\xFF\xFE", "solid a\nfacet\nouter loop\n"}) {
        EXPECT_TRUE(is_box(
            load_bytes("m.stl", to_binary_stl(box()).replace(0, start.size(), start), y_up)));
    }
}

TEST(Stl, BothKindsOfFacetColourAreRead) {
    std::string viscam = to_binary_stl(box());
    std::string magics = std::string(viscam).replace(0, 10, "COLOR=\x01\x80\x01\xFF");
    EXPECT_TRUE(
        is_near(colour_at(load_bytes("m.stl", viscam.replace(132, 2, "\x00\xFC", 2)), 0), red));
    const Model model = load_bytes("m.stl", magics.replace(132, 2, "\x1F\x00", 2));
    EXPECT_TRUE(is_near(colour_at(model, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 1), {0, half_tone, 0}, 1e-3));
}

TEST(Stl, MeshLabMixesTheTwoKinds) {
    constexpr std::string_view comment = "COLOR=\x7F\x7F\x7F MATERIAL=";
    std::string file = to_binary_stl(box()).replace(0, comment.size(), comment);
    const Model model = load_bytes("m.stl", file.replace(132, 2, "\x1F\x80"));
    EXPECT_TRUE(is_near(colour_at(model, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 1), glm::vec3(default_grey)));
}

TEST(Stl, SeveralSolidsInCapitalsAreOneModel) {
    std::string second = to_text_stl(box({1, 1, 1}, {2, 0, 0}));
    for (char& c : second) c = static_cast<char>(std::toupper(c));
    EXPECT_NEAR(volume(load_bytes("m.stl", to_text_stl(box({1, 1, 1})) + second)), 2, 1e-4);
}

TEST(Obj, OddButUsualSyntaxIsRead) {
    const Model model =
        load_bytes("m.obj",
                   "# a comment \\\nv +0 0. 0 1\nv 2, 0, 0 # here too\nv 0 \\\r\n 3e0 0\n"
                   "v 1.#QNAN nan 0\ng\nf 1/9/ 2// 3/0/0\nf 1 2 4\nf 1 2 2");
    EXPECT_TRUE(is_near(model.size, {2, 3, 0}));
    EXPECT_EQ(model.dropped_triangles, 2);
}

TEST(Obj, ColoursMayRunTo255) {
    const Model model =
        load_bytes("m.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 128 0\nv 0 1 0 1 1 1\nf 1 2 3\n");
    EXPECT_TRUE(is_near(colour_at(model, 0, 1), {0, half_tone, 0}));
    EXPECT_TRUE(is_near(colour_at(model, 0, 2), {0, 0, 0}, 1e-3));
}

TEST(Obj, ZbrushPolypaintIsRead) {
    const Model model = load_bytes(
        "m.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff000000008000\r\n#MRGB 80FF0000\r\nf 1 2 3\n");
    EXPECT_TRUE(is_near(colour_at(model, 0, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 0, 1), {0, half_tone, 0}));
    EXPECT_TRUE(is_near(colour_at(model, 0, 2), red));
}

TEST(Obj, NurbsSurfacesAreNamed) {
    const std::string surface = "cstype bspline\ndeg 1 1\nsurf 0 1 0 1 1 2 3 3\nend\n";
    EXPECT_THAT(refusal("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + surface + surface),
                HasSubstr("2 NURBS surfaces and no triangles"));
    EXPECT_THAT(load_bytes("m.obj", to_obj(box()) + surface).warnings,
                ElementsAre(HasSubstr("NURBS")));
}

TEST(Obj, AMaterialLastsAcrossChunks) {
    const Folder folder;
    folder.write("my colours.mtl", "newmtl bright red\nKd 1 0 0\n");
    const Model model = load_model(folder.write(
        "m.obj", "mtllib My Colours.mtl\nusemtl bright red\n" + to_obj(torus(150'000))));
    EXPECT_EQ(model.scene->materials.size(), 1);
    EXPECT_TRUE(is_near(colour_at(model, model.scene->faces.size() - 1), red));
}

TEST(Off, ColoursAndARunTogetherHeaderAreRead) {
    const Model model =
        load_bytes("m.off",
                   "# square\nCOFF4 2 0\n0 0 0 1 0 0 1\n1 0 0 1 0 0 1\n0 1 0 1 0 0 1\n"
                   "1 1 0 1 0 0 1\n3 0 1 2\n3 2 1 3 0 128 0\n");
    EXPECT_TRUE(is_near(colour_at(model, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 1), {0, half_tone, 0}));
}

TEST(Tri, IndicesCountAcrossBlocks) {
    const Shape shape = box();
    for (const bool coloured : {false, true}) {
        std::string bytes = coloured ? "\xEF\xBE\xAD\xDE" : "";
        for (const unsigned block : {0, 1}) {
            put(bytes, 4U);
            for (unsigned i = 0; i < 4; ++i) put(bytes, glm::vec3(shape.positions[4 * block + i]));
            put(bytes, 12 * block);
            for (unsigned i = 0; i < 12 * block; ++i) {
                put(bytes, shape.triangles[i]);
                if (coloured) put(bytes, red);
            }
        }
        const Model model = load_bytes("m.tri", bytes);
        EXPECT_TRUE(is_box(model, {1.5, 3.5, 2.5}));
        EXPECT_TRUE(is_near(colour_at(model, 0), coloured ? red : glm::vec3(default_grey)));
    }
}

TEST(Ply, TheWholeFileDecidesTheScaleOfFloatColours) {
    const Model model = load_model(sample("ply_float_colours.ply"));
    const auto has_colour = [&](glm::vec3 colour) {
        return std::ranges::any_of(model.scene->attributes, [&](const VertexAttributes& vertex) {
            return glm::distance(vertex.colour, colour) < 1e-4;
        });
    };
    EXPECT_TRUE(has_colour(glm::vec3(0.0003)));
    EXPECT_TRUE(has_colour({0.5776, 0, 0}));
}

TEST(Ply, BlenderWritesZUp) {
    const std::string file = to_ply(box(), std::nullopt);
    for (const std::string words : {"by Blender 3.4.1", "in Blender version 4.2.0"}) {
        const std::string signed_file =
            replaced(file, "element", "comment Created " + words + "\nelement");
        EXPECT_TRUE(is_box(load_bytes("m.ply", signed_file), {1.5, 3.5, 2.5}));
    }
}

TEST(Ply, SplatsAreNamed) {
    EXPECT_THAT(refusal("m.ply",
                        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\n"
                        "property float y\nproperty float rot_0\nend_header\n0 0 1\n"),
                HasSubstr("Gaussian splat scene, which Twinray does not read"));
}

TEST(Off, TheWholeFileDecidesTheScaleOfColours) {
    const Model model =
        load_bytes("m.off", "OFF 3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 1 1 1\n3 2 1 0 255 0 0\n");
    EXPECT_TRUE(is_near(colour_at(model, 0), glm::vec3(0.0003)));
    EXPECT_TRUE(is_near(colour_at(model, 1), red));
}

TEST(Off, BinaryFilesOpen) {
    EXPECT_NEAR(area(load_model(sample("off_binary.off"))), 0.5, 1e-6);

    std::string file = "STCOFF BINARY\r\n";
    const auto add = [&](auto... values) {
        (put(file, __builtin_bswap32(std::bit_cast<std::uint32_t>(values))), ...);
    };
    add(3, 2, 0);
    for (const glm::vec2 at : {glm::vec2(0, 0), {2, 0}, {0, 3}}) {
        add(at.x, at.y, 0.0F, 1.0F, 0.0F, 0.0F, 1.0F, 0.5F, 0.5F);
    }
    add(3, 0, 1, 2, 0, 3, 2, 1, 0, 3, 0.0F, 0.0F, 1.0F);
    const Model model = load_bytes("m.off", file);
    EXPECT_TRUE(is_near(model.size, {2, 3, 0}));
    EXPECT_TRUE(is_near(colour_at(model, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 1), {0, 0, 1}));
    EXPECT_THAT(refusal("m.off", file.substr(0, file.size() - 2)), HasSubstr("cut short"));
}

TEST(Obj, SmoothingGroupsDecideTheSharpEdges) {
    // Two faces at a right angle, and then two that are nearly in one plane.
    const auto normals = [](std::string_view height, std::string_view first,
                            std::string_view second) {
        const Model model = load_bytes(
            "m.obj",
            fmt::format("v 0 0 0\nv 0 0 1\nv 1 {0} 0\nv -1 {0} 0\n{1}\nf 1 2 3\n{2}\nf 2 1 4\n",
                        height, first, second));
        return std::pair(normal_at(model, 0, 0), normal_at(model, 1, 1));
    };
    const auto is_smooth = [](auto pair) { return glm::distance(pair.first, pair.second) < 1e-5; };
    EXPECT_TRUE(is_near(normals("1", "s 1", "").first, {0, 1, 0}));
    EXPECT_TRUE(is_smooth(normals("1", "s 7", "s off\ns 7")));
    EXPECT_TRUE(is_smooth(normals("1", "s on", "")));
    EXPECT_FALSE(is_smooth(normals("1", "", "")));
    EXPECT_TRUE(is_smooth(normals("0.1", "", "")));
    EXPECT_FALSE(is_smooth(normals("0.1", "s 1", "s 2")));
    EXPECT_FALSE(is_smooth(normals("0.1", "s off", "")));
    EXPECT_FALSE(is_smooth(normals("0.1", "s 1", "s 0")));
}

TEST(Obj, ASmoothingGroupLastsThroughALargeFile) {
    const std::string text = to_obj(box());
    const std::size_t middle = text.find("\nf ", text.find("\nf ") + 30);
    const Model model = load_bytes("m.obj", "s 1\n" + text.substr(0, middle) +
                                                std::string(5 << 20, '\n') + text.substr(middle));
    EXPECT_EQ(model.scene->positions.size(), 8);
    for (int face = 0; face < 12; ++face)
        EXPECT_GT(glm::length(normal_at(model, face) - model.scene->faces[face].normal), 0.3);
}

}  // namespace
}  // namespace twinray::test
