#include <map>
#include <pugixml.hpp>

#include "core/import/error.hpp"
#include "core/import/formats/3mf/modifiers.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/archive.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

using Element = pugi::xml_node;

/// A name without its namespace prefix, which each writer chooses for itself.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// The part that an item or a component names in the production extension, or else `own`.
std::string part_of(Element reference, const std::string& own) {
    for (const auto attribute : reference.attributes()) {
        if (local_name(attribute.name()) == "path") return attribute.value();
    }
    return own;
}

double number(Element node, const char* name) {
    const auto value = TextScanner(node.attribute(name).value()).try_number();
    if (!value) fail("a {} has no number for {}", node.name(), name);
    return *value;
}

glm::dmat4 transform_of(Element reference) {
    glm::dmat4 matrix(1);
    TextScanner numbers(reference.attribute("transform").value());
    for (int i = 0; i < 12 && numbers.find_word(); ++i) matrix[i / 3][i % 3] = numbers.number();
    return matrix;
}

std::string name_of(Element object) {
    const std::string name = object.attribute("name").value();
    return name.empty() ? fmt::format("object {}", object.attribute("id").value()) : name;
}

/// From "#RRGGBB" or "#RRGGBBAA".
glm::vec3 colour_of(std::string_view text) {
    return text.size() < 7 ? glm::vec3(default_grey) : from_hex(text.substr(1));
}

Wrap wrap_of(std::string_view style) {
    return style == "mirror"                     ? Wrap::mirror
           : style == "clamp" || style == "none" ? Wrap::clamp
                                                 : Wrap::repeat;
}

std::vector<unsigned> list_of(Element node, const char* name) {
    std::vector<unsigned> list;
    for (TextScanner words(node.attribute(name).value()); words.find_word();) {
        list.push_back(words.count());
    }
    return list;
}

/// Colours or texture coordinates, for triangles' corners to choose from.
struct PropertyGroup {
    std::uint32_t material = 0;
    std::vector<VertexAttributes> values;

    [[nodiscard]] VertexAttributes value(unsigned i) const {
        return i < values.size() ? values[i] : VertexAttributes();
    }
};

/// One XML file of the package.
struct Part {
    std::string text;
    pugi::xml_document xml;
    std::map<unsigned, Element> resources;
    std::map<unsigned, PropertyGroup> groups;
};

double metres_in(std::string_view unit) {
    const std::map<std::string_view, double> units{
        {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    constexpr double millimetre = 0.001;
    return units.contains(unit) ? units.at(unit) : millimetre;
}

class PackageReader {
public:
    explicit PackageReader(const InputFile& input)
        : input_(input), archive_(input.path, input.budget), modifiers_(archive_) {}

    Draft read() && {
        draft_.materials = {plain_material(false), plain_material(true)};
        const std::string start = start_part();
        const Element model = part(start).xml.document_element();
        draft_.hierarchy.metres_per_unit = metres_in(model.attribute("unit").value());
        for (const Element item : model.child("build").children("item")) place(item, start, -1, 0);
        for (const auto& [home, object] : meshes_) {
            draft_.geometries.push_back(read_mesh(*home, object));
            input_.progress(static_cast<float>(draft_.geometries.size()) /
                            static_cast<float>(meshes_.size()));
        }
        return std::move(draft_);
    }

private:
    static constexpr std::uint32_t coloured_material = 1;

    std::string start_part() {
        for (const Element link : part("_rels/.rels").xml.document_element()) {
            const std::string_view type = link.attribute("Type").value();
            if (type.ends_with("/3dmodel")) return link.attribute("Target").value();
        }
        fail("it holds no 3D model");
    }

    Part& part(const std::string& name) {
        const auto [entry, is_new] = parts_.try_emplace(name);
        Part& part = entry->second;
        if (!is_new) return part;
        auto text = archive_.read(name);
        if (!text) text = archive_.read(percent_decoded(name));
        if (!text) fail("its part {} is missing", name);
        part.text = std::move(*text);
        const auto parsed = part.xml.load_buffer_inplace(part.text.data(), part.text.size());
        if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (!parsed) fail("its part {} is not valid XML ({})", name, parsed.description());
        for (const Element resource : part.xml.document_element().child("resources")) {
            part.resources[resource.attribute("id").as_uint()] = resource;
        }
        return part;
    }

    void place(Element reference, const std::string& own_part, int parent, int depth) {
        constexpr int deepest = 32;
        if (depth > deepest) fail("its objects contain each other");
        const std::string name = part_of(reference, own_part);
        Part& home = part(name);
        const Element object = home.resources[reference.attribute("objectid").as_uint()];
        if (!object) fail("it has no object {}", reference.attribute("objectid").value());
        std::vector<Node>& nodes = draft_.hierarchy.nodes;
        const int node = static_cast<int>(nodes.size());
        input_.budget.check_instances(node);
        nodes.push_back({.name = name_of(object),
                         .parent = parent,
                         .matrix = transform_of(reference),
                         .mesh = mesh_of(home, object)});
        for (const Element component : object.child("components").children("component")) {
            place(component, name, node, depth + 1);
        }
    }

    /// The number that an object's mesh will have, or -1.
    int mesh_of(Part& home, Element object) {
        // Some slicers keep their modifiers as objects of type "other", which are not printed.
        const bool shown = object.attribute("type").value() != std::string_view("other");
        if (!shown || !object.child("mesh")) return -1;
        const auto [known, is_new] = mesh_numbers_.try_emplace(object, meshes_.size());
        if (is_new) {
            meshes_.emplace_back(&home, object);
            const Element list = object.child("mesh").child("triangles");
            input_.budget.check(triangles_ += std::distance(list.begin(), list.end()), 0);
        }
        return known->second;
    }

    std::uint32_t textured_material(Element texture) {
        const std::string path = texture.attribute("path").value();
        TextureUse use =
            bottom_up_texture(draft_.images.add_encoded(path, archive_.read(path).value_or("")));
        use.wrap_u = wrap_of(texture.attribute("tilestyleu").value());
        use.wrap_v = wrap_of(texture.attribute("tilestylev").value());
        draft_.materials.push_back({.base_colour = glm::vec3(1), .base_texture = use});
        return draft_.materials.size() - 1;
    }

    const PropertyGroup& group(Part& part, unsigned id) {
        const auto [entry, is_new] = part.groups.try_emplace(id);
        PropertyGroup& group = entry->second;
        if (!is_new) return group;
        const Element resource = part.resources[id];
        if (resource.attribute("pids")) return group = top_layer(part, resource);
        for (const Element value : resource) {
            const std::string_view kind = local_name(value.name());
            if (kind == "tex2coord") {
                group.values.push_back({.uv = {number(value, "u"), number(value, "v")}});
            } else if (kind == "color" || kind == "base") {
                const char* text =
                    value.attribute(kind == "base" ? "displaycolor" : "color").value();
                group.values.push_back({.colour = colour_of(text)});
                group.material = coloured_material;
            }
        }
        if (const auto texture = resource.attribute("texid")) {
            group.material = textured_material(part.resources[texture.as_uint()]);
        }
        return group;
    }

    /// A group of layers, such as a texture over a base material, shows its top one.
    PropertyGroup top_layer(Part& part, Element layers) {
        const auto ids = list_of(layers, "pids");
        if (ids.empty() || part.resources[ids.back()].attribute("pids")) return {};
        const PropertyGroup& top = group(part, ids.back());
        PropertyGroup chosen{top.material, {}};
        for (const Element choice : layers) {
            auto indices = list_of(choice, "pindices");
            indices.resize(ids.size());  // Those left out are 0.
            chosen.values.push_back(top.value(indices.back()));
        }
        return chosen;
    }

    Geometry read_mesh(Part& part, Element object) {
        const Element mesh = object.child("mesh");
        std::vector<glm::dvec3> positions;
        for (const Element vertex : mesh.child("vertices")) {
            positions.emplace_back(number(vertex, "x"), number(vertex, "y"), number(vertex, "z"));
        }
        draft_.points += positions.size();

        PatchBuilder patch(true);
        const unsigned usual_group = object.attribute("pid").as_uint();
        const unsigned usual_value = object.attribute("pindex").as_uint();
        const unsigned id = object.attribute("id").as_uint();
        for (unsigned i = 0; const Element triangle : mesh.child("triangles")) {
            if (modifiers_.contain(id, i++)) continue;
            const PropertyGroup& properties =
                group(part, triangle.attribute("pid").as_uint(usual_group));
            const unsigned first_value = triangle.attribute("p1").as_uint(usual_value);
            for (const auto& [v, p] : {std::pair("v1", "p1"), {"v2", "p2"}, {"v3", "p3"}}) {
                const unsigned vertex = triangle.attribute(v).as_uint(~0U);
                const unsigned value = triangle.attribute(p).as_uint(first_value);
                check_index(vertex, positions.size());
                patch.add_corner(positions[vertex], properties.value(value));
            }
            patch.end_polygon(properties.material);
        }
        return patch.take();
    }

    const InputFile& input_;
    Archive archive_;
    SlicerModifiers modifiers_;
    Draft draft_;
    std::map<std::string, Part> parts_;
    /// The objects that have one, and where they are.
    std::vector<std::pair<Part*, Element>> meshes_;
    std::map<Element, int> mesh_numbers_;
    std::size_t triangles_ = 0;
};

}  // namespace

Draft read_3mf(const InputFile& input) {
    return PackageReader(input).read();
}

}  // namespace twinray::importer
