#include <fmt/format.h>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

constexpr std::int64_t second = 46'186'158'000;
constexpr int constant = 0x2;
constexpr int linear = 0x4;
constexpr int cubic_auto = 0x6108;
constexpr int cubic_user = 0x408;

std::string array(std::string_view name, const std::vector<double>& numbers) {
    return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, numbers.size(), fmt::join(numbers, ","));
}

std::string property(std::string_view name, std::string_view numbers) {
    return fmt::format("P: \"{}\", \"{}\", \"\", \"A\",{}\n", name,
                       numbers.find(',') == numbers.npos ? "double" : "Vector3D", numbers);
}

/// A text file with a triangle at the unit axes, which is model 1 and geometry 2.
class Fbx : public testing::Test {
protected:
    static constexpr int layer = 4;

    Fbx() {
        add("Geometry", "Mesh", model,
            array("Vertices", {1, 0, 0, 0, 1, 0, 0, 0, 1}) +
                array("PolygonVertexIndex", {0, 1, -3}));
        add("AnimationLayer", "", add("AnimationStack", "", -1, "", "walk"));
    }

    /// Returns the id of a new object, which is connected to `owner` or to its property.
    int add(std::string_view kind, std::string_view subkind, int owner, std::string_view body = "",
            std::string_view name = "x", std::string_view to_property = "") {
        objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}}}\n", kind, ++last_id_,
                                name, subkind, body);
        if (owner >= 0) connect(last_id_, owner, to_property);
        return last_id_;
    }

    void connect(int source, int owner, std::string_view to_property = "") {
        connections_ += to_property.empty()
                            ? fmt::format("C: \"OO\",{},{}\n", source, owner)
                            : fmt::format("C: \"OP\",{},{},\"{}\"\n", source, owner, to_property);
    }

    /// The keys are a second apart.
    void animate(int object, std::string_view name, std::string_view component,
                 const std::vector<double>& values, int flags, glm::vec2 slopes = {0, 0}) {
        const int group = add("AnimationCurveNode", "", layer, "Properties70: {\n}\n");
        connect(group, object, name);
        std::vector<double> times;
        for (std::size_t i = 0; i < values.size(); ++i) times.push_back(1.0 * second * i);
        const auto bits = [](float slope) -> double { return std::bit_cast<std::int32_t>(slope); };
        add("AnimationCurve", "", group,
            array("KeyTime", times) + array("KeyValueFloat", values) +
                array("KeyAttrFlags", {1.0 * flags}) +
                array("KeyAttrDataFloat", {bits(slopes.x), bits(slopes.y), 0, 0}) +
                array("KeyAttrRefCount", {1.0 * values.size()}),
            "", component);
    }

    [[nodiscard]] std::string file() const {
        return fmt::format(
            "; FBX 7.4.0\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n"
            "GlobalSettings: {{\nProperties70: {{\n{}}}\n}}\n"
            "Objects: {{\nModel: 1, \"Model::sail\", \"Mesh\" {{\nProperties70: "
            "{{\n{}}}\n}}\n{}}}\n"
            "Connections: {{\nC: \"OO\",1,0\n{}}}\n",
            property("UnitScaleFactor", "2.54"), model_properties, objects_, connections_);
    }

    [[nodiscard]] Model load() const { return load_bytes("m.fbx", file(), animated); }

    static constexpr int model = 1;
    static constexpr int geometry = 2;
    std::string model_properties;

private:
    int last_id_ = model;
    std::string objects_;
    std::string connections_;
};

TEST_F(Fbx, ModelsAreNamedPartsWithUnitsAndSharedMeshes) {
    model_properties =
        property("RotationPivot", "1,2,3") + property("GeometricTranslation", "0,0,5");
    connect(geometry, add("Model", "Mesh", model, "", "jib"));
    const Model loaded = load();
    EXPECT_THAT(parts_of(loaded), ElementsAre("sail: 2", "sail/jib: 1"));
    EXPECT_EQ(loaded.scene->nodes[1].mesh, loaded.scene->nodes[2].mesh);
    EXPECT_NEAR(loaded.scene->metres_per_unit, 0.0254, 1e-9);
    EXPECT_TRUE(is_near(loaded.size, {1, 1, 6})) << "a child takes no geometric transform";
}

TEST_F(Fbx, EachKeyHasItsKindOfInterpolation) {
    // A curve for each axis, and the triangle's first corner is at (1, 0, 0).
    animate(model, "Lcl Translation", "d|X", {0, 8}, constant);
    animate(model, "Lcl Translation", "d|Y", {0, 8}, cubic_user, {8, 0});
    animate(model, "Lcl Translation", "d|Z", {0, 8}, cubic_auto);
    const Model loaded = load();
    ASSERT_EQ(loaded.scene->clips.size(), 1);
    EXPECT_EQ(loaded.scene->clips[0].name, "walk");
    EXPECT_TRUE(is_near(corners_at(loaded, 0.25)[0], {1, 2.375, 1.25}, 2e-3));
    EXPECT_NEAR(corners_at(loaded, 0.999)[0].x, 1, 1e-4);
    EXPECT_TRUE(is_near(corners_at(loaded, 1)[0], {9, 8, 8}));
}

TEST_F(Fbx, WholeTurnsGoAroundThePivotAfterThePreRotation) {
    model_properties = property("RotationPivot", "-1,0,0") + property("PreRotation", "90,0,0");
    animate(model, "Lcl Rotation", "d|Z", {0, 720}, linear);
    const Model loaded = load();
    for (const double seconds : {0.1, 0.25, 0.6}) {
        const double angle = glm::radians(720 * seconds);
        EXPECT_TRUE(is_near(corners_at(loaded, seconds)[0],
                            {2 * std::cos(angle) - 1, 0, 2 * std::sin(angle)}, 2e-3));
    }
}

TEST_F(Fbx, ABoneMovesASkinFromItsBindPose) {
    const int bone = add("Model", "LimbNode", 0, "", "bone");
    const std::vector<double> bind{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    connect(bone, add("Deformer", "Cluster", add("Deformer", "Skin", geometry),
                      array("Indexes", {0}) + array("Weights", {1}) + array("Transform", bind) +
                          array("TransformLink", bind)));
    animate(bone, "Lcl Translation", "d|Y", {0, 4}, linear);
    const auto corners = corners_at(load(), 0.5);
    EXPECT_TRUE(is_near(corners[0], {2, 2, 0}));
    EXPECT_TRUE(is_near(corners[1], {0, 1, 0})) << "no bone pulls this one";
}

TEST_F(Fbx, ABlendShapePassesThroughItsInBetween) {
    const int channel =
        add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", geometry),
            "DeformPercent: 10\n" + array("FullWeights", {20, 100}));
    for (const auto& move : {std::vector<double>{2, 0, 0}, {0, 4, 0}}) {
        add("Geometry", "Shape", channel,
            array("Indexes", {0}) + array("Vertices", move) + array("Normals", {0, 0, 0}));
    }
    animate(channel, "DeformPercent", "d|DeformPercent", {0, 100}, linear);
    const Model loaded = load();
    EXPECT_TRUE(is_near(corners_at(loaded, 0, -1)[0], {2, 0, 0}));
    EXPECT_TRUE(is_near(corners_at(loaded, 0.6)[0], {2, 2, 0}, 1e-2));
}

TEST_F(Fbx, EachOfManyBlendShapesKeepsItsOwnWeight) {
    const int deformer = add("Deformer", "BlendShape", geometry);
    for (const double i : {0, 1, 2, 3, 4, 5, 6, 7}) {
        add("Geometry", "Shape",
            add("Deformer", "BlendShapeChannel", deformer,
                fmt::format("DeformPercent: {}\n", 10 * i)),
            array("Indexes", {0}) + array("Vertices", {i, 0, 0}) + array("Normals", {0, 0, 0}));
    }
    // Any other pairing of weights with shapes gives less than the sum of squares, 140.
    EXPECT_TRUE(is_near(corners_at(load(), 0, -1)[0], {1 + 14, 0, 0}));
}

TEST_F(Fbx, ACameraLooksAlongX) {
    add("NodeAttribute", "Camera", add("Model", "Camera", 0, "", "eye"),
        "Properties70: {\n" + property("FieldOfView", "30") + "}\n");
    const Model loaded = load();
    const FileCamera& camera = loaded.scene->cameras.at(0);
    EXPECT_EQ(camera.name, "eye");
    EXPECT_DOUBLE_EQ(camera.field_of_view, glm::radians(30.0));
    EXPECT_TRUE(
        is_near(NodeStates(*loaded.scene, nullptr, 0).to_world[camera.node][2], {-1, 0, 0}));
}

TEST_F(Fbx, ACameraLooksAtItsTarget) {
    const int eye = add("Model", "Camera", 0, "", "eye");
    add("NodeAttribute", "Camera", eye, "Properties70: {\n}\n");
    const int target =
        add("Model", "Null", 0, "Properties70: {\n" + property("Lcl Translation", "0,3,4") + "}\n");
    connect(target, eye, "LookAtProperty");
    const Model loaded = load();
    const std::uint32_t node = loaded.scene->cameras.at(0).node;
    EXPECT_TRUE(is_near(NodeStates(*loaded.scene, nullptr, 0).to_world[node][2], {0, -0.6, -0.8}));
}

TEST_F(Fbx, AMayaJointUndoesItsParentsScale) {
    const auto properties = [](const std::string& list) {
        return "Properties70: {\n" + list + "}\n";
    };
    const int arm = add("Model", "LimbNode", 0, properties(property("Lcl Scaling", "2,2,2")));
    const int hand =
        add("Model", "LimbNode", arm,
            properties(property("InheritType", "2") + property("Lcl Translation", "5,0,0")));
    connect(geometry, add("Model", "Mesh", hand));
    animate(arm, "Lcl Scaling", "d|X", {2, 4}, linear);
    const Model loaded = load();
    EXPECT_TRUE(is_near(bounds_at(loaded, 0, -1).high, {11, 1, 1}));
    EXPECT_TRUE(is_near(bounds_at(loaded, 1).high, {21, 1, 1}));
}

TEST_F(Fbx, ACurveOutOfOrderIsOnlyAWarning) {
    animate(model, "Lcl Translation", "d|X", {0, 8}, linear);
    const std::string times = fmt::format("0,{}", second);
    const Model loaded = load_bytes("m.fbx", replaced(file(), times, "5,4"), animated);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("out of order")));
    EXPECT_THAT(loaded.scene->clips, IsEmpty());
}

}  // namespace
}  // namespace twinray::test
