#include "tests/import/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <numbers>

namespace twinray::test {
namespace {

/// One line for each item, whose x, y and z fill the pattern.
template <class Vector>
std::string lines(std::string_view pattern, const std::vector<Vector>& items,
                  Vector shift = Vector(0)) {
    std::string text;
    for (const Vector& item : items) {
        const Vector v = item + shift;
        fmt::format_to(std::back_inserter(text), fmt::runtime(pattern), v.x, v.y, v.z);
    }
    return text;
}

}  // namespace

Shape box(glm::dvec3 sides, glm::dvec3 corner) {
    Shape shape;
    for (int i = 0; i < 8; ++i) {
        shape.positions.push_back(corner + sides * glm::dvec3(i & 1, (i >> 1) & 1, i >> 2));
    }
    for (const glm::uvec4 quad : {glm::uvec4(0, 2, 3, 1),
                                  {4, 5, 7, 6},
                                  {0, 1, 5, 4},
                                  {2, 6, 7, 3},
                                  {0, 4, 6, 2},
                                  {1, 3, 7, 5}}) {
        shape.triangles.emplace_back(quad.x, quad.y, quad.z);
        shape.triangles.emplace_back(quad.x, quad.z, quad.w);
    }
    return shape;
}

Shape torus(std::size_t triangles) {
    const auto n = static_cast<unsigned>(std::round(std::sqrt(static_cast<double>(triangles) / 2)));
    const auto at = [n](unsigned i, unsigned j) { return i % n * n + j % n; };
    Shape shape;
    for (unsigned i = 0; i < n; ++i) {
        for (unsigned j = 0; j < n; ++j) {
            const double around = 2 * std::numbers::pi * i / n;
            const double through = 2 * std::numbers::pi * j / n;
            const double radius = 2 + std::cos(through);
            const glm::dvec3 exact(radius * std::cos(around), std::sin(through),
                                   radius * std::sin(around));
            shape.positions.push_back(glm::round(exact * 1e6) / 1e6);  // As text files have it.
            shape.triangles.emplace_back(at(i, j), at(i, j + 1), at(i + 1, j));
            shape.triangles.emplace_back(at(i + 1, j), at(i, j + 1), at(i + 1, j + 1));
        }
    }
    return shape;
}

std::string to_obj(const Shape& shape) {
    return lines("v {} {} {}\n", shape.positions) +
           lines("f {} {} {}\n", shape.triangles, glm::uvec3(1));
}

std::string to_off(const Shape& shape) {
    return fmt::format("OFF\n{} {} 0\n", shape.positions.size(), shape.triangles.size()) +
           lines("{} {} {}\n", shape.positions) + lines("3 {} {} {}\n", shape.triangles);
}

std::string to_text_stl(const Shape& shape) {
    std::string text = "solid vertex test\n";
    for (const glm::uvec3 t : shape.triangles) {
        const std::vector corners{shape.positions[t.x], shape.positions[t.y], shape.positions[t.z]};
        text += "facet normal 0 0 0\n outer loop\n" + lines("  vertex {} {} {}\n", corners) +
                " endloop\nendfacet\n";
    }
    return text + "endsolid vertex test\n";
}

std::string to_binary_stl(const Shape& shape) {
    std::string bytes(80, ' ');
    put(bytes, static_cast<std::uint32_t>(shape.triangles.size()));
    for (const glm::uvec3 t : shape.triangles) {
        put(bytes, glm::vec3(0));
        for (const unsigned corner : {t.x, t.y, t.z})
            put(bytes, glm::vec3(shape.positions[corner]));
        put(bytes, std::uint16_t{0});
    }
    return bytes;
}

std::string to_ply(const Shape& shape, std::optional<std::endian> order, bool doubles) {
    const bool big = order == std::endian::big;
    std::string bytes = fmt::format(
        "ply\nformat {0} 1.0\nelement vertex {1}\nproperty {2} x\nproperty {2} y\nproperty {2} z\n"
        "element face {3}\nproperty list uchar int vertex_indices\nend_header\n",
        !order ? "ascii"
        : big  ? "binary_big_endian"
               : "binary_little_endian",
        shape.positions.size(), doubles ? "double" : "float", shape.triangles.size());
    if (!order)
        return bytes + lines("{} {} {}\n", shape.positions) +
               lines("3 {} {} {}\n", shape.triangles);
    const auto put_three = [&](auto vector) {
        for (const auto value : {vector.x, vector.y, vector.z}) {
            put(bytes, value);
            if (big) std::reverse(bytes.end() - sizeof value, bytes.end());
        }
    };
    for (const glm::dvec3 p : shape.positions) doubles ? put_three(p) : put_three(glm::vec3(p));
    for (const glm::uvec3 t : shape.triangles) {
        bytes += '\3';
        put_three(t);
    }
    return bytes;
}

std::string pack_glb(std::string json, const std::string& binary) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = "glTF";
    put(bytes, glm::uvec3(2, 28 + json.size() + binary.size(), json.size()));
    bytes += "JSON" + json;
    put(bytes, glm::uvec2(binary.size(), 0x004E4942));
    return bytes + binary;
}

std::string to_glb(const Shape& shape) {
    std::string binary;
    for (const glm::dvec3 p : shape.positions) put(binary, glm::vec3(p));
    const std::size_t split = binary.size();
    for (const glm::uvec3 t : shape.triangles) put(binary, t);
    return pack_glb(fmt::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0,
        "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}}},
                      {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {1}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {2}}},
                        {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
        "buffers": [{{"byteLength": {4}}}]}})",
                                shape.positions.size(), 3 * shape.triangles.size(), split,
                                binary.size() - split, binary.size()),
                    binary);
}

std::string to_dae(const Shape& shape, std::string_view up_axis) {
    return fmt::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.0254"/><up_axis>{0}</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="{1}">{2}</float_array>
<technique_common><accessor source="#a" count="{3}" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="{4}"><input semantic="VERTEX" source="#v" offset="0"/><p>{5}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene>
</COLLADA>)",
                       up_axis, 3 * shape.positions.size(), lines("{} {} {} ", shape.positions),
                       shape.positions.size(), shape.triangles.size(),
                       lines("{} {} {} ", shape.triangles));
}

Folder::Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "twinray-import-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view bytes) const {
    const std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

}  // namespace twinray::test
