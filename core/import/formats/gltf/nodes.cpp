#include "core/import/formats/gltf/nodes.hpp"

#include <set>

#include "core/import/cycles.hpp"

namespace twinray::importer::gltf {
namespace {

constexpr glm::dvec4 no_rotation(0, 0, 0, 1);
constexpr std::size_t most_repeats = 1'000'000;

Transform transform_of(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
    return {translation, glm::normalize(glm::dquat(rotation.w, glm::dvec3(rotation))), scale};
}

template <class Element>
glm::dmat4 matrix_of(const Element& element) {
    glm::dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = element(i);
    return matrix;
}

void read_place(const Json& description, Node& node) {
    if (description.contains("matrix")) {
        node.matrix =
            matrix_of([&](int i) { return description.at("matrix").at(i).get<double>(); });
        return;
    }
    node.transform = transform_of(value_or(description, "translation", glm::dvec3(0)),
                                  value_or(description, "rotation", no_rotation),
                                  value_or(description, "scale", glm::dvec3(1)));
}

std::vector<const Json*> roots_of(const Document& document) {
    const Json& root = document.root();
    std::vector<const Json*> roots;
    if (!member(root, "scenes").empty()) {
        for (const Json& index :
             member(document.entry("scenes", whole(root, "scene", 0)), "nodes")) {
            roots.push_back(&document.entry("nodes", index));
        }
        return roots;
    }
    std::set<const Json*> children;
    for (const Json& node : member(root, "nodes")) {
        for (const Json& index : member(node, "children")) {
            children.insert(&document.entry("nodes", index));
        }
    }
    for (const Json& node : member(root, "nodes")) {
        if (!children.contains(&node)) roots.push_back(&node);
    }
    return roots;
}

[[noreturn]] void refuse_endless(const Document& document) {
    std::multimap<const Json*, const Json*> children;
    for (const Json& node : member(document.root(), "nodes")) {
        for (const Json& index : member(node, "children")) {
            children.emplace(&node, &document.entry("nodes", index));
        }
    }
    if (has_cycle(children)) fail("its nodes contain each other");
    fail("its nodes have several parents, which makes more than the limit of {} copies",
         most_repeats);
}

/// EXT_mesh_gpu_instancing's arrays.
class Copies {
public:
    Copies(const Accessors& accessors, const Json& arrays)
        : moves_(accessors.of(arrays, "TRANSLATION")),
          turns_(accessors.of(arrays, "ROTATION")),
          scales_(accessors.of(arrays, "SCALE")) {}

    [[nodiscard]] std::size_t size() const {
        return std::max({moves_.size(), turns_.size(), scales_.size()});
    }

    [[nodiscard]] std::vector<glm::dmat4> matrices() const {
        std::vector<glm::dmat4> all(size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = transform_of(i < moves_.size() ? moves_.vec3(i) : glm::dvec3(0),
                                  i < turns_.size() ? glm::dvec4(turns_.vec3(i), turns_.get(i, 3))
                                                    : no_rotation,
                                  i < scales_.size() ? scales_.vec3(i) : glm::dvec3(1))
                         .matrix();
        }
        return all;
    }

private:
    Accessor moves_;
    Accessor turns_;
    Accessor scales_;
};

/// Adds a skin and returns its number, or -1 if it has no joints or some are not in the scene.
int add_skin(const Accessors& accessors, const Nodes& nodes, const Json& description,
             std::vector<Skin>& skins) {
    const Accessor inverse_binds = accessors.of(description, "inverseBindMatrices");
    Skin skin;
    for (const Json& index : description.at("joints")) {
        const auto places = nodes.places_of(index);
        if (places.empty()) return -1;
        const std::size_t i = skin.size();
        Joint& joint = skin.emplace_back(Joint{places.back()});
        if (i < inverse_binds.size())
            joint.inverse_bind = matrix_of([&](int k) { return inverse_binds.get(i, k); });
    }
    if (skin.empty()) return -1;
    skins.push_back(std::move(skin));
    return static_cast<int>(skins.size()) - 1;
}

}  // namespace

Nodes::Nodes(const Document& document) : document_(document) {
    // Some exporters give a node several parents, which works unless that closes a loop.
    const std::size_t count = member(document.root(), "nodes").size();
    const std::size_t most = most_repeats + count;
    // A VRM 0.x avatar faces -Z, where every other model has its back.
    static const Json about_turn{{"rotation", {0, 1, 0, 0}}};
    const bool turns = count > 0 && !extension(document.root(), "VRM").is_null();
    if (turns) entries_.push_back({&about_turn});
    for (const Json* root : roots_of(document)) entries_.push_back({root, turns ? 0 : -1});
    for (int i = 0; i < std::ssize(entries_); ++i) {
        const auto [description, parent, depth] = entries_[i];
        if (depth > count || entries_.size() > most) refuse_endless(document);
        places_[description].push_back(i);
        for (const Json& index : member(*description, "children")) {
            entries_.push_back({&document.entry("nodes", index), i, depth + 1});
        }
    }
}

std::span<const std::uint32_t> Nodes::places_of(const Json& index) const {
    const auto found = places_.find(&document_.entry("nodes", index));
    return found == places_.end() ? std::span<const std::uint32_t>() : found->second;
}

void read_nodes(const Document& document, const Accessors& accessors, const Nodes& nodes,
                Hierarchy& hierarchy) {
    std::size_t instances = nodes.all().size();
    std::map<const Json*, int> skin_numbers;
    for (const Nodes::Entry& entry : nodes.all()) {
        const Json& description = *entry.description;
        const Copies copies(
            accessors, member(extension(description, "EXT_mesh_gpu_instancing"), "attributes"));
        document.budget().check_instances(instances += copies.size());
        Node& node = hierarchy.nodes.emplace_back(Node{
            .name = name_of(description),
            .parent = entry.parent,
            .copies = copies.matrices(),
            .hidden = !value_or(extension(description, "KHR_node_visibility"), "visible", true)});
        read_place(description, node);
        if (!description.contains("skin") || !description.contains("mesh")) continue;
        const Json& skin = document.entry("skins", description.at("skin"));
        const auto [known, is_new] = skin_numbers.try_emplace(&skin);
        if (is_new) known->second = add_skin(accessors, nodes, skin, hierarchy.skins);
        node.skin = known->second;
    }
}

}  // namespace twinray::importer::gltf
