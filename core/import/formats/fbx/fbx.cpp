#include "core/import/formats/fbx/clips.hpp"
#include "core/import/formats/fbx/deformers.hpp"
#include "core/import/formats/fbx/model.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/transform.hpp"

// Assimp reads the meshes, materials and skins. The rest is read here, as it loses curves' kinds of
// interpolation, nodes' visibility and blend shapes' weights, and misplaces animated pivots.

namespace twinray::importer {
namespace {

using namespace fbx;

/// Lists a model and those below it as Assimp does, which passes over effectors.
void list_models(const Objects& objects, const Record& model, std::size_t most,
                 std::vector<const Record*>& models) {
    models.push_back(&model);
    for (const auto& [child, property] : objects.sources(model, "Model")) {
        if (models.size() > most || !property.empty() || subkind_of(*child).ends_with("KEffector"))
            continue;
        list_models(objects, *child, most, models);
    }
}

void read_node(const Objects& objects, const Record& model, const Record& parent, Node& node,
               std::vector<Skin>& skins) {
    const ModelPlace place(objects, model, parent);
    node.transform = place.transform();
    node.matrix = glm::dmat4(1);
    // Rigs hide their bones, but not what is attached to them.
    node.hidden = objects.number(model, "Visibility", 1) == 0 && subkind_of(model) != "LimbNode";
    if (node.mesh < 0) return;
    const std::vector<double> weights = morph_weights(blend_channels(objects, model));
    node.morph_weights.assign(weights.begin(), weights.end());
    if (place.geometric != glm::dmat4(1)) node.copies = {place.geometric};
    if (node.skin < 0) return;
    for (Joint& joint : skins[node.skin]) joint.inverse_bind *= place.geometric;
}

double field_of_view(const Objects& objects, const Record& camera, double aspect) {
    enum ApertureMode { both_angles, horizontal, vertical, focal_length };
    const double mode = objects.number(camera, "ApertureMode", vertical);
    const double angle = glm::radians(objects.number(camera, "FieldOfView", 25.115));
    if (mode == +both_angles) return glm::radians(objects.number(camera, "FieldOfViewY", 40));
    if (mode == +horizontal) return vertical_angle(angle, aspect);
    if (mode != +focal_length) return angle;
    const double film_millimetres = 25.4 * objects.number(camera, "FilmWidth", 0.816);
    return 2 * std::atan(film_millimetres / aspect / 2 / objects.number(camera, "FocalLength", 35));
}

/// It looks along its model's +X.
void add_camera(const Objects& objects, const Record& description, int owner,
                Hierarchy& hierarchy) {
    FileCamera camera{hierarchy.nodes[owner].name,
                      static_cast<std::uint32_t>(hierarchy.nodes.size())};
    const double aspect = objects.number(description, "AspectWidth", 320) /
                          objects.number(description, "AspectHeight", 200);
    if (objects.number(description, "CameraProjectionType") == 0) {
        camera.field_of_view = field_of_view(objects, description, aspect);
    } else {
        // Blender gives the width in metres.
        const Value creator = objects.root().child("FBXHeaderExtension").child("Creator").value(0);
        const double unit =
            creator.text().starts_with("Blender") ? 1 / hierarchy.metres_per_unit : 30;
        camera.height = unit * objects.number(description, "OrthoZoom", 1) / std::max(aspect, 1.0);
    }
    hierarchy.cameras.push_back(std::move(camera));
    hierarchy.nodes.push_back(
        {.parent = owner, .matrix = looking({0, 0, 0}, {1, 0, 0}, {0, 1, 0})});
}

/// Turns the cameras that have a target toward it, as it lies in the saved pose.
void aim_cameras(const Objects& objects, std::span<const Record* const> models, Draft& draft) {
    Hierarchy& hierarchy = draft.hierarchy;
    if (hierarchy.cameras.empty()) return;
    const std::vector<glm::dmat4> to_world = NodeStates(hierarchy, nullptr, 0).to_world;
    const glm::dvec3 up = draft.stated_up == UpAxis::z ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    for (const FileCamera& camera : hierarchy.cameras) {
        Node& lens = hierarchy.nodes[camera.node];
        for (const auto& [source, property] : objects.sources(*models[lens.parent], "Model")) {
            if (property != "LookAtProperty") continue;
            const std::size_t target = std::ranges::find(models, source) - models.begin();
            if (target == models.size()) continue;
            const glm::dmat4& owner = to_world[lens.parent];
            const glm::dvec3 forward = to_world[target][3] - owner[3];
            if (glm::cross(forward, up) == glm::dvec3(0)) continue;
            lens.matrix = glm::inverse(owner) * looking(owner[3], forward, up);
        }
    }
}

}  // namespace

Draft read_fbx(const InputFile& input) {
    Draft draft = read_assimp_draft(input, rewrite);
    Hierarchy& hierarchy = draft.hierarchy;
    hierarchy.clips.clear();
    const Objects objects(input.bytes);
    const Record scene;
    std::vector<const Record*> models;
    list_models(objects, scene, hierarchy.nodes.size(), models);
    if (models.size() != hierarchy.nodes.size())
        fail("it is corrupt: some of its models cannot be read");

    constexpr double centimetre = 0.01;
    hierarchy.metres_per_unit =
        centimetre * objects.number(objects.root().child("GlobalSettings"), "UnitScaleFactor");
    for (int i = 1; i < std::ssize(models); ++i) {
        Node& node = hierarchy.nodes[i];
        if (node.skin >= 0)
            read_bind_matrices(objects, *models[i], models, hierarchy.skins[node.skin]);
        if (node.mesh >= 0) order_morph_targets(objects, *models[i], draft.geometries[node.mesh]);
        read_node(objects, *models[i], *models[node.parent], node, hierarchy.skins);
        for (const auto& attribute : objects.sources(*models[i], "NodeAttribute")) {
            if (subkind_of(*attribute.source) == "Camera")
                add_camera(objects, *attribute.source, i, hierarchy);
        }
    }
    aim_cameras(objects, models, draft);
    read_clips(objects, models, input.budget, draft);
    return draft;
}

}  // namespace twinray::importer
