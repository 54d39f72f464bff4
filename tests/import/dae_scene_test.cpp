#include <fmt/format.h>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

std::string source(std::string_view id, std::string_view words, int stride = 1,
                   std::string_view array = "float_array") {
    const auto count = std::ranges::count(words, ' ') + 1;
    const std::string_view parameters =
        stride == 3    ? R"(<param name="X"/><param name="Y"/><param name="Z"/>)"
        : stride == 16 ? R"(<param name="M" type="float4x4"/>)"
                       : R"(<param name="V"/>)";
    return fmt::format(
        R"(<source id="{0}"><{1} id="{0}-array" count="{2}">{3}</{1}><technique_common>
        <accessor source="#{0}-array" count="{4}" stride="{5}">{6}</accessor></technique_common></source>)",
        id, array, count, words, count / stride, stride, parameters);
}

std::string triangle(std::string_view id, std::string_view corners) {
    return fmt::format(R"(<geometry id="{0}"><mesh>{1}<vertices id="{0}-v">
        <input semantic="POSITION" source="#{0}-p"/></vertices><triangles count="1">
        <input semantic="VERTEX" source="#{0}-v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>)",
                       id, source(fmt::format("{}-p", id), corners, 3));
}

/// Keys at 0 and 1 seconds.
std::string animation(const std::string& id, std::string_view target, std::string_view values,
                      const std::string& kind = "LINEAR", std::string_view in_tangents = "0",
                      std::string_view out_tangents = "0") {
    return fmt::format(R"(<library_animations><animation id="{0}">{2}<sampler id="{0}-s">
        <input semantic="INPUT" source="#{0}-t"/><input semantic="OUTPUT" source="#{0}-v"/>
        <input semantic="IN_TANGENT" source="#{0}-i"/><input semantic="OUT_TANGENT" source="#{0}-o"/>
        <input semantic="INTERPOLATION" source="#{0}-k"/></sampler>
        <channel source="#{0}-s" target="{1}"/></animation></library_animations>)",
                       id, target,
                       source(id + "-t", "0 1") + source(id + "-v", values) +
                           source(id + "-i", in_tangents) + source(id + "-o", out_tangents) +
                           source(id + "-k", kind + ' ' + kind, 1, "Name_array"));
}

/// Geometry "g" is a triangle at the unit axes, and "tall" is the same with a corner moved.
Model load_dae(std::string_view nodes, std::string_view libraries = "") {
    return load_bytes(
        "m.dae",
        fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.0254"/></asset><library_geometries>{}</library_geometries>{}
        <library_visual_scenes><visual_scene id="s">{}</visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                    triangle("g", "1 0 0 0 1 0 0 0 1") + triangle("tall", "1 4 0 0 1 0 0 0 1"),
                    libraries, nodes),
        animated);
}

constexpr std::string_view movable = R"(<node id="n"><translate sid="t">0 0 0</translate>
    <rotate sid="r">0 0 1 0</rotate><instance_geometry url="#g"/></node>)";

TEST(Dae, NodesAreNamedPartsWithUnitsAndSharedMeshes) {
    const Model model =
        load_dae(R"(<node id="a" name="boat"><node id="sail"><instance_geometry url="#g"/></node>
        <node><instance_geometry url="#g"/></node></node>)");
    EXPECT_THAT(parts_of(model), ElementsAre("boat: 2", "boat/sail: 1", "boat/g: 1"));
    EXPECT_EQ(model.scene->nodes[2].mesh, model.scene->nodes[3].mesh);
    EXPECT_EQ(model.scene->metres_per_unit, 0.0254);
}

TEST(Dae, EveryInterpolationIsPlayed) {
    for (const auto& [kind, in, out, quarter_way] :
         {std::tuple("STEP", "0", "0", 0.0),
          {"LINEAR", "0", "0", 2.0},
          {"CARDINAL", "0", "0", 2.0},
          {"HERMITE", "0 0", "8 0", 2.375},
          {"BEZIER", "0 0 0.666667 8", "0.333333 2.666667 1 8", 2.375}}) {
        const Model model = load_dae(movable, animation("a", "n/t.Y", "0 8", kind, in, out));
        EXPECT_TRUE(is_near(corners_at(model, 0.25)[0], {1, quarter_way, 0}, 2e-3)) << kind;
        EXPECT_TRUE(is_near(corners_at(model, 1)[0], {1, 8, 0})) << kind;
    }
}

TEST(Dae, AnimationsPlayTogetherUnlessClipsPartThem) {
    const std::string both =
        animation("a", "n/t", "0 0 0 0 0 8") + animation("b", "n/r.ANGLE", "0 360");
    EXPECT_TRUE(is_near(corners_at(load_dae(movable, both), 0.25)[0], {0, 1, 2}));

    const Model model = load_dae(movable, both + R"(<library_animation_clips>
        <animation_clip name="spin" start="0.25" end="0.75"><instance_animation url="#b"/></animation_clip>
        <animation_clip id="rise"><instance_animation url="#a"/></animation_clip></library_animation_clips>)");
    EXPECT_EQ(model.scene->clips.at(0).name, "spin");
    EXPECT_EQ(model.scene->clips.at(0).seconds(), 0.5);
    EXPECT_TRUE(is_near(corners_at(model, 0.25, 0)[0], {-1, 0, 0}));
    EXPECT_TRUE(is_near(corners_at(model, 0.25, 1)[0], {1, 0, 2}));
}

TEST(Dae, MatrixKeysTurnWithoutShrinking) {
    const std::string identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    const Model model =
        load_dae(R"(<node id="n"><matrix sid="m">)" + identity +
                     R"(</matrix><instance_geometry url="#g"/></node>)",
                 animation("a", "n/m", identity + " 0 -1 0 0 1 0 0 0 0 0 1 6 0 0 0 1"));
    EXPECT_TRUE(is_near(corners_at(model, 0.5)[0], {std::sqrt(0.5), std::sqrt(0.5), 3}));
}

TEST(Dae, AMorphedSkinHasItsBindShapeAndItsOwnSkeleton) {
    const std::string controllers =
        fmt::format(R"(<library_controllers>
        <controller id="morph"><morph source="#g">{}<targets><input semantic="MORPH_TARGET" source="#shapes"/>
        <input semantic="MORPH_WEIGHT" source="#amounts"/></targets></morph></controller>
        <controller id="skin"><skin source="#morph">
        <bind_shape_matrix>1 0 0 10 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>{}<joints>
        <input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#names" offset="0"/>
        <input semantic="WEIGHT" source="#pulls" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v>
        </vertex_weights></skin></controller></library_controllers>)",
                    source("shapes", "tall", 1, "IDREF_array") + source("amounts", "0.25"),
                    source("names", "bone", 1, "Name_array") + source("pulls", "1") +
                        source("binds", "1 0 0 0 0 1 0 0 0 0 1 -2 0 0 0 1", 16));
    const Model model = load_dae(
        R"(<node id="other" sid="bone"><translate>99 0 0</translate></node>
        <node id="own" sid="bone"><translate sid="t">0 0 2</translate></node>
        <node id="body"><instance_controller url="#skin"><skeleton>#own</skeleton></instance_controller></node>)",
        controllers + animation("a", "own/t.Z", "2 7") + animation("b", "amounts(0)", "0 1"));
    EXPECT_THAT(parts_of(model), ElementsAre("body: 1"));
    EXPECT_TRUE(is_near(corners_at(model, 0, -1)[0], {11, 1, 0}));
    EXPECT_TRUE(is_near(corners_at(model, 1)[0], {11, 4, 5}));
}

TEST(Dae, CamerasKeepTheirAnglesAndHeights) {
    const Model model = load_dae(
        std::string(movable) +
            R"(<node name="eye"><instance_camera url="#c"/></node><node><instance_camera url="#plan"/></node>)",
        R"(<library_cameras><camera id="c"><optics><technique_common><perspective><xfov>90</xfov>
        <aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera>
        <camera id="plan"><optics><technique_common><orthographic><ymag>3</ymag></orthographic>
        </technique_common></optics></camera></library_cameras>)");
    using testing::FieldsAre;
    EXPECT_THAT(model.scene->cameras,
                ElementsAre(FieldsAre("eye", 2, testing::DoubleNear(2 * std::atan(0.5), 1e-9), 0),
                            FieldsAre("plan", 3, 0, 6)));
}

TEST(Dae, AFaultyCurveIsOnlyAWarning) {
    const std::string sound = animation("a", "n/t.Y", "0 8");
    for (const std::string& faulty :
         {replaced(sound, ">0 1<", ">1 0<"), replaced(sound, "0 8", "0 nan"),
          replaced(sound, "0 8", "0 8 9")}) {
        const Model model = load_dae(movable, faulty);
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("curve is left out")));
        EXPECT_THAT(model.scene->clips, IsEmpty());
    }
}

}  // namespace
}  // namespace twinray::test
