#pragma once

#include <cstdint>
#include <vector>

#include "core/import/geometry/hash.hpp"
#include "core/import/geometry/polygon.hpp"

namespace twinray::importer {

/// Builds geometry from polygons whose corners are given by value. A small cache shares most
/// repeated vertices as they come, which keeps memory low; `weld` later finds the rest.
class PatchBuilder {
public:
    explicit PatchBuilder(bool with_attributes) : with_attributes_(with_attributes) {}

    [[gnu::always_inline]] void add_corner(const glm::dvec3& position,
                                           const VertexAttributes& attributes = {}) {
        std::uint64_t hash = hash_bits(position);
        if (with_attributes_) hash = hash_bits(attributes, hash);
        std::uint32_t& vertex = recent_[hash >> (64 - cache_bits)];
        const bool known =
            vertex >= first_shared_ && vertex < vertices() &&
            bitwise_equal(patch_.positions[vertex], position) &&
            (!with_attributes_ || bitwise_equal(patch_.attributes[vertex], attributes));
        if (!known) {
            vertex = patch_.positions.size();
            patch_.positions.push_back(position);
            if (with_attributes_) patch_.attributes.push_back(attributes);
        }
        polygon_.push_back(vertex);
    }

    /// Makes triangles of the corners added since the last call.
    void end_polygon(std::uint32_t material = 0) {
        add_polygon(patch_, polygon_, material);
        polygon_.clear();
    }

    /// Later corners will not share the vertices that there are now.
    void start_afresh() { first_shared_ = vertices(); }

    [[nodiscard]] std::size_t vertices() const { return patch_.positions.size(); }
    [[nodiscard]] std::size_t triangles() const { return patch_.triangles.size(); }
    [[nodiscard]] Geometry take() { return std::move(patch_); }

private:
    static constexpr int cache_bits = 15;

    bool with_attributes_;
    std::size_t first_shared_ = 0;
    Geometry patch_;
    std::vector<std::uint32_t> polygon_;
    std::vector<std::uint32_t> recent_ = std::vector<std::uint32_t>(1 << cache_bits);
};

}  // namespace twinray::importer
