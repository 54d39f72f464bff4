#include <fmt/core.h>
#include <zip.h>

#include <map>

#include "os/mapped_file.hpp"
#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

constexpr glm::vec3 red(1, 0, 0);
constexpr glm::vec3 green(0, 1, 0);
constexpr glm::vec3 blue(0, 0, 1);
/// sRGB 128 in linear light.
constexpr double half_tone = 0.21586;

Model load_3mf(const std::string& main_part, std::map<std::string, std::string> parts = {}) {
    const Folder folder;
    const std::string path = folder.path() / "m.3mf";
    parts["3D/main.model"] = main_part;
    parts["_rels/.rels"] =
        R"(<Relationships><Relationship Target="/3D/main.model" Type="x/3dmodel"/></Relationships>)";
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, text] : parts) {
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, text.data(), text.size(), 0), 0);
    }
    zip_close(zip);
    return load_model(path, y_up);
}

/// Object 1, a triangle of area 8 with these attributes.
std::string triangle_object(std::string_view attributes) {
    return fmt::format(
        R"(<object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="4" y="0" z="0"/>
        <vertex x="0" y="4" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2" {}/>
        </triangles></mesh></object>)",
        attributes);
}

std::string model_of(const std::string& resources, int item = 1) {
    return fmt::format(
        R"(<model><resources>{}</resources><build><item objectid="{}"/></build></model>)",
        resources, item);
}

TEST(ThreeMf, SlicersKeepTheirMeshesInOtherParts) {
    const Model model = load_3mf(
        R"(<model><resources><object id="1"><components>
        <component p:path="/3D/Objects/other.model" objectid="1"/>
        <component p:path="/3D/Objects/other.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 5"/>
        </components></object></resources><build><item objectid="1"/></build></model>)",
        {{"3D/Objects/other.model",
          R"(<model><resources><m:colorgroup id="2"><m:color color="#008000"/><m:color color="#FF0000FF"/>
        </m:colorgroup><object id="1" pid="2" pindex="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2" p3="0"/></triangles></mesh></object></resources></model>)"}});
    EXPECT_TRUE(is_near(model.size, {2, 3, 5}));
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
        </model>)");
    EXPECT_THAT(parts_of(model), ElementsAre("object 2: 1", "object 2/leaf: 1", "leaf: 1"));
    EXPECT_EQ(model.scene->nodes[1].mesh, model.scene->nodes[2].mesh);
    EXPECT_EQ(model.scene->metres_per_unit, 0.0254);
    EXPECT_TRUE(is_near(model.size, {2, 3, 5}));
}

TEST(ThreeMf, PrusaSlicersModifiersAreLeftOut) {
    const Model model = load_3mf(
        R"(<model><resources><object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/><vertex x="0" y="0" z="9"/></vertices>
        <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="1" v3="3"/>
        <triangle v1="0" v2="2" v3="3"/><triangle v1="2" v2="1" v3="0"/></triangles></mesh>
        </object></resources><build><item objectid="1"/></build></model>)",
        {{"Metadata/Slic3r_PE_model.config", R"(<config><object id="1">
        <volume firstid="0" lastid="0"><metadata key="volume_type" value="ModelPart"/></volume>
        <volume firstid="1" lastid="2"><metadata key="volume_type" value="SupportBlocker"/></volume>
        <volume firstid="3" lastid="3"><metadata key="name" value="old"/></volume></object></config>)"}});
    EXPECT_EQ(model.scene->faces.size(), 2);
    EXPECT_TRUE(is_near(model.size, {2, 3, 0}));
}

TEST(ThreeMf, AnOpaqueLayerHidesThoseBelow) {
    const Model model = load_3mf(
        R"(<model><resources><basematerials id="2"><base displaycolor="#0000FF"/></basematerials>
        <m:colorgroup id="3"><m:color color="#008000"/><m:color color="#FF0000"/></m:colorgroup>
        <m:multiproperties id="4" pids="2 3"><m:multi pindices="0 1"/><m:multi pindices="0"/>
        </m:multiproperties><object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="2" y="0" z="0"/><vertex x="0" y="3" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2" pid="4" p1="0" p3="1"/></triangles></mesh></object>
        </resources><build><item objectid="1"/></build></model>)");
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
        </components></object></resources><build><item objectid="1"/></build></model>)");
        },
        testing::ThrowsMessage<std::runtime_error>(HasSubstr("contain each other")));
}

TEST(ThreeMf, ComponentsMayNestDeeply) {
    std::string objects = triangle_object("");
    for (int id = 2; id <= 500; ++id) {
        objects += fmt::format(
            R"(<object id="{}"><components><component objectid="{}"/></components></object>)", id,
            id - 1);
    }
    EXPECT_NEAR(area(load_3mf(model_of(objects, 500))), 8, 1e-5);
}

TEST(ThreeMf, PaintAndFilamentsColourASlicersProject) {
    const Model model = load_model(sample("3mf_slicer_painted.3mf"));
    const Model expected = load_model(sample("ref_painted.3mf"));
    for (int face = 0; face < 12; ++face) {
        EXPECT_TRUE(is_near(colour_at(model, face), colour_at(expected, face))) << face;
    }
}

TEST(ThreeMf, PaintCutsATriangleIntoPieces) {
    // Four pieces. The one at the second corner has filament 3, and the one at the third is halved.
    const Model model = load_3mf(
        model_of(triangle_object(R"(slic3rpe:mmu_segmentation="00C08103")")),
        {{"Metadata/Slic3r_PE.config",
          "; extruder_colour = \"\";#00FF00;\"\"\n; filament_colour = #FF0000;#FFFFFF;#0000FF\n"}});
    ASSERT_EQ(model.scene->faces.size(), 5);
    EXPECT_NEAR(area(model), 8, 1e-5);
    const auto corners = corners_at(model, 0, -1);
    for (std::size_t face = 0; face < 5; ++face) {
        const glm::dvec3 sum = corners[3 * face] + corners[3 * face + 1] + corners[3 * face + 2];
        const glm::vec3 expected = is_near(sum, {8, 2, 0})   ? blue
                                   : is_near(sum, {2, 7, 0}) ? green
                                                             : red;
        EXPECT_TRUE(is_near(colour_at(model, face), expected)) << face;
        EXPECT_TRUE(is_near(model.scene->faces[face].normal, {0, 0, 1}));
    }
    EXPECT_THAT([] { load_3mf(model_of(triangle_object(R"(paint_color="83")"))); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("paint")));
}

TEST(ThreeMf, BambuStudiosPartsHaveTheirFilaments) {
    const std::string modifier = replaced(triangle_object(""), R"(id="1")", R"(id="2")");
    const Model model = load_3mf(
        model_of(triangle_object("") + modifier + R"(<object id="3"><components>
            <component objectid="1"/><component objectid="2"/></components></object>)",
                 3),
        {{"Metadata/project_settings.config",
          R"({"default_filament_colour": ["#FFFFFF"], "filament_colour": ["#FF0000", "#00FF00FF"]})"},
         {"Metadata/model_settings.config",
          R"(<config><object id="3"><metadata key="extruder" value="1"/>
            <part id="1" subtype="normal_part"><metadata key="extruder" value="2"/></part>
            <part id="2" subtype="negative_part"/></object></config>)"}});
    ASSERT_EQ(model.scene->faces.size(), 1);
    EXPECT_TRUE(is_near(colour_at(model, 0), green));
}

TEST(ThreeMf, ACompositeMixesItsMaterials) {
    EXPECT_TRUE(is_near(colour_at(load_model(sample("3mf_composite.3mf")), 0), {0.5, 0, 0.5}));
}

TEST(ThreeMf, TheBaseShowsThroughADecal) {
    const Model model = load_model(sample("3mf_decal_layer.3mf"));
    EXPECT_EQ(model.scene->faces.size(), 2);
    EXPECT_FALSE(model.scene->materials.at(0).lets_light_through());
    EXPECT_TRUE(is_near(colour_at(model, 0), glm::vec3(1)));
    EXPECT_THAT(model.scene->texels, testing::Contains(0xFFFF0000));
}

TEST(ThreeMf, LayersMixByAlphaOrMultiply) {
    const auto layered = [](std::string_view attributes) {
        return load_3mf(
            model_of(
                fmt::format(R"(<basematerials id="2"><base displaycolor="#FFFF00"/></basematerials>
                <m:colorgroup id="3"><m:color color="#00FFFF33"/></m:colorgroup>
                <m:texture2d id="4" path="/t.tga" filter="nearest" tilestyleu="none"/>
                <m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0"/></m:texture2dgroup>
                <m:multiproperties id="6" {}><m:multi pindices="0"/></m:multiproperties>)",
                            attributes) +
                triangle_object(R"(pid="6" p1="0")")),
            {{"t.tga", tga({0x80FFFFFF})}});
    };
    EXPECT_TRUE(is_near(colour_at(layered(R"(pids="2 3")"), 0), {0.8, 1, 0.2}));
    EXPECT_TRUE(is_near(colour_at(layered(R"(pids="2 3" blendmethods="multiply")"), 0), green));

    const Model tinted = layered(R"(pids="2 5" blendmethods="multiply")");
    EXPECT_TRUE(is_near(colour_at(tinted, 0), {1, 1, 0}));
    EXPECT_TRUE(tinted.scene->materials.at(0).base_texture.nearest);

    // The texture ends in u, so the yellow base is alone at its rim.
    const Model decal = layered(R"(pids="2 5")");
    EXPECT_EQ(decal.scene->texels.at(0), 0xFFFFFF00);
    EXPECT_NEAR(channels_of(decal.scene->texels.at(1)).z, 255 * std::sqrt(0.5), 2);

    const Model glazed = layered(R"(pids="5 3")");
    ASSERT_EQ(glazed.scene->faces.size(), 2);
    EXPECT_FALSE(glazed.scene->materials.at(0).lets_light_through());
    EXPECT_NEAR(glazed.scene->materials.at(1).opacity, 0.2, 1e-5);
}

TEST(ThreeMf, BeamsAreDrawn) {
    const Model sample_model = load_model(sample("3mf_beam_lattice.3mf"), y_up);
    constexpr int of_a_capsule = 120;
    EXPECT_EQ(sample_model.scene->faces.size(), 2 + of_a_capsule);
    EXPECT_TRUE(is_near(colour_at(sample_model, 2), red));
    EXPECT_THAT(sample_model.warnings, IsEmpty());

    const Model cone =
        load_3mf(model_of(R"(<object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="9" y="0" z="0"/></vertices><b:beamlattice radius="1" cap="butt"><b:beams>
        <b:beam v1="0" v2="1" r2="0"/></b:beams></b:beamlattice></mesh></object>)"));
    constexpr double decagon = 2.93893;
    EXPECT_NEAR(volume(cone), decagon * 9 / 3, 1e-3);
}

}  // namespace
}  // namespace twinray::test
