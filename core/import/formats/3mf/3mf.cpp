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

using Node = pugi::xml_node;

/// A name without its namespace prefix, which each writer chooses for itself.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// The part that an item or a component names in the production extension, or else `own`.
std::string part_of(Node reference, const std::string& own) {
    for (const auto attribute : reference.attributes()) {
        if (local_name(attribute.name()) == "path") return attribute.value();
    }
    return own;
}

double number(Node node, const char* name) {
    const auto value = TextScanner(node.attribute(name).value()).try_number();
    if (!value) fail("a {} has no number for {}", node.name(), name);
    return *value;
}

glm::dmat4 transform_of(Node reference) {
    glm::dmat4 matrix(1);
    TextScanner numbers(reference.attribute("transform").value());
    for (int i = 0; i < 12 && numbers.find_word(); ++i) matrix[i / 3][i % 3] = numbers.number();
    return matrix;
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

std::vector<unsigned> list_of(Node node, const char* name) {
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
    std::map<unsigned, Node> resources;
    std::map<unsigned, PropertyGroup> groups;
};

/// An object's mesh, and everywhere that it is placed.
struct Placed {
    Part* part;
    Node object;
    std::size_t triangles;
    std::vector<glm::dmat4> copies = {};
};

class PackageReader {
public:
    explicit PackageReader(const InputFile& input)
        : input_(input), archive_(input.path, input.budget), modifiers_(archive_) {}

    Draft read() && {
        draft_.materials = {plain_material(false), plain_material(true)};
        const std::string start = start_part();
        for (const Node item : part(start).xml.document_element().child("build").children("item")) {
            place(item, start, glm::dmat4(1), 0);
        }
        std::vector<Geometry> parts;
        for (const Placed& placed : placed_) {
            parts.push_back(place_copies(read_mesh(*placed.part, placed.object), placed.copies));
            input_.progress(static_cast<float>(parts.size()) / static_cast<float>(placed_.size()));
        }
        draft_.geometry = join(std::move(parts));
        return std::move(draft_);
    }

private:
    static constexpr std::uint32_t coloured_material = 1;

    std::string start_part() {
        for (const Node link : part("_rels/.rels").xml.document_element()) {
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
        for (const Node resource : part.xml.document_element().child("resources")) {
            part.resources[resource.attribute("id").as_uint()] = resource;
        }
        return part;
    }

    void place(Node reference, const std::string& own_part, const glm::dmat4& parent, int depth) {
        constexpr int deepest = 32;
        if (depth > deepest) fail("its objects contain each other");
        const std::string name = part_of(reference, own_part);
        Part& home = part(name);
        const Node object = home.resources[reference.attribute("objectid").as_uint()];
        if (!object) fail("it has no object {}", reference.attribute("objectid").value());
        const glm::dmat4 to_world = parent * transform_of(reference);
        for (const Node component : object.child("components").children("component")) {
            place(component, name, to_world, depth + 1);
        }

        const auto [known, is_new] = placed_as_.try_emplace(object, placed_.size());
        if (is_new) {
            // Some slicers keep their modifiers as objects of type "other", which are not printed.
            const bool shown = object.attribute("type").value() != std::string_view("other");
            const Node list = shown ? object.child("mesh").child("triangles") : Node();
            placed_.push_back(
                {&home, object, std::size_t(std::distance(list.begin(), list.end()))});
        }
        Placed& placed = placed_[known->second];
        if (placed.triangles > 0) placed.copies.push_back(to_world);
        input_.budget.check(triangles_ += std::max<std::size_t>(placed.triangles, 1), 0);
    }

    std::uint32_t textured_material(Node texture) {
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
        const Node resource = part.resources[id];
        if (resource.attribute("pids")) return group = top_layer(part, resource);
        for (const Node value : resource) {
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
    PropertyGroup top_layer(Part& part, Node layers) {
        const auto ids = list_of(layers, "pids");
        if (ids.empty() || part.resources[ids.back()].attribute("pids")) return {};
        const PropertyGroup& top = group(part, ids.back());
        PropertyGroup chosen{top.material, {}};
        for (const Node choice : layers) {
            auto indices = list_of(choice, "pindices");
            indices.resize(ids.size());  // Those left out are 0.
            chosen.values.push_back(top.value(indices.back()));
        }
        return chosen;
    }

    Geometry read_mesh(Part& part, Node object) {
        const Node mesh = object.child("mesh");
        std::vector<glm::dvec3> positions;
        for (const Node vertex : mesh.child("vertices")) {
            positions.emplace_back(number(vertex, "x"), number(vertex, "y"), number(vertex, "z"));
        }
        draft_.points += positions.size();

        PatchBuilder patch(true);
        const unsigned usual_group = object.attribute("pid").as_uint();
        const unsigned usual_value = object.attribute("pindex").as_uint();
        const unsigned id = object.attribute("id").as_uint();
        for (unsigned i = 0; const Node triangle : mesh.child("triangles")) {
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
    std::vector<Placed> placed_;
    std::map<Node, std::size_t> placed_as_;
    std::size_t triangles_ = 0;
};

}  // namespace

Draft read_3mf(const InputFile& input) {
    return PackageReader(input).read();
}

}  // namespace twinray::importer
