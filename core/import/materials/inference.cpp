#include "core/import/materials/inference.hpp"

#include <algorithm>
#include <span>

#include "core/import/geometry/hash.hpp"
#include "core/import/geometry/vertex_data.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {
namespace {

using Sample = TextureInference::Sample;

/// About how many each material gets.
constexpr std::size_t samples_wanted = 512;

void add_samples(const Mesh& mesh, glm::uvec3 corners, std::size_t count,
                 std::vector<Sample>& samples) {
    const glm::dvec3 a = mesh.positions[corners.x];
    const glm::dvec3 across = glm::cross(glm::dvec3(mesh.positions[corners.y]) - a,
                                         glm::dvec3(mesh.positions[corners.z]) - a);
    const double area = glm::length(across) * mesh.scale * mesh.scale / static_cast<double>(count);
    for (std::size_t i = 0; i < count; ++i) {
        // Roberts's R2 sequence, folded into the triangle.
        glm::vec2 at = glm::fract(glm::vec2(0.7548777F, 0.5698403F) * (1.0F + samples.size()));
        if (at.x + at.y > 1) at = 1.0F - at;
        const auto interpolate = [&](auto member) {
            const auto of = [&](int k) { return mesh.attributes[corners[k]].*member; };
            return of(0) + (of(1) - of(0)) * at.x + (of(2) - of(0)) * at.y;
        };
        samples.push_back(
            {interpolate(&VertexAttributes::uv), interpolate(&VertexAttributes::colour), area});
    }
}

int wrapped(float coordinate, Wrap wrap, int texels) {
    if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
    const float place = coordinate * static_cast<float>(texels);
    return place > 0 ? static_cast<int>(std::min(place, static_cast<float>(texels - 1))) : 0;
}

/// The mean of `measure(sample)` over the faces.
template <class Measure>
double mean_of(std::span<const Sample> samples, const Measure& measure) {
    double sum = 0;
    double area = 0;
    for (const Sample& sample : samples) {
        sum += sample.area * measure(sample);
        area += sample.area;
    }
    return sum / area;
}

/// A material's colour texture, where its faces show it.
struct ShownTexture {
    const Image& image;
    const TextureUse& use;
    std::span<const Sample> samples;

    /// The mean of `measure(texel)`, whose channels are from 0 to 255.
    template <class Measure>
    [[nodiscard]] double mean(const Measure& measure) const {
        return mean_of(samples, [&](const Sample& sample) {
            const glm::vec3 uv(sample.uv, 1);
            return measure(channels_of(
                image.at(wrapped(glm::dot(use.to_u, uv), use.wrap_u, image.size.width),
                         wrapped(glm::dot(use.to_v, uv), use.wrap_v, image.size.height))));
        });
    }
};

/// Whether a material's faces are closed and hold a volume, as cards and leaves do not.
bool is_solid(const SceneGraph& graph, std::uint32_t material) {
    // Each edge of a closed surface is run along once in each direction.
    std::uint64_t unmatched_edges = 0;
    double volume = 0;
    double area = 0;
    for (const Mesh& mesh : graph.meshes) {
        for (const Triangle& triangle : mesh.triangles) {
            if (triangle.material != material) continue;
            glm::dmat3 corners;
            for (int k = 0; k < 3; ++k) {
                const glm::vec3 from = mesh.positions[triangle.corners[k]];
                const glm::vec3 to = mesh.positions[triangle.corners[(k + 1) % 3]];
                unmatched_edges += hash_bits(from, hash_bits(to)) - hash_bits(to, hash_bits(from));
                corners[k] = glm::dvec3(from) * mesh.scale;
            }
            volume += glm::determinant(corners) / 6;
            area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
        }
    }
    return unmatched_edges == 0 && std::abs(volume) > 1e-5 * std::pow(area, 1.5);
}

/// Alpha also stores gloss, height or a team's colour, or marks an atlas's unused texels. A cut-out
/// has clear and opaque places on its faces, with little between, and leaves enough to be seen.
void infer_alpha(SceneGraph& graph, std::uint32_t number, const ShownTexture& texture) {
    Material& material = graph.materials[number];
    const double clear = texture.mean([](glm::uvec4 texel) { return texel.w < 16; });
    if (material.alpha_mode != AlphaMode::opaque) {
        const bool vanishes = clear > 0.99 && material.opacity == 1 && is_solid(graph, number);
        if (vanishes) material.alpha_mode = AlphaMode::opaque;
        return;
    }
    const double opaque = texture.mean([](glm::uvec4 texel) { return texel.w >= 224; });
    if (clear < 0.01 || opaque < 0.03 || clear + opaque < 0.7) return;
    if (opaque > 0.3 || !is_solid(graph, number)) material.alpha_mode = AlphaMode::blend;
}

/// Scans store one picture twice, and games keep masks in vertex colours. Only a grey texture, or
/// one that the faces have no coordinates for, leaves the colouring to the vertices.
bool vertices_give_the_colour(const ShownTexture& texture) {
    const auto is_unmapped = [&](const Sample& s) { return s.uv == texture.samples.front().uv; };
    const double of_texels =
        texture.mean([](glm::uvec4 texel) { return chroma(from_srgb(texel, 255)); });
    const double of_vertices =
        mean_of(texture.samples, [](const Sample& s) { return chroma(s.vertex_colour); });
    return of_vertices > 4 * of_texels + 0.02 || std::ranges::all_of(texture.samples, is_unmapped);
}

/// A vertex that other materials use too is copied first.
void remove_vertex_colours(Mesh& mesh, const std::vector<bool>& from_material) {
    const std::size_t count = mesh.positions.size();
    std::vector<bool> keeps_colour(count);
    for (const auto& [corners, material] : mesh.triangles) {
        for (int k = 0; k < 3 && !from_material[material]; ++k) keeps_colour[corners[k]] = true;
    }
    std::vector<std::uint32_t> copy_of(count);
    for (auto& [corners, material] : mesh.triangles) {
        for (int k = 0; k < 3 && from_material[material]; ++k) {
            std::uint32_t& vertex = corners[k];
            if (keeps_colour[vertex] && copy_of[vertex] == 0) {
                copy_of[vertex] = mesh.positions.size();
                resize_vertices(mesh, mesh.positions.size() + 1);
                copy_vertex(mesh, vertex, copy_of[vertex]);
            }
            if (keeps_colour[vertex]) vertex = copy_of[vertex];
            mesh.attributes[vertex].colour = glm::vec3(1);
        }
    }
}

}  // namespace

TextureInference::TextureInference(const SceneGraph& graph) : samples_(graph.materials.size()) {
    const auto is_textured = [](const Material& m) { return m.base_texture.present(); };
    if (std::ranges::none_of(graph.materials, is_textured)) return;
    std::vector<std::size_t> triangles(graph.materials.size());
    for (const Mesh& mesh : graph.meshes) {
        for (const Triangle& triangle : mesh.triangles) ++triangles[triangle.material];
    }
    std::vector<std::size_t> to_skip(graph.materials.size());
    for (const Mesh& mesh : graph.meshes) {
        for (const auto& [corners, material] : mesh.triangles) {
            if (to_skip[material]-- > 0 || !is_textured(graph.materials[material])) continue;
            to_skip[material] = triangles[material] / samples_wanted;
            add_samples(mesh, corners, samples_wanted / triangles[material] + 1,
                        samples_[material]);
        }
    }
}

void TextureInference::apply(SceneGraph& graph) const {
    std::vector<bool> painted_twice(graph.materials.size());
    for (std::uint32_t i = 0; i < samples_.size(); ++i) {
        Material& material = graph.materials[i];
        const bool is_painted = std::ranges::any_of(
            samples_[i], [](const Sample& s) { return s.vertex_colour != glm::vec3(1); });
        if (material.base_texture.present()) {
            const ShownTexture texture{graph.images[material.base_texture.image],
                                       material.base_texture, samples_[i]};
            infer_alpha(graph, i, texture);
            painted_twice[i] = is_painted && !vertices_give_the_colour(texture);
        } else if (is_painted && is_neutral(material.base_colour)) {
            material.base_colour = glm::vec3(1);  // The vertices stand in for the lost texture.
        }
    }
    if (std::ranges::count(painted_twice, true) == 0) return;
    for (Mesh& mesh : graph.meshes) remove_vertex_colours(mesh, painted_twice);
}

}  // namespace twinray::importer
