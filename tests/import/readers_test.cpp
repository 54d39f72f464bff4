#include <fmt/core.h>
#include <zip.h>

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
    EXPECT_TRUE(is_near(colour_at(model, 0), {0, 1, 0}));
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

Model load_3mf(const std::string& main_part, const std::string& other_part,
               const char* other_name = "3D/Objects/other.model") {
    const Folder folder;
    const std::string path = folder.path() / "m.3mf";
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    const auto add = [&](const char* name, std::string_view text) {
        zip_file_add(zip, name, zip_source_buffer(zip, text.data(), text.size(), 0), 0);
    };
    add("3D/main.model", main_part);
    add(other_name, other_part);
    add("_rels/.rels",
        R"(<Relationships><Relationship Target="/3D/main.model" Type="x/3dmodel"/></Relationships>)");
    zip_close(zip);
    return load_model(path);
}

TEST(ThreeMf, SlicersKeepTheirMeshesInOtherParts) {
    const Model model = load_3mf(
        R"(<model><resources><object id="1"><components>
        <component p:path="/3D/Objects/other.model" objectid="1"/>
        <component p:path="/3D/Objects/other.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 5"/>
        </components></object></resources><build><item objectid="1"/></build></model>)",
        R"(<model><resources><m:colorgroup id="2"><m:color color="#008000"/><m:color color="#FF0000FF"/>
        </m:colorgroup><object id="1" pid="2" pindex="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2" p3="0"/></triangles></mesh></object></resources></model>)");
    EXPECT_TRUE(is_near(model.size, {2, 5, 3}));
    EXPECT_TRUE(is_near(colour_at(model, 1, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 1, 2), {0, half_tone, 0}));
}

TEST(ThreeMf, ObjectsAreNamedPartsWithUnits) {
    const Model model = load_3mf(
        R"(<model unit="inch"><resources><object id="1" name="leaf"><mesh><vertices>
        <vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/></vertices>
        <triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>
        <object id="2"><components><component objectid="1"/></components></object></resources>
        <build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 5"/><item objectid="1"/></build>
        </model>)",
        "");
    EXPECT_THAT(parts_of(model), ElementsAre("object 2: 1", "object 2/leaf: 1", "leaf: 1"));
    EXPECT_EQ(model.scene->nodes[1].mesh, model.scene->nodes[2].mesh);
    EXPECT_EQ(model.scene->metres_per_unit, 0.0254);
    EXPECT_TRUE(is_near(model.size, {2, 5, 3}));
}

TEST(ThreeMf, PrusaSlicersModifiersAreLeftOut) {
    const Model model = load_3mf(
        R"(<model><resources><object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/><vertex x="0" y="0" z="9"/></vertices>
        <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="1" v3="3"/>
        <triangle v1="0" v2="2" v3="3"/><triangle v1="2" v2="1" v3="0"/></triangles></mesh>
        </object></resources><build><item objectid="1"/></build></model>)",
        R"(<config><object id="1">
        <volume firstid="0" lastid="0"><metadata key="volume_type" value="ModelPart"/></volume>
        <volume firstid="1" lastid="2"><metadata key="volume_type" value="SupportBlocker"/></volume>
        <volume firstid="3" lastid="3"><metadata key="name" value="old"/></volume></object></config>)",
        "Metadata/Slic3r_PE_model.config");
    EXPECT_EQ(model.scene->faces.size(), 2);
    EXPECT_TRUE(is_near(model.size, {2, 0, 3}));
}

TEST(ThreeMf, LayeredPropertiesShowTheTopOne) {
    const Model model = load_3mf(
        R"(<model><resources><basematerials id="2"><base displaycolor="#0000FF"/></basematerials>
        <m:colorgroup id="3"><m:color color="#008000"/><m:color color="#FF0000"/></m:colorgroup>
        <m:multiproperties id="4" pids="2 3"><m:multi pindices="0 1"/><m:multi pindices="0"/>
        </m:multiproperties><object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2" pid="4" p1="0" p3="1"/></triangles></mesh></object>
        </resources><build><item objectid="1"/></build></model>)",
        "");
    EXPECT_TRUE(is_near(colour_at(model, 0, 0), red));
    EXPECT_TRUE(is_near(colour_at(model, 0, 2), {0, half_tone, 0}));
}

TEST(ThreeMf, Zip64RecordsAreRead) {
    std::string file(os::MappedFile(sample("3mf_zip64.3mf")).bytes());
    EXPECT_TRUE(is_box(load_bytes("m.3mf", file, y_up)));
    // Some writers leave every field of the last record to its ZIP64 form.
    file.replace(file.size() - 18, 16, 16, '\xFF');
    EXPECT_TRUE(is_box(load_bytes("m.3mf", file, y_up)));
    file[100] ^= 1;
    EXPECT_THAT(refusal("m.3mf", file), HasSubstr("corrupt"));
}

TEST(ThreeMf, AnObjectMayNotContainItself) {
    EXPECT_THAT(
        [] {
            load_3mf(R"(<model><resources><object id="1"><components><component objectid="1"/>
        </components></object></resources><build><item objectid="1"/></build></model>)",
                     "");
        },
        testing::ThrowsMessage<std::runtime_error>(HasSubstr("contain each other")));
}

}  // namespace
}  // namespace twinray::test
