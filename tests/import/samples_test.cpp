#include "core/import/formats/light_image.hpp"
#include "os/mapped_file.hpp"
#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

constexpr glm::vec3 grey(default_grey);
constexpr glm::vec3 red(1, 0, 0);

TEST(Samples, PlainBoxesAreGrey) {
    for (const char* name :
         {"ref_box.obj", "obj_bom_vertex_first.obj", "obj_utf16.obj", "obj_decimal_comma.obj",
          "obj_negative_indices.obj", "ply_ascii_crlf.ply", "ply_binary_first_byte_lf.ply",
          "gltf_mirrored_node.gltf", "gltf_quantized.gltf", "gltf_draco.gltf"}) {
        const Model model = load_model(sample(name));
        EXPECT_TRUE(is_box(model)) << name;
        EXPECT_EQ(colour_at(model, 0), grey) << name;
        EXPECT_EQ(model.name, name);
        EXPECT_THAT(model.warnings, IsEmpty()) << name;
    }
}

TEST(Samples, StlIsTurnedUpright) {
    const Model turned = load_model(sample("ref_zup_turned.obj"));
    for (const char* name : {"stl_binary_solid_header.stl", "stl_binary_trailing_bytes.stl",
                             "stl_zero_normals.stl", "stl_z_up.stl"}) {
        const Model model = load_model(sample(name));
        EXPECT_TRUE(is_box(model, turned.size)) << name;
        EXPECT_EQ(colour_at(model, 0), grey) << name;
        EXPECT_TRUE(is_box(load_model(sample(name), {.up = UpAxis::y}))) << name;
    }
}

TEST(Samples, VertexColoursAndMaterialsAgree) {
    for (const char* name : {"ref_red.obj", "obj_vertex_colours.obj", "ply_vertex_colours.ply"}) {
        const Model model = load_model(sample(name));
        EXPECT_TRUE(is_box(model)) << name;
        for (int face = 0; face < 12; ++face)
            EXPECT_TRUE(is_near(colour_at(model, face), red)) << name;
    }
}

TEST(Samples, OnlyThePaintedCornersAreRed) {
    const Model model = load_model(sample("obj_partial_vertex_colours.obj"));
    for (int face = 0; face < 12; ++face) {
        const bool in_front = model.scene->positions[model.scene->faces[face].corners.x].z > 0;
        EXPECT_TRUE(is_near(colour_at(model, face), in_front ? red : grey));
    }
}

TEST(Samples, TexturesAreFoundAndNotDarkened) {
    const Model reference = load_model(sample("ref_green.obj"));
    ASSERT_EQ(reference.scene->textures.size(), 1);
    for (const char* name :
         {"obj_texture_backslash.obj", "obj_texture_absolute.obj", "obj_texture_black_kd.obj"}) {
        const Model model = load_model(sample(name));
        EXPECT_EQ(model.scene->texels, reference.scene->texels) << name;
        EXPECT_TRUE(is_near(colour_at(model, 0), glm::vec3(1))) << name;
    }
}

TEST(Samples, TexturesShowAtFullBrightness) {
    const Model reference = load_model(sample("ref_quads.obj"));
    for (const char* name :
         {"obj_grey_kd_texture.obj", "obj_texture_converted.obj", "obj_gbk_names.obj"}) {
        const Model model = load_model(sample(name));
        EXPECT_EQ(model.scene->texels, reference.scene->texels) << name;
        EXPECT_TRUE(is_near(colour_at(model, 0), glm::vec3(1))) << name;
        EXPECT_THAT(model.warnings, IsEmpty()) << name;
    }
}

TEST(Samples, ASmoothingGroupIsSmooth) {
    const Model model = load_model(sample("obj_smooth_group.obj"));
    const Model reference = load_model(sample("ref_smooth_group.obj"));
    ASSERT_EQ(model.scene->faces.size(), reference.scene->faces.size());
    for (std::size_t face = 0; face < model.scene->faces.size(); ++face) {
        // The reference has a true sphere's, and the faces of this coarse ball are 25° off those.
        EXPECT_GT(glm::dot(normal_at(model, face), normal_at(reference, face)),
                  std::cos(glm::radians(6.0F)));
    }
}

TEST(Samples, CompressedAndVrmlBoxesOpen) {
    const Model reference = load_model(sample("ref_grey.obj"));
    const Model unpacked = load_model(sample("obj_gzipped.obj.gz"));
    EXPECT_EQ(unpacked.scene->positions, reference.scene->positions);
    EXPECT_THAT(parts_of(unpacked), ElementsAre("obj_gzipped: 12"));

    const Model vrml = load_model(sample("wrl_cad_part.wrl"));
    EXPECT_NEAR(volume(vrml), 8, 1e-4);
    EXPECT_TRUE(is_near(colour_at(vrml, 0), {0.7874, 0.0331, 0.01}, 1e-3));
}

TEST(Samples, AnUnknownRequiredExtensionIsNamed) {
    EXPECT_THAT([] { load_model(sample("gltf_unknown_required.gltf")); },
                testing::ThrowsMessage<std::runtime_error>(
                    HasSubstr("requires the extension ACME_unknown")));
}

TEST(Samples, APanoramaMayStartAtTheBottom) {
    const auto upright =
        importer::read_light_image(os::MappedFile(sample("hdr_bottom_up.hdr")).bytes());
    EXPECT_EQ(upright.size, (Size{4, 2}));
    const auto lit = importer::read_light_image(
        "#?RADIANCE\nEXPOSURE=2\n\n+Y 2 +X 1\n\x80\x80\x80\x81\x80\x80\x80\x83");
    EXPECT_TRUE(is_near(lit.texels.at(0), glm::vec3(2), 0.02));
    EXPECT_TRUE(is_near(lit.texels.at(1), glm::vec3(0.5), 0.02));
}

TEST(Samples, AConcavePolygonKeepsItsOutline) {
    const Model model = load_model(sample("obj_concave_ngon.obj"));
    EXPECT_EQ(model.scene->faces.size(), 6);
    EXPECT_NEAR(area(model), area(load_model(sample("ref_u.obj"))), 1e-4);
}

TEST(Samples, SurveyCoordinatesKeepTheirDetail) {
    EXPECT_TRUE(is_box(load_model(sample("obj_georeferenced.obj")),
                       load_model(sample("ref_small.obj")).size));
}

TEST(Samples, AFarSpeckIsAnOutlier) {
    const Model model = load_model(sample("obj_far_speck.obj"));
    EXPECT_EQ(model.scene->outliers, 2);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("2 triangles are outliers")));
    EXPECT_NEAR(model.size.x, 300'001.466, 0.05);
    const glm::dvec3 framed =
        apply(glm::inverse(model.scene->world_to_model), model.scene->profile.centre);
    EXPECT_TRUE(is_near(framed, {0, 0, 0}, 0.05));
    EXPECT_TRUE(is_near(corners_at(model, 0, -1)[0], {-0.3660254, -1, 1.366025}, 1e-6));
}

TEST(Samples, ARiggedArmIsPosedWithItsProp) {
    const auto posed = corners_at(load_model(sample("fbx_posed_with_prop.fbx")), 0, -1);
    const auto expected = corners_at(load_model(sample("ref_posed_with_prop.fbx")), 0, -1);
    ASSERT_EQ(posed.size(), expected.size());
    for (std::size_t i = 0; i < posed.size(); ++i) EXPECT_TRUE(is_near(posed[i], expected[i]));
}

TEST(Samples, WhatTheFileHidesStartsHidden) {
    const Model collider = load_model(sample("fbx_hidden_collider.fbx"));
    EXPECT_THAT(parts_of(collider), ElementsAre("part0: 12", testing::EndsWith("12 hidden")));
    EXPECT_TRUE(is_near(collider.size, load_model(sample("ref_red.fbx")).size));
    EXPECT_THAT(parts_of(load_model(sample("gltf_hidden_node.gltf"))),
                ElementsAre(Not(HasSubstr("hidden")), testing::EndsWith("hidden")));
}

TEST(Samples, BothSidesOfASheetKeepTheirWinding) {
    for (const char* name : {"dae_two_sided_sheet.dae", "gltf_two_sided_sheet.gltf"}) {
        const Model model = load_model(sample(name));
        ASSERT_EQ(model.scene->faces.size(), 4) << name;
        for (int face = 0; face < 4; ++face) {
            const bool is_red = colour_at(model, face).x > colour_at(model, face).z;
            EXPECT_TRUE(is_near(model.scene->faces[face].normal, {0, 0, is_red ? 1 : -1})) << name;
        }
    }
}

TEST(Samples, APointCloudIsCalledOne) {
    EXPECT_THAT([] { load_model(sample("ply_point_cloud.ply")); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("point cloud: 8 points")));
}

}  // namespace
}  // namespace twinray::test
