#include <numbers>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

constexpr glm::vec3 red(1, 0, 0);
constexpr glm::vec3 blue(0, 0, 1);
constexpr double pi = std::numbers::pi;

Model load_vrml(const std::string& body) {
    return load_bytes("m.wrl", "#VRML V2.0 utf8\n" + body);
}

Model load_geometry(const std::string& geometry) {
    return load_vrml("Shape { geometry " + geometry + " }");
}

/// Two triangles that meet at a right angle.
std::string roof(const std::string& fields) {
    return "IndexedFaceSet{coord Coordinate{point[0 0 0,0 0 1,1 1 0,-1 1 "
           "0]}coordIndex[0,1,2,-1,1,0,3]" +
           fields + "}";
}

TEST(Vrml, NamedNodesArePartsAndCopiesShareTheirMesh) {
    const Model model = load_vrml(R"(
        WorldInfo { title "braces } and # in a \"string\"" info [ "a", "b" ] } # a comment {
        DEF leg Shape { geometry Box { size 1 2 +1e0 } appearance NULL }
        DEF turned Transform { translation 5 0 0 rotation 0 0 1 1.5707963 scale 1 3 1 center 0 1 0
                               children USE leg }
        Switch { whichChoice -1 choice [ USE leg ] }
        DEF clock TimeSensor { loop TRUE } ROUTE clock.time TO turned.set_rotation)");
    EXPECT_THAT(parts_of(model),
                ElementsAre("m: 24", "m/leg: 12", "m/turned: 12", "m/turned/leg: 12"));
    EXPECT_EQ(model.scene->nodes.at(1).mesh, model.scene->nodes.at(3).mesh);
    EXPECT_TRUE(is_near(bounds_at(model, 0, -1).high, {11, 1.5, 0.5}));
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(Vrml, PrimitivesAreClosedAndFaceOutward) {
    EXPECT_TRUE(is_box(load_geometry("Box { size 1.5 2.5 3.5 }")));
    EXPECT_NEAR(volume(load_geometry("Sphere { }")), 4 * pi / 3, 0.03);
    EXPECT_NEAR(volume(load_geometry("Cylinder { radius 2 height 3 }")), 12 * pi, 0.1);
    EXPECT_NEAR(volume(load_geometry("Cone { }")), 2 * pi / 3, 0.01);
    const Model grid = load_geometry(
        "ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 height [0 0 0 0 0 0] }");
    EXPECT_TRUE(is_near(grid.size, {4, 0, 1}));
    EXPECT_TRUE(is_near(normal_at(grid, 3), {0, 1, 0}));
}

TEST(Vrml, ColoursGoByVertexOrByFace) {
    const std::string colours = "color Color { color [1 0 0, 0 0 1] } ";
    const Model by_face = load_geometry(roof(colours + "colorPerVertex FALSE"));
    EXPECT_TRUE(is_near(colour_at(by_face, 0, 1), red));
    EXPECT_TRUE(is_near(colour_at(by_face, 1, 1), blue));
    const Model by_corner = load_geometry(roof(colours + "colorIndex [0 0 1 -1 1 0 0]"));
    EXPECT_TRUE(is_near(colour_at(by_corner, 0, 2), blue));
    EXPECT_TRUE(is_near(colour_at(by_corner, 1, 2), red));
}

TEST(Vrml, TheCreaseAngleAndTheWindingAreKept) {
    EXPECT_TRUE(is_near(normal_at(load_geometry(roof("creaseAngle 1.6")), 0), {0, 1, 0}));
    EXPECT_TRUE(
        is_near(normal_at(load_geometry(roof("creaseAngle 1.5")), 0), {-0.70711, 0.70711, 0}));
    EXPECT_TRUE(is_near(normal_at(load_geometry(roof("ccw FALSE")), 0), {0.70711, -0.70711, 0}));
}

TEST(Vrml, PrototypesTakeTheirArguments) {
    const Model model = load_vrml(R"(
        EXTERNPROTO Far [ field SFFloat size ] [ "far.wrl" ]
        PROTO Crate [ field SFVec3f sides 1 1 1 exposedField SFColor paint 1 0 0 eventIn SFBool go ] {
            Shape { geometry Box { size IS sides }
                    appearance Appearance { material Material { diffuseColor IS paint } } } }
        Crate { sides 1.5 2.5 3.5 })");
    EXPECT_TRUE(is_box(model));
    EXPECT_TRUE(is_near(colour_at(model, 0), red));
}

TEST(Vrml, OtherFilesAreInlinedAndGiveTextures) {
    const Folder folder;
    folder.write("t.tga", tga({0xFF00FF00}));
    folder.write("part.wrl", R"(Shape { geometry Box { } appearance Appearance {
        texture ImageTexture { url "C:\maps\t.tga" repeatS FALSE }
        textureTransform TextureTransform { scale 2 3 } } })");
    const Model model = load_model(folder.write(
        "m.wrl",
        R"(Inline { url "part.wrl" } Inline { url [ "gone.wrl" ] } Shape { geometry Text { } })"));
    const TextureUse use = model.scene->materials.at(0).base_texture;
    EXPECT_TRUE(use.present() && use.wrap_u == Wrap::clamp);
    EXPECT_TRUE(is_near(use.to_v, {0, -3, 1}));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("gone.wrl"), "not drawn: Text nodes"));
}

TEST(Vrml, FaultsAreNamed) {
    EXPECT_THAT(refusal("m.wrl", "#VRML V1.0 ascii\nSeparator { }"), HasSubstr("VRML 1"));
    EXPECT_THAT(refusal("m.wrl", "Shape { geometry Box {"), HasSubstr("cut short"));
    EXPECT_THAT(refusal("m.wrl", "Shape {\ngeometry Box { size 1 2x 3 } }"),
                HasSubstr("line 2: '2x' is not a number"));
    EXPECT_THAT(refusal("m.wrl", "PROTO A [] { A {} } A {}"), HasSubstr("nested too deeply"));
    EXPECT_THAT(refusal("m.wrl", "Shape { geometry IndexedFaceSet { coordIndex [0 1 2] } }"),
                HasSubstr("uses vertex 0"));
}

}  // namespace
}  // namespace twinray::test
