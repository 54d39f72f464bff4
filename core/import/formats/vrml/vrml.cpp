#include <glm/gtc/matrix_transform.hpp>

#include "core/import/formats/readers.hpp"
#include "core/import/formats/vrml/shapes.hpp"
#include "core/import/io/gzip.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/legacy.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {
namespace {

using namespace vrml;

glm::dmat4 rotation_of(const Element& element, std::string_view field) {
    const glm::dvec4 turn = element.vector<4>(field, {0, 0, 1, 0});
    const glm::dvec3 axis(turn);
    return axis == glm::dvec3(0) ? glm::dmat4(1) : glm::rotate(glm::dmat4(1), turn.w, axis);
}

glm::dmat4 matrix_of(const Element& transform) {
    const glm::dvec3 centre = transform.vector<3>("center", {0, 0, 0});
    const glm::dvec3 move = transform.vector<3>("translation", {0, 0, 0});
    const glm::dmat4 scale_axes = rotation_of(transform, "scaleOrientation");
    const glm::dmat4 scale = glm::scale(scale_axes, transform.vector<3>("scale", {1, 1, 1})) *
                             glm::transpose(scale_axes);
    return glm::translate(glm::dmat4(1), move + centre) * rotation_of(transform, "rotation") *
           glm::translate(scale, -centre);
}

/// Of the elements that a grouping element holds, those that it shows.
std::span<const Element* const> shown_children(const Element& group) {
    if (group.type == "LOD") {
        const std::span levels(group["level"].elements);
        return levels.first(std::min<std::size_t>(levels.size(), 1));
    }
    if (group.type != "Switch") return group["children"].elements;
    const std::span choices(group["choice"].elements);
    const double chosen = group.number("whichChoice", -1);
    const bool exists = chosen >= 0 && chosen < static_cast<double>(choices.size());
    return exists ? choices.subspan(static_cast<std::size_t>(chosen), 1) : choices.first(0);
}

/// Coordinates are shifted, turned about the centre, and then scaled.
void apply_texture_transform(const Element& transform, TextureUse& use) {
    const glm::dvec2 centre = transform.vector<2>("center", {0, 0});
    const glm::dvec2 scale = transform.vector<2>("scale", {1, 1});
    const double angle = transform.number("rotation", 0);
    const glm::dvec2 to_u = scale.x * glm::dvec2(std::cos(angle), -std::sin(angle));
    const glm::dvec2 to_v = scale.y * glm::dvec2(std::sin(angle), std::cos(angle));
    const glm::dvec2 shift = transform.vector<2>("translation", {0, 0}) + centre;
    use.to_u = glm::dvec3(to_u, glm::dot(to_u, shift) - centre.x);
    use.to_v = glm::dvec3(-to_v, 1 - glm::dot(to_v, shift) + centre.y);
}

TextureUse read_texture(const Element& appearance, ImageList& images) {
    const Element& texture = appearance.child("texture");
    if (texture["url"].strings.empty()) return {};
    TextureUse use{.image = images.add_file(texture["url"].strings.front())};
    if (texture.number("repeatS", 1) == 0) use.wrap_u = Wrap::clamp;
    if (texture.number("repeatT", 1) == 0) use.wrap_v = Wrap::clamp;
    apply_texture_transform(appearance.child("textureTransform"), use);
    return use;
}

Material read_material(const Element& appearance, bool has_vertex_colours, ImageList& images) {
    const Element& stated = appearance.child("material");
    LegacyMaterial legacy;
    legacy.has_vertex_colours = has_vertex_colours;
    legacy.diffuse_map = read_texture(appearance, images);
    // A texture, or the vertices' colours, take the place of the material's.
    if (!stated.type.empty() && !legacy.diffuse_map.present() && !has_vertex_colours) {
        legacy.diffuse = stated.vector<3>("diffuseColor", glm::dvec3(0.8));
    }
    legacy.specular = stated.vector<3>("specularColor", glm::dvec3(0));
    legacy.emission = stated.vector<3>("emissiveColor", glm::dvec3(0));
    legacy.shininess = static_cast<float>(128 * stated.number("shininess", 0.2));
    legacy.opacity = static_cast<float>(1 - stated.number("transparency", 0));
    Material material = convert(legacy, images);
    material.set_name(stated.name.empty() ? appearance.name : stated.name);
    return material;
}

class SceneReader {
public:
    explicit SceneReader(const InputFile& input) : input_(input) {}

    Draft read() && {
        const Document document(input_.bytes, input_.budget);
        draft_.hierarchy.nodes.push_back({.name = input_.path.stem()});
        for (const Element* root : document.roots()) place(*root, 0, 0);
        return std::move(draft_);
    }

private:
    void place(const Element& element, int parent, int depth) {
        check_depth(depth);
        input_.budget.check_instances(++visits_);
        const auto children = element.type == "Inline" ? inlined(element) : shown_children(element);
        if (children.empty() && element.type != "Shape") return;
        std::vector<Node>& nodes = draft_.hierarchy.nodes;
        const int node = static_cast<int>(nodes.size());
        nodes.push_back({.name = element.name, .parent = parent});
        if (element.type == "Transform") nodes.back().matrix = matrix_of(element);
        if (element.type == "Shape") nodes.back().mesh = mesh_of(element);
        for (const Element* child : children) place(*child, node, depth + 1);
    }

    std::span<const Element* const> inlined(const Element& element) {
        const std::vector<std::string>& names = element["url"].strings;
        if (names.empty()) return {};
        const auto path = input_.files.find(names.front());
        if (!path) {
            draft_.warnings.push_back(
                fmt::format("{} is left out: {}", names.front(), why_not_found(names.front())));
            return {};
        }
        if (!inlined_.contains(*path)) {
            const os::MappedFile file(*path);
            std::string unpacked;
            std::string converted;
            const auto text = as_utf8(gunzipped(file.bytes(), unpacked, input_.budget), converted);
            inlined_.try_emplace(*path, text, input_.budget);
        }
        return inlined_.at(*path).roots();
    }

    int mesh_of(const Element& shape) {
        const Element& geometry = shape.child("geometry");
        const std::uint32_t material =
            material_of(shape.child("appearance"), !geometry.child("color").type.empty());
        const auto [known, is_new] =
            mesh_numbers_.try_emplace({&geometry, material}, draft_.geometries.size());
        if (is_new) {
            draft_.geometries.push_back(read_geometry(geometry, material, input_.budget, draft_));
            input_.budget.check(triangles_ += draft_.geometries.back().triangles.size(), 0);
        }
        return known->second;
    }

    std::uint32_t material_of(const Element& appearance, bool coloured) {
        // Exporters write an Appearance for each shape, around a Material that they share.
        const bool is_textured = !appearance.child("texture").type.empty();
        const Element* key = is_textured ? &appearance : &appearance.child("material");
        const auto [known, is_new] =
            material_numbers_.try_emplace({key, coloured}, draft_.materials.size());
        if (is_new) draft_.materials.push_back(read_material(appearance, coloured, draft_.images));
        return known->second;
    }

    const InputFile& input_;
    Draft draft_;
    std::map<std::filesystem::path, Document> inlined_;
    std::map<std::pair<const Element*, std::uint32_t>, int> mesh_numbers_;
    std::map<std::pair<const Element*, bool>, std::uint32_t> material_numbers_;
    std::size_t visits_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace

Draft read_vrml(const InputFile& input) {
    return SceneReader(input).read();
}

}  // namespace twinray::importer
