#include "core/builtin/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

namespace twinray::builtin {
namespace {

/// Just under the default crease angle, so that an arc is always shaded as a curve.
constexpr float widest_arc_step = glm::radians(38.0F);

constexpr float least_squared_width = 1e-12F;

void append_arc(Profile& profile, const Stroke& stroke, float tolerance) {
    const std::complex from(profile.back().x, profile.back().y);
    const std::complex to(stroke.to.x, stroke.to.y);
    const float sweep = glm::radians(stroke.degrees);
    const std::complex arm = (to - from) / (std::polar(1.0F, sweep) - 1.0F);
    const float step = std::min(widest_arc_step, std::sqrt(8 * tolerance / std::abs(arm)));
    const int steps = static_cast<int>(std::ceil(std::abs(sweep) / step));
    for (int i = 1; i < steps; ++i) {
        const std::complex point = from - arm + arm * std::polar(1.0F, sweep * i / steps);
        profile.emplace_back(point.real(), point.imag());
    }
}

/// Turns rings into triangles. Cell (row, column) is the quad that starts at that point.
class Lofter {
public:
    Lofter(const std::vector<Ring>& rings, const Skin& skin)
        : rings_(rings),
          skin_(skin),
          rows_(static_cast<int>(rings.size()) - 1),
          points_(static_cast<int>(rings.front().size())),
          columns_(skin.closed ? points_ : points_ - 1),
          crease_cosine_(std::cos(glm::radians(skin.crease_degrees))),
          vertices_at_(rings.size() * points_) {}

    Mesh take() && {
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const glm::ivec2 cell(row, column);
                add_triangle(cell, {{{0, 0}, {0, 1}, {1, 1}}});
                add_triangle(cell, {{{0, 0}, {1, 1}, {1, 0}}});
            }
        }
        return std::move(mesh_);
    }

private:
    [[nodiscard]] glm::vec3 point(glm::ivec2 at) const { return rings_[at.x][at.y % points_]; }

    /// Zero where there is no cell. Its length is the cell's height over its width, which as a
    /// weight lets tall faces outvote their bevels, and is exact on a circle of uneven steps (Max
    /// 1999).
    [[nodiscard]] glm::vec3 weighted_normal(glm::ivec2 cell) const {
        if (skin_.closed) cell.y = (cell.y + points_) % points_;
        if (cell.x < 0 || cell.x >= rows_ || cell.y < 0 || cell.y >= columns_) return glm::vec3(0);
        const glm::vec3 rising = point(cell + glm::ivec2(1, 1)) - point(cell);
        const glm::vec3 falling = point(cell + glm::ivec2(0, 1)) - point(cell + glm::ivec2(1, 0));
        const glm::vec3 width = rising + falling;
        return glm::cross(falling, rising) / (glm::dot(width, width) + least_squared_width);
    }

    /// The mean of those cells around a point that face nearly as `cell` does.
    [[nodiscard]] glm::vec3 normal_at(glm::ivec2 at, glm::ivec2 cell) const {
        const glm::vec3 own = glm::normalize(weighted_normal(cell));
        glm::vec3 sum(0);
        for (const glm::ivec2 back : {glm::ivec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
            const glm::vec3 other = weighted_normal(at - back);
            if (glm::dot(own, other) > crease_cosine_ * glm::length(other)) sum += other;
        }
        return glm::normalize(sum);
    }

    std::uint32_t vertex(glm::ivec2 at, glm::ivec2 cell) {
        const glm::vec3 normal = normal_at(at, cell);
        std::vector<std::uint32_t>& known = vertices_at_[at.x * points_ + at.y % points_];
        for (const std::uint32_t index : known) {
            if (mesh_.attributes[index].normal == normal) return index;
        }
        known.push_back(mesh_.positions.size());
        mesh_.positions.push_back(point(at));
        mesh_.attributes.push_back({.normal = normal});
        return known.back();
    }

    void add_triangle(glm::ivec2 cell, std::array<glm::ivec2, 3> corners) {
        for (glm::ivec2& corner : corners) corner += cell;
        const glm::vec3 a = point(corners[0]);
        if (glm::cross(point(corners[1]) - a, point(corners[2]) - a) == glm::vec3(0)) return;
        mesh_.triangles.push_back(
            {{vertex(corners[0], cell), vertex(corners[1], cell), vertex(corners[2], cell)},
             skin_.material});
    }

    const std::vector<Ring>& rings_;
    Skin skin_;
    int rows_;
    int points_;
    int columns_;
    float crease_cosine_;
    std::vector<std::vector<std::uint32_t>> vertices_at_;
    Mesh mesh_;
};

}  // namespace

Profile trace(const std::vector<Stroke>& strokes, float tolerance) {
    Profile profile;
    for (const Stroke& stroke : strokes) {
        if (stroke.degrees != 0) append_arc(profile, stroke, tolerance);
        profile.push_back(stroke.to);
    }
    return profile;
}

glm::vec3 turned(glm::vec2 point, float angle) {
    return {point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
}

std::vector<Ring> revolve(const Profile& profile, int sides) {
    const float half_side = pi / static_cast<float>(sides);
    std::vector<Ring> rings;
    for (const glm::vec2 point : profile) {
        Ring& ring = rings.emplace_back();
        for (int i = 0; i < sides; ++i) {
            ring.push_back(
                turned({point.x / std::cos(half_side), point.y}, (2 * i - 1) * half_side));
        }
    }
    return rings;
}

Mesh loft(const std::vector<Ring>& rings, const Skin& skin) {
    return Lofter(rings, skin).take();
}

Mesh box(glm::vec3 low, glm::vec3 high, std::uint32_t material) {
    // With no width, a section is a ridge, to which the face beside it closes.
    const auto section = [&](float y, float right) {
        return Ring{{low.x, y, high.z}, {right, y, high.z}, {right, y, low.z}, {low.x, y, low.z}};
    };
    return loft({section(low.y, low.x), section(low.y, high.x), section(high.y, high.x),
                 section(high.y, low.x)},
                {material});
}

Mesh frame(glm::vec3 low, glm::vec3 high, float width, std::uint32_t material) {
    const auto outline = [&](float inset, float z) {
        const glm::vec2 a = glm::vec2(low) + inset;
        const glm::vec2 b = glm::vec2(high) - inset;
        return Ring{{a, z}, {b.x, a.y, z}, {b, z}, {a.x, b.y, z}};
    };
    return loft({outline(0, low.z), outline(0, high.z), outline(width, high.z),
                 outline(width, low.z), outline(0, low.z)},
                {material});
}

Mesh rod(glm::vec3 from, glm::vec3 to, glm::vec2 radii, std::uint32_t material) {
    constexpr int sides = 12;
    const float length = glm::distance(from, to);
    const glm::quat turn(glm::vec3(0, 1, 0), (to - from) / length);
    std::vector<Ring> rings =
        revolve({{0, 0}, {radii.x, 0}, {radii.y, length}, {0, length}}, sides);
    for (Ring& ring : rings) {
        for (glm::vec3& point : ring) point = from + turn * point;
    }
    return loft(rings, {material});
}

Mesh superellipsoid(glm::vec3 radii, glm::vec2 roundness, std::uint32_t material) {
    constexpr int rows = 24;
    constexpr int columns = 48;
    // Half steps keep away from the axes, where the powers are steepest.
    const auto on_curve = [](int step, float power) {
        const float angle = 2 * pi * (static_cast<float>(step) + 0.5F) / columns;
        const glm::vec2 point(std::sin(angle), std::cos(angle));
        return glm::sign(point) * glm::pow(glm::abs(point), glm::vec2(power));
    };
    std::vector<Ring> rings{Ring(columns, {0, -radii.y, 0})};
    for (int row = 0; row < rows; ++row) {
        const glm::vec2 side = on_curve(row, roundness.y);
        Ring& ring = rings.emplace_back();
        for (int column = 0; column < columns; ++column) {
            const glm::vec2 plan = on_curve(column, roundness.x) * side.x;
            ring.push_back(radii * glm::vec3(plan.x, -side.y, plan.y));
        }
    }
    rings.emplace_back(columns, glm::vec3(0, radii.y, 0));
    return loft(rings, {.material = material, .crease_degrees = 80});
}

Mesh tinted(Mesh mesh, glm::vec3 colour) {
    for (VertexAttributes& vertex : mesh.attributes) vertex.colour = colour;
    return mesh;
}

Mesh mapped(Mesh mesh, glm::vec4 to_u, glm::vec4 to_v) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec4 point(mesh.positions[i], 1);
        mesh.attributes[i].uv = {glm::dot(to_u, point), glm::dot(to_v, point)};
    }
    return mesh;
}

}  // namespace twinray::builtin
