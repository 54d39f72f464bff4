#include "core/import/formats/gltf/primitive.hpp"

#include "core/import/formats/gltf/accessor.hpp"
#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/polygon.hpp"

namespace twinray::importer::gltf {
namespace {

enum Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Finds a primitive's arrays, whether they are compressed or not.
class PrimitiveArrays {
public:
    PrimitiveArrays(const Document& document, const Json& primitive)
        : document_(document), primitive_(primitive) {
        const Json& draco = extension(primitive, "KHR_draco_mesh_compression");
        if (!draco.is_null()) unpacked_ = decode_draco(document, primitive, draco);
        vertex_count_ = find(primitive.at("attributes"), "POSITION").size();
    }

    [[nodiscard]] bool is_compressed() const { return !unpacked_.empty(); }
    [[nodiscard]] Accessor indices() const { return find(primitive_, "indices"); }

    /// Empty, or with an element for every vertex.
    [[nodiscard]] Accessor attribute(const std::string& name) const {
        return per_vertex(find(primitive_.at("attributes"), name), name);
    }

    [[nodiscard]] Accessor morph(const Json& target, const char* name) const {
        if (!target.contains(name)) return {};
        return per_vertex(Accessor(document_, target.at(name)), name);
    }

private:
    [[nodiscard]] Accessor find(const Json& owner, const std::string& name) const {
        if (const auto found = unpacked_.find(name); found != unpacked_.end()) return found->second;
        return owner.contains(name) ? Accessor(document_, owner.at(name)) : Accessor();
    }

    [[nodiscard]] Accessor per_vertex(Accessor array, std::string_view name) const {
        if (array.size() > 0 && array.size() < vertex_count_) {
            fail("a mesh has {} vertices, but {} of {}", vertex_count_, array.size(), name);
        }
        return array;
    }

    const Document& document_;
    const Json& primitive_;
    Arrays unpacked_;
    std::size_t vertex_count_ = 0;
};

void read_vertices(const PrimitiveArrays& arrays, std::size_t uv_set, Geometry& geometry) {
    const Accessor positions = arrays.attribute("POSITION");
    geometry.positions.resize(positions.size());
    for_each_index(positions.size(),
                   [&](std::size_t i) { geometry.positions[i] = positions.vec3(i); });

    const Accessor normals = arrays.attribute("NORMAL");
    const Accessor uvs = arrays.attribute(fmt::format("TEXCOORD_{}", uv_set));
    const Accessor colours = arrays.attribute("COLOR_0");
    if (normals.size() + uvs.size() + colours.size() == 0) return;
    geometry.attributes.resize(positions.size());
    for_each_index(positions.size(), [&](std::size_t i) {
        VertexAttributes& vertex = geometry.attributes[i];
        if (normals.size() > 0) vertex.normal = normals.vec3(i);
        if (uvs.size() > 0) vertex.uv = {uvs.get(i, 0), uvs.get(i, 1)};
        if (colours.size() > 0) vertex.colour = colours.vec3(i);
    });
}

void read_triangles(const Accessor& indices, std::size_t mode, std::uint32_t material,
                    Geometry& geometry) {
    const std::size_t vertices = geometry.positions.size();
    const std::size_t count = indices.size() > 0 ? indices.size() : vertices;
    const auto corner = [&](std::size_t i) {
        return indices.size() > 0 ? indices.index(i, vertices) : static_cast<std::uint32_t>(i);
    };
    if (mode == triangle_strip) {
        std::vector<std::uint32_t> strip(count);
        for (std::size_t i = 0; i < count; ++i) strip[i] = corner(i);
        add_strip(geometry, strip, material);
    } else if (mode == triangle_fan) {
        for (std::size_t i = 2; i < count; ++i) {
            geometry.triangles.push_back({{corner(0), corner(i - 1), corner(i)}, material});
        }
    } else {
        geometry.triangles.resize(count / 3);
        for_each_index(count / 3, [&](std::size_t t) {
            geometry.triangles[t] = {{corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)},
                                     material};
        });
    }
}

void morph(const PrimitiveArrays& arrays, const Json& target, double weight, Geometry& geometry) {
    const Accessor moves = arrays.morph(target, "POSITION");
    const Accessor turns = arrays.morph(target, "NORMAL");
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        if (moves.size() > 0) geometry.positions[i] += weight * moves.vec3(i);
        if (turns.size() == 0 || geometry.attributes.empty()) continue;
        geometry.attributes[i].normal += glm::vec3(weight * turns.vec3(i));
    }
}

void skin(const PrimitiveArrays& arrays, const std::vector<glm::dmat4>& joints,
          Geometry& geometry) {
    const Accessor bones = arrays.attribute("JOINTS_0");
    const Accessor weights = arrays.attribute("WEIGHTS_0");
    if (bones.size() == 0 || weights.size() == 0) return;
    for_each_index(geometry.positions.size(), [&](std::size_t i) {
        glm::dmat4 blend(0);
        for (int k = 0; k < 4; ++k) {
            const double weight = weights.get(i, k);
            if (weight > 0) blend += weight * joints[bones.index(i, joints.size(), k)];
        }
        if (blend[3].w == 0) return;
        geometry.positions[i] = blend * glm::dvec4(geometry.positions[i], 1) / blend[3].w;
        if (geometry.attributes.empty()) return;
        geometry.attributes[i].normal = glm::mat3(blend) * geometry.attributes[i].normal;
    });
}

}  // namespace

Contents contents_of(const Document& document, const Json& primitive) {
    const auto count = [&](const Json& index) {
        return index.is_null() ? 0 : whole(document.entry("accessors", index).at("count"));
    };
    const std::size_t vertices = count(member(member(primitive, "attributes"), "POSITION"));
    const std::size_t corners =
        primitive.contains("indices") ? count(primitive.at("indices")) : vertices;
    const std::size_t mode = whole(primitive, "mode", triangles);
    if (vertices == 0 || mode == points) return {.vertices = vertices};
    if (mode == lines) return {.lines = corners / 2};
    if (mode < triangles) return {.lines = corners - (mode == line_strip && corners > 0 ? 1 : 0)};
    if (corners < 3) return {};
    return {.triangles = mode == triangles ? corners / 3 : corners - 2, .vertices = vertices};
}

Geometry read_primitive(const Document& document, const Json& primitive,
                        const Deformation& deformation) {
    const PrimitiveArrays arrays(document, primitive);
    Geometry geometry;
    read_vertices(arrays, deformation.uv_set, geometry);
    const std::size_t mode =
        arrays.is_compressed() ? +triangles : whole(primitive, "mode", triangles);
    read_triangles(arrays.indices(), mode, deformation.material, geometry);

    const Json& targets = member(primitive, "targets");
    for (std::size_t i = 0; i < std::min(targets.size(), deformation.morph_weights.size()); ++i) {
        if (deformation.morph_weights[i] != 0)
            morph(arrays, targets.at(i), deformation.morph_weights[i], geometry);
    }
    if (!deformation.joints.empty()) skin(arrays, deformation.joints, geometry);
    return geometry;
}

}  // namespace twinray::importer::gltf
