#include "core/import/formats/gltf/primitive.hpp"

#include <algorithm>
#include <atomic>

#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/polygon.hpp"

namespace twinray::importer::gltf {
namespace {

enum Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Finds a primitive's arrays, whether they are compressed or not.
class PrimitiveArrays {
public:
    PrimitiveArrays(const Document& document, const Accessors& accessors, const Json& primitive)
        : accessors_(accessors), primitive_(primitive) {
        const Json& draco = extension(primitive, "KHR_draco_mesh_compression");
        if (!draco.is_null()) unpacked_ = decode_draco(document, primitive, draco);
        vertex_count_ = find(primitive.at("attributes"), "POSITION").size();
    }

    [[nodiscard]] bool is_compressed() const { return !unpacked_.empty(); }
    [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
    [[nodiscard]] Accessor indices() const { return find(primitive_, "indices"); }

    /// Empty, or with an element for every vertex.
    [[nodiscard]] Accessor attribute(const std::string& name) const {
        return per_vertex(find(primitive_.at("attributes"), name), name);
    }

    [[nodiscard]] Accessor attribute(std::string_view kind, std::size_t set) const {
        return attribute(fmt::format("{}_{}", kind, set));
    }

    [[nodiscard]] Accessor morph(const Json& target, const char* name) const {
        return per_vertex(accessors_.of(target, name), name);
    }

private:
    [[nodiscard]] Accessor find(const Json& owner, const std::string& name) const {
        const auto found = unpacked_.find(name);
        return found != unpacked_.end() ? found->second : accessors_.of(owner, name);
    }

    [[nodiscard]] Accessor per_vertex(Accessor array, std::string_view name) const {
        if (array.size() > 0 && array.size() < vertex_count_) {
            fail("a mesh has {} vertices, but {} of {}", vertex_count_, array.size(), name);
        }
        return array;
    }

    const Accessors& accessors_;
    const Json& primitive_;
    Arrays unpacked_;
    std::size_t vertex_count_ = 0;
};

std::vector<Triangle> read_triangles(const PrimitiveArrays& arrays, std::size_t mode,
                                     std::uint32_t material) {
    const Accessor indices = arrays.indices();
    const std::size_t vertices = arrays.vertex_count();
    const std::size_t count = indices.size() > 0 ? indices.size() : vertices;
    const auto corner = [&](std::size_t i) {
        return indices.size() > 0 ? indices.index(i, vertices) : static_cast<std::uint32_t>(i);
    };
    std::vector<Triangle> list;
    if (mode == triangle_strip) {
        std::vector<std::uint32_t> strip(count);
        for (std::size_t i = 0; i < count; ++i) strip[i] = corner(i);
        add_strip(list, strip, material);
    } else if (mode == triangle_fan) {
        for (std::size_t i = 2; i < count; ++i) {
            list.push_back({{corner(0), corner(i - 1), corner(i)}, material});
        }
    } else {
        list.resize(count / 3);
        for_each_index(count / 3, [&](std::size_t t) {
            list[t] = {{corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)}, material};
        });
    }
    return list;
}

/// The elements of a primitive's arrays that become its vertices. Many primitives may share large
/// arrays, so one that cannot use all the elements takes only those that it does use.
class UsedElements {
public:
    /// Makes the corners count vertices instead of elements.
    UsedElements(std::size_t elements, std::vector<Triangle>& list) : count_(elements) {
        if (elements <= 3 * list.size()) return;
        for (const Triangle& t : list)
            chosen_.insert(chosen_.end(), {t.corners.x, t.corners.y, t.corners.z});
        std::ranges::sort(chosen_);
        chosen_.erase(std::unique(chosen_.begin(), chosen_.end()), chosen_.end());
        count_ = chosen_.size();
        for_each_index(list.size(), [&](std::size_t t) {
            for (int k = 0; k < 3; ++k) {
                std::uint32_t& corner = list[t].corners[k];
                corner = std::ranges::lower_bound(chosen_, corner) - chosen_.begin();
            }
        });
    }

    [[nodiscard]] std::size_t size() const { return count_; }

    /// Calls `body(vertex, element)` in parallel.
    template <class Body>
    void for_each(const Body& body) const {
        for_each_index(count_, [&](std::size_t i) { body(i, chosen_.empty() ? i : chosen_[i]); });
    }

private:
    std::size_t count_;
    std::vector<std::uint32_t> chosen_;
};

std::vector<VertexAttributes> read_attributes(const PrimitiveArrays& arrays,
                                              const UsedElements& used,
                                              const MaterialUse& material) {
    const Accessor normals = arrays.attribute("NORMAL");
    const Accessor uvs = arrays.attribute("TEXCOORD", material.uv_set);
    const Accessor colours = arrays.attribute("COLOR_0");
    if (normals.size() + uvs.size() + colours.size() == 0) return {};
    std::vector<VertexAttributes> attributes(used.size());
    used.for_each([&](std::size_t vertex, std::size_t i) {
        if (normals.size() > 0) attributes[vertex].normal = normals.vec3(i);
        if (uvs.size() > 0) attributes[vertex].uv = uvs.vec3(i);
        if (colours.size() > 0) attributes[vertex].colour = colours.vec3(i);
    });
    return attributes;
}

std::vector<VertexExtras> read_extras(const PrimitiveArrays& arrays, const UsedElements& used,
                                      const MaterialUse& material) {
    const Accessor tangents = material.needs_tangents ? arrays.attribute("TANGENT") : Accessor();
    const Accessor uvs =
        material.second_uv_set ? arrays.attribute("TEXCOORD", *material.second_uv_set) : Accessor();
    const Accessor colours = arrays.attribute("COLOR_0");
    const bool has_alpha = colours.size() > 0 && colours.components() == 4;
    std::atomic<bool> needed = tangents.size() + uvs.size() > 0;
    if (has_alpha) {
        used.for_each([&](std::size_t, std::size_t i) {
            if (colours.get(i, 3) < 1 && !needed) needed = true;
        });
    }
    if (!needed) return {};
    std::vector<VertexExtras> extras(used.size());
    used.for_each([&](std::size_t vertex, std::size_t i) {
        if (tangents.size() > 0) extras[vertex].tangent = {tangents.vec3(i), tangents.get(i, 3)};
        if (uvs.size() > 0) extras[vertex].second_uv = uvs.vec3(i);
        if (has_alpha) extras[vertex].alpha = static_cast<float>(colours.get(i, 3));
    });
    return extras;
}

std::vector<MorphOffset> read_morph_offsets(const PrimitiveArrays& arrays, const UsedElements& used,
                                            const Json& targets) {
    std::vector<MorphOffset> offsets(used.size() * targets.size());
    for (std::size_t target = 0; target < targets.size(); ++target) {
        const Accessor moves = arrays.morph(targets.at(target), "POSITION");
        const Accessor turns = arrays.morph(targets.at(target), "NORMAL");
        used.for_each([&](std::size_t vertex, std::size_t i) {
            MorphOffset& offset = offsets[vertex * targets.size() + target];
            if (moves.size() > 0) offset.position = moves.vec3(i);
            if (turns.size() > 0) offset.normal = turns.vec3(i);
        });
    }
    return offsets;
}

std::vector<JointWeight> read_joint_weights(const PrimitiveArrays& arrays, const UsedElements& used,
                                            std::size_t joint_count) {
    constexpr int per_set = 4;
    std::size_t sets = 0;
    while (arrays.attribute("JOINTS", sets).size() > 0 &&
           arrays.attribute("WEIGHTS", sets).size() > 0)
        ++sets;
    std::vector<JointWeight> pulls(used.size() * sets * per_set);
    for (std::size_t set = 0; set < sets; ++set) {
        const Accessor joints = arrays.attribute("JOINTS", set);
        const Accessor weights = arrays.attribute("WEIGHTS", set);
        used.for_each([&](std::size_t vertex, std::size_t i) {
            for (int k = 0; k < per_set; ++k) {
                const auto weight = static_cast<float>(weights.get(i, k));
                if (weight > 0)
                    pulls[(vertex * sets + set) * per_set + k] = {
                        joints.index(i, joint_count, k) + 1, weight};
            }
        });
    }
    return pulls;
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
    return {.triangles = mode == triangles ? corners / 3 : corners - 2,
            .vertices = std::min(vertices, corners)};
}

Geometry read_primitive(const Document& document, const Accessors& accessors, const Json& primitive,
                        const MaterialUse& material, std::size_t joints) {
    const PrimitiveArrays arrays(document, accessors, primitive);
    const std::size_t mode =
        arrays.is_compressed() ? +triangles : whole(primitive, "mode", triangles);
    Geometry geometry;
    geometry.triangles = read_triangles(arrays, mode, material.number);
    const UsedElements used(arrays.vertex_count(), geometry.triangles);
    const Accessor positions = arrays.attribute("POSITION");
    geometry.positions.resize(used.size());
    used.for_each(
        [&](std::size_t vertex, std::size_t i) { geometry.positions[vertex] = positions.vec3(i); });
    geometry.attributes = read_attributes(arrays, used, material);
    geometry.extras = read_extras(arrays, used, material);
    geometry.morph_offsets = read_morph_offsets(arrays, used, member(primitive, "targets"));
    if (joints > 0) geometry.joint_weights = read_joint_weights(arrays, used, joints);
    return geometry;
}

}  // namespace twinray::importer::gltf
