#include <map>
#include <set>

#include "core/import/formats/3mf/mesh.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

using namespace three_mf;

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

double metres_in(std::string_view unit) {
    const std::map<std::string_view, double> units{
        {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    constexpr double millimetre = 0.001;
    return units.contains(unit) ? units.at(unit) : millimetre;
}

/// One XML file of the package.
struct Part {
    Part(Archive& archive, Draft& draft) : properties(resources, archive, draft) {}

    std::string text;
    pugi::xml_document xml;
    std::map<unsigned, Element> resources;
    Properties properties;
};

class PackageReader {
public:
    explicit PackageReader(const InputFile& input)
        : input_(input), archive_(input.bytes, input.budget), project_(archive_) {}

    Draft read() && {
        draft_.materials = {plain_material(false), plain_material(true)};
        draft_.materials_are_exact = true;
        const std::string start = start_part();
        const Element model = part(start).xml.document_element();
        draft_.hierarchy.metres_per_unit = metres_in(model.attribute("unit").value());
        for (const Element item : model.child("build").children("item")) {
            place(item, start, -1, project_.object(item.attribute("objectid").as_uint()).filament);
        }
        for (std::size_t triangles = 0; const MeshObject& mesh : meshes_) {
            draft_.geometries.push_back(read_mesh(mesh, project_, input_.budget, draft_));
            input_.budget.check(triangles += draft_.geometries.back().triangles.size(), 0);
            input_.progress(static_cast<float>(draft_.geometries.size()) /
                            static_cast<float>(meshes_.size()));
        }
        return std::move(draft_);
    }

private:
    std::string start_part() {
        for (const Element link : part("_rels/.rels").xml.document_element()) {
            const std::string_view type = link.attribute("Type").value();
            if (type.ends_with("/3dmodel")) return link.attribute("Target").value();
        }
        fail("it holds no 3D model");
    }

    Part& part(const std::string& name) {
        const auto [entry, is_new] = parts_.try_emplace(name, archive_, draft_);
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

    /// Adds the object that an item or a component names, in its own part or in another.
    void place(Element reference, const std::string& own_part, int parent, unsigned filament) {
        const std::string name =
            find_local(reference.attributes(), "path").as_string(own_part.c_str());
        Part& home = part(name);
        const unsigned id = reference.attribute("objectid").as_uint();
        const Element object = home.resources[id];
        if (!object) fail("it has no object {}", reference.attribute("objectid").value());
        if (!ancestors_.insert(object).second) fail("its objects contain each other");

        std::vector<Node>& nodes = draft_.hierarchy.nodes;
        const int node = static_cast<int>(nodes.size());
        input_.budget.check_instances(node);
        nodes.push_back({.name = name_of(object),
                         .parent = parent,
                         .matrix = transform_of(reference),
                         .mesh = mesh_of({object, &home.properties, filament})});
        for (const Element component : object.child("components").children("component")) {
            const Volume volume = project_.component(id, component.attribute("objectid").as_uint());
            if (!volume.is_printed) continue;
            place(component, name, node, volume.filament > 0 ? volume.filament : filament);
        }
        ancestors_.erase(object);
    }

    /// The number that an object's mesh will have, or -1.
    int mesh_of(const MeshObject& use) {
        // Some slicers keep their modifiers as objects of type "other", which are not printed.
        const bool shown = use.object.attribute("type").value() != std::string_view("other");
        if (!shown || !use.object.child("mesh")) return -1;
        const auto [known, is_new] =
            mesh_numbers_.try_emplace({use.object, use.filament}, meshes_.size());
        if (is_new) {
            meshes_.push_back(use);
            const Element list = use.object.child("mesh").child("triangles");
            input_.budget.check(triangles_ += std::distance(list.begin(), list.end()), 0);
        }
        return known->second;
    }

    const InputFile& input_;
    Archive archive_;
    SlicerProject project_;
    Draft draft_;
    std::map<std::string, Part> parts_;
    std::set<Element> ancestors_;
    std::vector<MeshObject> meshes_;
    std::map<std::pair<Element, unsigned>, int> mesh_numbers_;
    std::size_t triangles_ = 0;
};

}  // namespace

Draft read_3mf(const InputFile& input) {
    return PackageReader(input).read();
}

}  // namespace twinray::importer
