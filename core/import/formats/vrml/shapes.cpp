#include "core/import/formats/vrml/shapes.hpp"

#include <algorithm>
#include <optional>

#include "core/import/geometry/lathe.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer::vrml {
namespace {

constexpr int round_segments = 64;

/// Past the end of any list if the number is no index.
std::size_t to_index(double number) {
    return number >= 0 && number < ~0U ? static_cast<std::size_t>(number) : ~0U;
}

struct Corner {
    std::size_t face;
    /// In `coordIndex`.
    std::size_t place;
    std::size_t vertex;
};

/// A mesh's normals, colours or texture coordinates, and how its corners choose among them.
class Attribute {
public:
    Attribute(const Element& mesh, const std::string& name, std::string_view list, int width)
        : values_(mesh.child(name)[list].numbers),
          indices_(mesh[name + "Index"].numbers),
          per_vertex_(mesh.number(name + "PerVertex", 1) != 0),
          width_(width) {}

    [[nodiscard]] glm::vec3 at(const Corner& corner, glm::vec3 otherwise) const {
        std::size_t index = per_vertex_ ? corner.vertex : corner.face;
        if (const std::size_t i = per_vertex_ ? corner.place : corner.face; i < indices_.size()) {
            index = to_index(indices_[i]);
        }
        for (int k = 0; k < width_ && index < values_.size() / width_; ++k) {
            otherwise[k] = static_cast<float>(values_[index * width_ + k]);
        }
        return otherwise;
    }

    [[nodiscard]] bool empty() const { return values_.empty(); }

private:
    const std::vector<double>& values_;
    const std::vector<double>& indices_;
    bool per_vertex_;
    int width_;
};

/// Polygons that each end in -1, with the attributes of an IndexedFaceSet or an ElevationGrid.
Geometry read_polygons(const Element& mesh, std::span<const double> points,
                       std::span<const double> indices, std::uint32_t material) {
    const Attribute normals(mesh, "normal", "vector", 3);
    const Attribute colours(mesh, "color", "color", 3);
    const Attribute uvs(mesh, "texCoord", "point", 2);
    PatchBuilder patch(!normals.empty() || !colours.empty() || !uvs.empty());
    for (std::size_t face = 0, place = 0; place < indices.size(); ++place) {
        if (indices[place] < 0) {
            patch.end_polygon(material);
            ++face;
            continue;
        }
        const Corner corner{face, place, to_index(indices[place])};
        check_index(corner.vertex, points.size() / 3);
        const auto point = points.subspan(3 * corner.vertex, 3);
        VertexAttributes vertex{normals.at(corner, {0, 0, 0}), uvs.at(corner, {0, 0, 0})};
        if (!colours.empty()) vertex.colour = from_srgb(colours.at(corner, {1, 1, 1}));
        patch.add_corner({point[0], point[1], point[2]}, vertex);
    }
    patch.end_polygon(material);
    Geometry geometry = patch.take();
    if (mesh.number("ccw", 1) == 0) {
        for (Triangle& triangle : geometry.triangles) {
            std::swap(triangle.corners.y, triangle.corners.z);
        }
    }
    geometry.crease_degrees = static_cast<float>(glm::degrees(mesh.number("creaseAngle", 0)));
    return geometry;
}

Geometry read_grid(const Element& grid, std::uint32_t material) {
    const std::vector<double>& heights = grid["height"].numbers;
    const std::size_t columns = std::max<std::size_t>(to_index(grid.number("xDimension", 0)), 1);
    const glm::dvec2 spacing(grid.number("xSpacing", 1), grid.number("zSpacing", 1));
    std::vector<double> points;
    std::vector<double> indices;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const glm::dvec2 at = glm::dvec2(i % columns, i / columns) * spacing;
        points.insert(points.end(), {at.x, heights[i], at.y});
        if (i < columns || i % columns == 0) continue;
        for (const std::size_t corner : {i, i - columns, i - columns - 1, i - 1}) {
            indices.push_back(static_cast<double>(corner));
        }
        indices.push_back(-1);
    }
    return read_polygons(grid, points, indices, material);
}

Geometry read_box(const Element& box, std::uint32_t material) {
    const glm::dvec3 half = box.vector<3>("size", {2, 2, 2}) / 2.0;
    const glm::dvec3 x(1, 0, 0);
    const glm::dvec3 y(0, 1, 0);
    const glm::dvec3 z(0, 0, 1);
    PatchBuilder patch(true);
    for (const auto& [right, up] : {std::pair(x, y), {-z, y}, {-x, y}, {z, y}, {x, -z}, {x, z}}) {
        for (const glm::dvec2 uv : {glm::dvec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const glm::dvec2 side = uv * 2.0 - 1.0;
            patch.add_corner((glm::cross(right, up) + right * side.x + up * side.y) * half,
                             {.uv = uv});
        }
        patch.end_polygon(material);
    }
    return patch.take();
}

Geometry read_sphere(const Element& sphere, std::uint32_t material) {
    Geometry geometry;
    const auto profile = sphere_profile(sphere.number("radius", 1), round_segments / 2);
    add_lathe({.profile = profile, .segments = round_segments, .material = material}, geometry);
    return geometry;
}

Geometry read_cylinder_or_cone(const Element& element, std::uint32_t material) {
    const bool is_cone = element.type == "Cone";
    const double radius = element.number(is_cone ? "bottomRadius" : "radius", 1);
    const double half = element.number("height", 2) / 2;
    const std::array<glm::dvec2, 4> outline{
        {{0, -half}, {radius, -half}, {is_cone ? 0 : radius, half}, {0, half}}};
    Geometry geometry;
    for (std::size_t i = 0; const char* part : {"bottom", "side", "top"}) {
        const auto profile = std::span(outline).subspan(i++, 2);
        if (element.number(part, 1) == 0) continue;
        add_lathe({.profile = profile, .segments = round_segments, .material = material}, geometry);
    }
    return geometry;
}

}  // namespace

Geometry read_geometry(const Element& element, std::uint32_t material, const MemoryBudget& budget,
                       Draft& draft) {
    const std::string& type = element.type;
    const std::vector<double>& points = element.child("coord")["point"].numbers;
    const std::vector<double>& indices = element["coordIndex"].numbers;
    budget.check(indices.size() / 4 + element["height"].numbers.size(), 0);
    if (type == "IndexedFaceSet") return read_polygons(element, points, indices, material);
    if (type == "ElevationGrid") return read_grid(element, material);
    if (type == "Box") return read_box(element, material);
    if (type == "Sphere") return read_sphere(element, material);
    if (type == "Cylinder" || type == "Cone") return read_cylinder_or_cone(element, material);
    if (type == "PointSet") {
        draft.lone_points += points.size() / 3;
    } else if (type == "IndexedLineSet") {
        draft.lines += std::max<std::size_t>(std::ranges::count(indices, -1), 1);
    } else if (!type.empty()) {
        draft.not_drawn.insert(type + " nodes");
    }
    return {};
}

}  // namespace twinray::importer::vrml
