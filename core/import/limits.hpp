#pragma once

#include <cstddef>

namespace twinray::importer {

/// What a triangle costs at the peak of loading a scene and building its tree.
inline constexpr std::size_t peak_bytes_per_triangle = 330;
/// What a vertex costs while it is read, whether or not a triangle uses it.
inline constexpr std::size_t peak_bytes_per_vertex = 84;
/// What one morph target costs for one vertex, in the mesh, in its saved pose and in the rig.
inline constexpr std::size_t peak_bytes_per_morph_offset = 72;
/// What a node, or a copy of a mesh, costs while the scene is put together.
inline constexpr std::size_t peak_bytes_per_instance = 1000;
/// What a texel costs while its decoded image and its mip levels both exist.
inline constexpr std::size_t peak_bytes_per_texel = 10;

/// Refuses a model that cannot fit, before time is spent on it. Readers call it as soon as they
/// know a count, or a lower bound of one.
struct MemoryBudget {
    std::size_t bytes = ~std::size_t{0};

    /// For what is stored: copies that share a mesh count once.
    void check(std::size_t triangles, std::size_t vertices, std::size_t texels = 0) const;
    void check_instances(std::size_t count) const;
    void check_bytes(std::size_t needed) const;
};

}  // namespace twinray::importer
