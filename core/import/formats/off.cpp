#include <algorithm>

#include "core/import/error.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

/// The keyword is [ST][C][N][4]OFF, and may be left out.
struct Header {
    bool has_colours = false;
    bool has_normals = false;
    bool has_weights = false;
    std::size_t vertices = 0;
    std::size_t faces = 0;
};

Header read_header(TextScanner& scanner) {
    Header header;
    scanner.find_word();
    scanner.skip('S');
    scanner.skip('T');
    header.has_colours = scanner.skip('C');
    header.has_normals = scanner.skip('N');
    header.has_weights = TextScanner(scanner).word().starts_with("4OFF") && scanner.skip('4');
    // Some data sets leave no space between the keyword and the counts.
    for (const char letter : {'O', 'F', 'F'}) scanner.skip(letter);
    header.vertices = scanner.count();
    header.faces = scanner.count();
    scanner.skip_line();
    constexpr std::size_t shortest_vertex = 6;
    if (header.vertices * shortest_vertex + header.faces > scanner.left()) {
        fail("it is cut short: its header promises {} vertices and {} faces", header.vertices,
             header.faces);
    }
    return header;
}

/// Three or four numbers are a colour, from 0 to 255 if any is above 1. One alone is an index into
/// a colour map that files do not hold.
std::optional<glm::vec3> read_colour(TextScanner& scanner) {
    glm::vec3 colour(0);
    for (int i = 0; i < 3; ++i) {
        const auto value = scanner.try_number();
        if (!value) return std::nullopt;
        colour[i] = static_cast<float>(*value);
    }
    const float opacity = static_cast<float>(scanner.try_number().value_or(0));
    return from_srgb(colour, full_scale_for(std::max(brightest(colour), opacity)));
}

Geometry read_vertices(TextScanner& scanner, const Header& header) {
    Geometry vertices;
    for (std::size_t i = 0; i < header.vertices; ++i, scanner.skip_line()) {
        scanner.find_word();
        vertices.positions.push_back(scanner.three_numbers());
        if (header.has_weights) vertices.positions.back() /= scanner.number();
        VertexAttributes& vertex = vertices.attributes.emplace_back();
        if (header.has_normals) vertex.normal = scanner.three_numbers();
        const auto colour = header.has_colours ? read_colour(scanner) : std::nullopt;
        vertex.colour = colour.value_or(glm::vec3(default_grey));
    }
    return vertices;
}

}  // namespace

Draft read_off(const InputFile& input) {
    TextScanner scanner(input.bytes);
    const Header header = read_header(scanner);
    input.budget.check(header.faces, header.vertices);
    const Geometry vertices = read_vertices(scanner, header);

    Draft draft;
    PatchBuilder patch(true);
    std::vector<std::uint32_t> corners;
    for (std::size_t face = 0; face < header.faces; ++face, scanner.skip_line()) {
        corners.clear();
        for (auto left = scanner.count(); left > 0; --left) corners.push_back(scanner.count());
        const auto colour = read_colour(scanner);
        for (const std::uint32_t corner : corners) {
            check_index(corner, header.vertices);
            VertexAttributes vertex = vertices.attributes[corner];
            vertex.colour = colour.value_or(vertex.colour);
            patch.add_corner(vertices.positions[corner], vertex);
        }
        patch.end_polygon();
        draft.lines += corners.size() == 2;
    }
    draft.geometries.push_back(patch.take());
    draft.materials = {plain_material(true)};
    draft.points = header.vertices;
    return draft;
}

}  // namespace twinray::importer
