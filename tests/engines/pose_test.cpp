// Instanced, animated and partly hidden scenes against twins that are one still heap of triangles.

#include <glm/gtc/matrix_transform.hpp>

#include "core/inspection/followed_ray.hpp"
#include "core/scene/parts.hpp"
#include "tests/support/each_engine.hpp"

namespace twinray::test {
namespace {

using Property = Channel::Property;

const SceneOptions instanced{.most_baked = 0};
const SceneOptions animated{.animated = true};

/// The camera and the light, given in the file's coordinates, which twins have in common.
FrameRequest view_of_file(const Scene& scene, Mode mode, Look look, const PoseRequest& pose) {
    const auto in_model = [&](glm::dvec3 point) { return apply(scene.file_to_model(), point); };
    return {.camera = {in_model({2, 5, 9}), in_model({0, 0, 0})},
            .size = {240, 160},
            .mode = mode,
            .look = look,
            .pose = pose,
            .light = in_model({8, 12, 8}),
            .floor = false,
            .transparent_background = true};
}

class Poses : public EachEngine {
protected:
    static void expect_twins(Engine& engine, const Scene& scene, const PoseRequest& pose,
                             SceneGraph twin_graph) {
        const auto twin = scene_of(std::move(twin_graph));
        const auto twin_engine = engine_for(twin);
        for (const Mode mode : {Mode::plain, Mode::normals, Mode::edges}) {
            const Image ours = draw_image(engine, view_of_file(scene, mode, Look::classic, pose));
            const Image theirs =
                draw_image(*twin_engine, view_of_file(*twin, mode, Look::classic, {}));
            EXPECT_GT(count_different_pixels(ours, Image(ours.size, 0xFF000000)), 500U);
            EXPECT_LE(count_different_pixels(ours, theirs, 4), ours.size.area() / 500)
                << "mode " << static_cast<int>(mode) << " at " << pose.seconds;
        }
    }
};
TWINRAY_ON_EACH_ENGINE(Poses);

Mesh ball(glm::vec3 centre, float radius, int rings = 24) {
    TestMesh mesh;
    add_ball(mesh, centre, radius, rings, 0.02F);
    return mesh;
}

SceneGraph table() {
    TestMesh mesh;
    add_quad(mesh, {0, -1.5F, 0}, {5, 0, 0}, {0, 0, -5});
    return graph_of(std::move(mesh));
}

/// Turned, stretched and, for every other seed, mirrored.
glm::dmat4 random_place(std::uint32_t seed) {
    Random random(seed);
    const glm::dvec3 stretch = glm::dvec3(random.in_cube(0.1F)) + 0.6;
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), glm::dvec3(random.in_cube(3)));
    return glm::scale(glm::rotate(moved, 2.0, glm::dvec3(random.direction())),
                      seed % 2 == 0 ? stretch : -stretch);
}

SceneGraph copies_on_a_table() {
    SceneGraph graph = table();
    Node& node = graph.add("copies", ball({0.3F, 0, 0}, 1));
    for (std::uint32_t i = 0; i < 60; ++i) node.copies.push_back(random_place(i));
    return graph;
}

TEST_P(Poses, InstancesLookLikeTheirFlattenedTwin) {
    const auto scene = scene_of(copies_on_a_table(), instanced);
    ASSERT_EQ(scene->instances.size(), 60U);
    const auto engine = engine_for(scene);
    expect_twins(*engine, *scene, {}, copies_on_a_table());

    const FrameRequest studio = view_of_file(*scene, Mode::plain, Look::studio, {});
    const Image flat = draw_image(*engine_for(scene_of(copies_on_a_table())), studio);
    EXPECT_LE(count_different_pixels(draw_image(*engine, studio), flat, 8), flat.size.area() / 100);
}

/// A ball that slides, and one whose top half follows a joint while a morph target swells it. With
/// `share`, it is saved that far through its clip.
SceneGraph puppet(double share = 0) {
    SceneGraph graph = table();
    graph.add("slider", ball({-2, 0, 0}, 1)).transform.translation.z = 3 * share;
    graph.nodes.push_back({.name = "joint", .transform = {.translation = {2 * share, share, 0}}});
    graph.skins = {{Joint{.node = 2}}};

    Mesh body = ball({1, 0, 0}, 1, 60);
    for (std::size_t i = 0; i < body.positions.size(); ++i) {
        const float pull = glm::smoothstep(-0.5F, 0.5F, body.positions[i].y);
        body.joint_weights.insert(body.joint_weights.end(), {{0, 1 - pull}, {1, pull}});
        body.morph_offsets.push_back({.position = 0.4F * body.attributes[i].normal});
    }
    Node& node = graph.add("body", std::move(body));
    node.skin = 0;
    node.morph_weights = {static_cast<float>(share)};

    const auto channel = [](std::uint32_t target, Property property, std::vector<double> values) {
        return Channel{
            .node = target, .property = property, .times = {0, 1}, .values = std::move(values)};
    };
    graph.clips = {{"move",
                    {channel(1, Property::translation, {0, 0, 0, 0, 0, 3}),
                     channel(2, Property::translation, {0, 0, 0, 2, 1, 0}),
                     channel(3, Property::morph_weights, {0, 1})}}};
    return graph;
}

TEST_P(Poses, AnAnimatedSceneLooksLikeItsPosedTwin) {
    const auto scene = scene_of(puppet(), animated);
    ASSERT_EQ(scene->rig.deformers.size(), 1U);
    const auto engine = engine_for(scene);
    for (const double seconds : {1.0, 0.3, 0.0, 0.7}) {
        expect_twins(*engine, *scene, {.clip = 0, .seconds = seconds}, puppet(seconds));
    }
    expect_twins(*engine, *scene, {}, puppet());
}

TEST_P(Poses, AFollowedRayIsReflectedAsInThePosedTwin) {
    const auto reflections = [](const std::shared_ptr<const Scene>& scene,
                                const PoseRequest& pose) {
        const auto engine = engine_for(scene);
        const auto inspector =
            engine->inspect(view_of_file(*scene, Mode::plain, Look::classic, pose), {});
        std::vector<glm::dvec3> directions;
        for (int i = 0; i < 24 * 16; ++i) {
            const FollowedRay last = inspector->follow({i % 24 * 10, i / 24 * 10}).back();
            directions.push_back(glm::normalize(last.to - last.from));
        }
        return directions;
    };
    const auto posed = reflections(scene_of(puppet(), animated), {.clip = 0, .seconds = 0.7});
    const auto twin = reflections(scene_of(puppet(0.7)), {});
    int different = 0;
    for (std::size_t i = 0; i < posed.size(); ++i)
        different += glm::distance(posed[i], twin[i]) > 0.01 ? 1 : 0;
    EXPECT_LE(different, 1);
}

std::size_t escapes_from(const Engine& engine, const glm::dvec3& inside) {
    Random random(2);
    std::vector<PickRay> rays(60'000);
    for (PickRay& ray : rays) ray = {inside, glm::normalize(glm::dvec3(random.direction()))};
    const auto hits = engine.cast(rays);
    return std::count(hits.begin(), hits.end(), std::nullopt);
}

TEST_P(Poses, NoRayEscapesAnInstance) {
    SceneGraph graph;
    graph.materials.resize(1);
    const glm::dmat4 tiny = glm::scale(glm::translate(glm::dmat4(1), {9, 0, 0}), glm::dvec3(1e-3));
    graph.add("copies", ball({0, 0, 0}, 1, 100)).copies = {random_place(1), tiny};
    const auto scene = scene_of(std::move(graph), instanced);
    const auto engine = engine_for(scene);
    for (const glm::dmat4& place : {random_place(1), tiny}) {
        EXPECT_EQ(escapes_from(*engine, scene->file_to_model() * place[3]), 0U);
    }
}

TEST_P(Poses, NoRayEscapesADeformedMesh) {
    const auto scene = scene_of(puppet(), animated);
    const auto engine = engine_for(scene);
    engine->draw(view_of_file(*scene, Mode::plain, Look::classic, {.clip = 0, .seconds = 0.8}), {},
                 {});
    EXPECT_EQ(escapes_from(*engine, apply(scene->file_to_model(), {1, -0.8, 0})), 0U);
}

PoseRequest hiding(const Scene& scene, const std::string& pattern) {
    return {.hidden = std::make_shared<const PartSet>(hidden_by(scene, {&pattern, 1}, {}))};
}

TEST_P(Poses, AHiddenPartLeavesNoShadowOrReflection) {
    // What is left gets a BVH of its own if it is small, and is filtered if it is not.
    for (const int rings : {12, 220}) {
        SceneGraph rest = table();
        rest.add("stays", ball({-2, 0, 0}, 1, rings));
        SceneGraph whole = rest;
        whole.add("goes", ball({1, 1, 1}, 1.5F));
        whole.add("goes too, from the same place", ball({-2, 0, 0}, 1, rings));
        const auto scene = scene_of(whole);
        const auto engine = engine_for(scene);
        expect_twins(*engine, *scene, hiding(*scene, "goes*"), rest);
        expect_twins(*engine, *scene, {}, whole);
    }
}

TEST_P(Poses, InstancesCanBeHiddenAndSoCanEverything) {
    const auto scene = scene_of(copies_on_a_table(), instanced);
    const auto engine = engine_for(scene);
    expect_twins(*engine, *scene, hiding(*scene, "copies"), table());
    const Image none =
        draw_image(*engine, view_of_file(*scene, Mode::plain, Look::classic, hiding(*scene, "*")));
    EXPECT_EQ(count_different_pixels(none, Image(none.size, 0xFF000000)), 0U);
}

TEST_P(Poses, APickNamesThePartWhereItIsNow) {
    const auto scene = scene_of(puppet(), animated);
    const auto engine = engine_for(scene);
    const auto part_below = [&](double x, double z) {
        const PickRay ray{apply(scene->file_to_model(), {x, 20, z}), {0, -1, 0}};
        return scene->parts.at(engine->cast({&ray, 1}).front().value_or(PickHit{.part = 99}).part)
            .name;
    };
    EXPECT_EQ(part_below(-2, 0), "slider");
    EXPECT_EQ(part_below(1, 0), "body");
    engine->draw(view_of_file(*scene, Mode::plain, Look::classic, {.clip = 0, .seconds = 1}), {},
                 {});
    EXPECT_EQ(part_below(-2, 0), "mesh");
    EXPECT_EQ(part_below(-2, 3), "slider");
}

}  // namespace
}  // namespace twinray::test
