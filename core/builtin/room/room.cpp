#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "core/builtin/room/meshes.hpp"
#include "core/builtin/scenes.hpp"

namespace twinray::builtin {
namespace {

using namespace room;

std::uint32_t add_node(SceneGraph& graph, Node node) {
    graph.nodes.push_back(std::move(node));
    return graph.nodes.size() - 1;
}

/// A node at `eye` whose -Z points at `target`.
Node aimed(glm::dvec3 eye, glm::dvec3 target) {
    return {.transform = {eye, glm::quatLookAt(glm::normalize(target - eye), glm::dvec3(0, 1, 0))}};
}

/// Adds parts below one node.
class Group {
public:
    Group(SceneGraph& graph, std::string name)
        : graph_(graph), node_(static_cast<int>(add_node(graph, {.name = std::move(name)}))) {}

    /// Returns the part's node.
    int put(std::string name, Mesh mesh, glm::dvec3 place = glm::dvec3(0), double turn = 0) {
        graph_.add(std::move(name), std::move(mesh), node_).transform = {place, about_y(turn)};
        return static_cast<int>(graph_.nodes.size()) - 1;
    }

private:
    SceneGraph& graph_;
    int node_;
};

/// Keeps the underside of glass from coinciding with what it stands on.
constexpr double lift = 0.0005;
constexpr double back_wall = low_corner.z;
constexpr glm::dvec3 coffee_table_top(0.15, coffee_table_height + lift, -0.4);
constexpr glm::dvec3 side_table_top(1.42, side_table_height + lift, -0.72);

void add_building(SceneGraph& graph) {
    Group building(graph, "building");
    building.put("floor", parquet());
    building.put("walls", walls());
    building.put("ceiling", ceiling());
    building.put("windows", window_frames());
    building.put("curtains", curtains());

    Group garden(graph, "garden");
    garden.put("terrace", terrace());
    garden.put("tall shrub", shrub({0.7F, 2.3F, 0.55F}, 1), {4.5, 0.1, -2.5});
    garden.put("low shrub", shrub({0.75F, 1, 0.6F}, 2), {3.3, 0.1, -2.5});
    garden.put("round shrub", shrub({0.6F, 1.2F, 0.8F}, 3), {4.9, 0.1, -1.2});
}

void add_furniture(SceneGraph& graph) {
    Group furniture(graph, "furniture");
    furniture.put("rug", rug(), {-0.2, 0, -0.55});
    furniture.put("sofa", sofa(), {-0.3, 0, -1.66});
    furniture.put("pouf", pouf(), {-1.2, 0.008, -0.55});
    furniture.put("coffee table", coffee_table(), {coffee_table_top.x, 0, coffee_table_top.z});
    furniture.put("side table", side_table(), {side_table_top.x, 0, side_table_top.z});
    furniture.put("bookcase", bookcase(), {-2.38, 0, back_wall + 0.19});
    const int lamp = furniture.put("lamp", floor_lamp(), {-1.65, 0, -1.8});
    graph.lights.push_back(
        {.node = add_node(graph, {.parent = lamp, .transform = {{0, bulb_height, 0}}}),
         .intensity = {0.5F, 0.3F, 0.13F}});
}

void add_ornaments(SceneGraph& graph) {
    Group ornaments(graph, "ornaments");
    ornaments.put("sunset", picture({0.6F, 0.8F}, sunset_print), {-0.72, 1.75, back_wall + 0.015});
    ornaments.put("arches", picture({0.6F, 0.8F}, arches_print), {0.14, 1.75, back_wall + 0.015});
    ornaments.put("mirror", mirror(), {1.2, 1.85, back_wall + 0.015});
    ornaments.put("fig tree", fig_tree(), {1.5, 0, -1.75});
    ornaments.put("green vase", vase(0.1F, 0.3F, green_glass), side_table_top);

    const auto on_table = [](double x, double y, double z) {
        return coffee_table_top + glm::dvec3(x, y, z);
    };
    ornaments.put("books", pile_of_books(2, 7), on_table(-0.26, 0, 0.1), 0.3);
    ornaments.put("chrome ball", ball(0.055F, chrome), on_table(-0.26, 0.06, 0.1));
    ornaments.put("amber vase", vase(0.095F, 0.25F, amber_glass), on_table(0.08, 0, -0.2));
    ornaments.put("sprigs", sprigs(), on_table(0.08, 0.03, -0.2));
    ornaments.put("glass ball", ball(0.07F, clear_glass), on_table(0.02, 0, 0.27));
    ornaments.put("lustre vase", vase(0.085F, 0.19F, lustre), on_table(0.3, 0, 0.08));
}

/// Lower, sharper and brighter than the studio's key light, so that it reaches the rug and draws
/// the windows' bars on it.
void add_sun(SceneGraph& graph) {
    graph.lights.push_back({.kind = FileLight::Kind::directional,
                            .node = add_node(graph, aimed({2.2, 1.7, 1.1}, glm::dvec3(0))),
                            .intensity = {11, 9.6F, 7.6F}});
}

void add_camera(SceneGraph& graph) {
    const std::uint32_t node = add_node(graph, aimed({-1.15, 1.3, 2.35}, {0.02, 0.88, -2.2}));
    graph.cameras.push_back({"view", node, glm::radians(45.0)});
}

}  // namespace

SceneGraph furnished_room() {
    SceneGraph graph;
    graph.metres_per_unit = 1;
    graph.materials = materials();
    graph.images = images();
    add_building(graph);
    add_furniture(graph);
    add_ornaments(graph);
    add_sun(graph);
    add_camera(graph);
    return graph;
}

}  // namespace twinray::builtin
