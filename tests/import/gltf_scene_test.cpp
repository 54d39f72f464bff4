#include <numbers>
#include <random>

#include "core/import/import_file.hpp"
#include "tests/import/gltf_fixture.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

class GltfScene : public Gltf {
protected:
    /// Adds a channel to the first animation.
    template <class Value>
    void animate(int node, const char* path, const char* interpolation,
                 const std::vector<float>& times, const std::vector<Value>& values) {
        Json& animation = json["animations"][0];
        animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                         {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back({{"input", add_floats(times)},
                                         {"output", add_floats(values)},
                                         {"interpolation", interpolation}});
    }

    void add_joint_set(int set, glm::vec4 joints, glm::vec4 weights) {
        primitive()["attributes"]["JOINTS_" + std::to_string(set)] =
            add_floats(std::vector(8, joints));
        primitive()["attributes"]["WEIGHTS_" + std::to_string(set)] =
            add_floats(std::vector(8, weights));
    }

    [[nodiscard]] SceneGraph graph(importer::MemoryBudget budget = {}) const {
        return importer::import_file({Folder().write("m.glb", file()), budget}).graph;
    }
};

TEST_F(GltfScene, NodesAreNamedPartsThatShareMeshes) {
    json["meshes"][0]["name"] = "crate";
    json["meshes"].push_back({{"primitives", json["meshes"][0]["primitives"]}});
    json["nodes"] = R"([{"name": "stack", "children": [1, 2, 3, 4]}, {"name": "top", "mesh": 0},
        {"mesh": 0}, {"mesh": 1}, {"name": "empty"}])"_json;
    EXPECT_THAT(parts_of(load()),
                ElementsAre("stack: 36", "stack/top: 12", "stack/crate: 12", "stack/mesh 1: 12"));
    EXPECT_EQ(graph().meshes.size(), 1);
    EXPECT_EQ(graph().metres_per_unit, 1);
}

TEST_F(GltfScene, CopiesMayHaveMoreTrianglesThanCanBeStored) {
    const Shape shape = torus(100'000);
    open(shape);
    std::vector<glm::vec3> places(2500);
    for (int i = 0; i < 2500; ++i) places[i] = {4 * (i % 50), 0, 4 * (i / 50)};
    json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add_floats(places);
    const Model model = load();
    EXPECT_EQ(model.scene->triangles, 2500 * shape.triangles.size());
    EXPECT_EQ(model.scene->faces.size(), shape.triangles.size());

    json["accessors"].back() = {
        {"componentType", 5120}, {"type", "SCALAR"}, {"count", max_instances + 1}};
    EXPECT_THAT(refusal("m.glb", file()), HasSubstr("copies, and the limit is 10000000"));
}

TEST_F(GltfScene, PrimitivesThatShareVerticesCostOnlyThoseTheyUse) {
    Shape shape = torus(20'000);
    std::ranges::shuffle(shape.triangles, std::mt19937(3));
    open(shape);
    const double whole_volume = volume(load());
    Json& primitives = json["meshes"][0]["primitives"] = Json::array();
    constexpr std::size_t each = 50;
    for (std::size_t first = 0; first < shape.triangles.size(); first += each) {
        Json indices = json["accessors"][1];
        indices.update({{"byteOffset", 12 * first},
                        {"count", 3 * std::min(each, shape.triangles.size() - first)}});
        primitives.push_back(
            {{"attributes", {{"POSITION", 0}}}, {"indices", json["accessors"].size()}});
        json["accessors"].push_back(indices);
    }
    EXPECT_EQ(graph({8'000'000}).meshes.at(0).positions.size(), shape.positions.size());
    EXPECT_NEAR(volume(load()), whole_volume, 1e-6);
}

TEST_F(GltfScene, EveryInterpolationIsPlayed) {
    const glm::vec3 zero(0);
    const glm::vec3 x(1, 0, 0);
    for (const auto& [kind, values, quarter_way] :
         {std::tuple("STEP", std::vector{zero, 8.0F * x}, 0.0),
          {"LINEAR", {zero, 8.0F * x}, 2.0},
          {"CUBICSPLINE", {zero, zero, 4.0F * x, zero, 8.0F * x, zero}, 2.375}}) {
        json.erase("animations");
        animate(0, "translation", kind, {1, 3}, values);
        const Model model = load(animated);
        EXPECT_EQ(model.scene->clips.at(0).name, "animation 1");
        EXPECT_NEAR(bounds_at(model, 1.5).low.x, quarter_way, 1e-5) << kind;
        EXPECT_NEAR(bounds_at(model, 9).low.x, 8, 1e-5) << kind;
    }
}

TEST_F(GltfScene, ANodeWithAMatrixCanBeTurned) {
    json["nodes"][0]["matrix"] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1};
    animate<glm::vec4>(0, "rotation", "LINEAR", {0, 2}, {{0, 0, 0, 1}, {0, 0, 1, 0}});
    EXPECT_TRUE(is_near(bounds_at(load(animated), 1).low, {5, 0, 0}));
}

TEST_F(GltfScene, AllJointSetsPullWithNormalisedWeights) {
    add_joint_set(0, {0, 0, 0, 0}, {3, 0, -1, NAN});
    add_joint_set(1, {0, 1, 0, 0}, {0, 1, 0, 0});
    json["nodes"] =
        R"([{"mesh": 0, "skin": 0, "children": [1, 2]}, {}, {"translation": [0, 4, 0]}])"_json;
    glm::mat4 bind(1);
    bind[3].y = -4;
    json["skins"] = {
        {{"joints", {1, 2}}, {"inverseBindMatrices", add_floats<glm::mat4>({glm::mat4(1), bind})}}};
    animate<glm::vec3>(2, "translation", "LINEAR", {0, 1}, {{0, 4, 0}, {8, 4, 0}});
    EXPECT_TRUE(is_box(load()));
    EXPECT_TRUE(is_near(bounds_at(load(animated), 1).low, {2, 0, 0}));

    json["skins"][0]["joints"] = {1};
    EXPECT_THAT(refusal("m.glb", file()), HasSubstr("index 1 in a list of 1"));
    json["skins"][0]["joints"] = {1, 9};
    EXPECT_THAT(refusal("m.glb", file()), HasSubstr("number 9 of its nodes"));
}

TEST_F(GltfScene, RandomMorphsSurviveWeldingAndCreases) {
    // Triangles share no vertices, so corners that meet at rest may part.
    Shape soup;
    for (const Shape shape = box(); const glm::uvec3 t : shape.triangles) {
        soup.triangles.push_back(glm::uvec3(0, 1, 2) + glm::uvec3(soup.positions.size()));
        for (int k = 0; k < 3; ++k) soup.positions.push_back(shape.positions[t[k]]);
    }
    soup.positions[1] = soup.positions[0];
    open(soup);
    std::mt19937 random(4);
    std::array<std::vector<glm::vec3>, 2> moves;
    for (auto& target : moves) {
        for (int i = 0; i < 36; ++i)
            target.emplace_back(i == 1 ? 3 : random() % 2, 0, random() % 2);
        primitive()["targets"].push_back({{"POSITION", add_floats(target)}});
    }
    animate<float>(0, "weights", "LINEAR", {0, 1}, {0, 0, 1, 0.5});
    const auto corners = corners_at(load(animated), 0.5);
    ASSERT_EQ(corners.size(), 36);
    for (int i = 0; i < 36; ++i) {
        EXPECT_TRUE(is_near(
            corners[i], soup.positions[i] + glm::dvec3(moves[0][i] / 2.0F + moves[1][i] / 4.0F)));
    }
}

TEST_F(GltfScene, FlatFacesFollowAMorph) {
    std::vector<glm::vec3> shear;
    for (const glm::dvec3& p : box().positions) shear.emplace_back(p.y, 0, 0);
    primitive()["targets"] = {{{"POSITION", add_floats(shear)}}};
    json["nodes"][0]["weights"] = {1};
    const Model model = load();
    for (int face = 0; face < 12; ++face) {
        EXPECT_TRUE(is_near(normal_at(model, face), model.scene->faces[face].normal));
    }
}

TEST_F(GltfScene, AFaultyChannelIsOnlyAWarning) {
    animate<glm::vec3>(0, "scale", "LINEAR", {0, 1}, {{1, 1, 1}, {2, 2, 2}});
    animate<glm::vec3>(0, "translation", "LINEAR", {0, 1}, {{0, 0, 0}, {1, 0, 0}});
    const int backward = add_floats<float>({1, 0});
    const int unfinite = add_floats<glm::vec3>({{0, 0, 0}, {NAN, 0, 0}});
    const Json sound = json;
    for (const auto& [where, value, cause] :
         {std::tuple("samplers/1/input", Json(backward), "times do not rise"),
          {"samplers/1/output", unfinite, "not finite"},
          {"samplers/1/output", 0, "do not match"},
          {"samplers/1/output", 99, "number 99 of its accessors"},
          {"samplers/1/interpolation", "WOBBLE", "interpolation is unknown"},
          {"channels/1/sampler", 7, "not valid glTF"},
          {"channels/1/target/node", 7, "number 7 of its nodes"},
          {"channels/1/target/path", "rotation", "do not match"},
          {"channels/1/target/path", "pointer", "only nodes"}}) {
        json = sound;
        json["animations"][0][Json::json_pointer(std::string("/") + where)] = value;
        const Model model = load(animated);
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(cause)));
        EXPECT_TRUE(is_near(bounds_at(model, 1).high, {3, 5, 7})) << cause;
    }
}

TEST_F(GltfScene, CamerasAndLightsAreRead) {
    json["cameras"] = R"([{"type": "perspective", "name": "wide", "perspective": {"yfov": 1.25}},
        {"type": "orthographic", "orthographic": {"ymag": 3}},
        {"type": "perspective", "perspective": {"yfov": 4}}])"_json;
    json["extensions"]["KHR_lights_punctual"]["lights"] =
        R"([{"type": "spot", "color": [1, 0.5, 0], "intensity": 8}])"_json;
    json["nodes"] = R"([{"mesh": 0, "children": [1, 2, 3, 4]}, {"camera": 0}, {"camera": 1},
        {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}, {"camera": 2}])"_json;
    const Model model = load();
    using testing::FieldsAre;
    EXPECT_THAT(model.scene->cameras,
                ElementsAre(FieldsAre("wide", 1, 1.25, 0), FieldsAre("camera 2", 2, 0, 6),
                            FieldsAre("wide 2", 3, 1.25, 0)));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("camera 4 is left out")));
    EXPECT_THAT(model.scene->lights,
                ElementsAre(FieldsAre(FileLight::Kind::spot, 3, glm::vec3(8, 4, 0), 0, 0,
                                      std::numbers::pi_v<float> / 4)));
}

TEST_F(GltfScene, FacesAreSingleSidedUnlessTheMaterialSaysOtherwise) {
    EXPECT_TRUE(load().scene->materials.at(0).single_sided);
    EXPECT_TRUE(load_material("{}").single_sided);
    EXPECT_FALSE(load_material(R"({"doubleSided": true})").single_sided);
}

TEST_F(GltfScene, ExtrasAreKeptOnlyWhereTheyMatter) {
    Json& attributes = primitive()["attributes"];
    attributes["TANGENT"] = add_floats(std::vector(8, glm::vec4(0, 2, 0, -1)));
    attributes["TEXCOORD_1"] = add_floats(std::vector(8, glm::vec2(0.25, 0.5)));
    attributes["COLOR_0"] = add_floats(std::vector(8, glm::vec4(1)));
    EXPECT_THAT(load().scene->extras, IsEmpty());

    attributes["COLOR_0"] = add_floats(std::vector(8, glm::vec4(0.75)));
    json["images"][0]["bufferView"] = add_view(tga({0xFF8080FF}));
    json["textures"][0]["source"] = 0;
    load_material(
        R"({"normalTexture": {"index": 0}, "emissiveTexture": {"index": 0, "texCoord": 1}})");
    const Model model = load();
    ASSERT_EQ(model.scene->extras.size(), 8);
    for (const VertexExtras& extras : model.scene->extras) {
        EXPECT_EQ(extras.tangent, glm::vec4(0, 1, 0, -1));
        EXPECT_EQ(glm::vec3(extras.second_uv, extras.alpha), glm::vec3(0.25, 0.5, 0.75));
    }
}

}  // namespace
}  // namespace twinray::test
