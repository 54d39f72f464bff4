#include "core/builtin/fractal/elements.hpp"

namespace twinray::builtin::palace {
namespace {

// The widths, in grains, from which a bay gets each feature.
constexpr float least_for_opening = 0.8F;
constexpr float least_for_recess = 2.5F;
constexpr float least_for_surround = 4.5F;
constexpr float least_for_inner_arcade = 9;
constexpr float least_for_columns = 12;

/// A pointed arch's opening.
struct Arch {
    float half_width;
    float sill;
    /// Where the curves start, and where they meet.
    float spring;
    float apex;
    int steps;

    /// Anticlockwise from the bottom right, grown outward by `margin`, at depth z.
    [[nodiscard]] Ring outline(float margin, float z) const {
        // Each side is an arc of this sweep that leaves its jamb vertically.
        constexpr float sweep = 1.15F;
        const float w = half_width + margin;
        Ring ring{{w, sill - margin / 2, z}};
        for (int i = -steps; i <= steps; ++i) {
            const float angle = sweep * static_cast<float>(steps - std::abs(i)) / steps;
            const float x = w * (1 - (1 - std::cos(angle)) / (1 - std::cos(sweep)));
            const float rise = (apex + 1.3F * margin - spring) * std::sin(angle) / std::sin(sweep);
            ring.emplace_back(i < 0 ? x : -x, spring + rise, z);
        }
        ring.emplace_back(-w, sill - margin / 2, z);
        return ring;
    }
};

Mesh panel(float half_width, float bottom, float top, float z, MaterialId material) {
    return loft({{{-half_width, bottom, z}, {half_width, bottom, z}},
                 {{-half_width, top, z}, {half_width, top, z}}},
                {.material = material, .closed = false});
}

/// The wall between an opening and the edges of its bay.
Mesh spandrels(const Ring& opening, glm::vec2 size, MaterialId material) {
    Ring edge = opening;
    const std::size_t last = edge.size() - 1;
    for (glm::vec3& point : edge) point.y = size.y;
    edge[0] = {size.x / 2, 0, 0};
    edge[1].x = size.x / 2;
    edge[last - 1].x = -size.x / 2;
    edge[last] = {-size.x / 2, 0, 0};
    return loft({edge, opening}, {material});
}

/// A window that faces +Z, in a gilded rim.
Mesh rose_window(float radius, float grain) {
    const auto facing_out = [&](const Profile& profile, MaterialId material) {
        std::vector<Ring> rings = revolve(profile, 2 * sides_for(radius, grain));
        for (Ring& ring : rings) {
            for (glm::vec3& p : ring) p = radius * glm::vec3(p.x, -p.z, p.y);
        }
        return loft(rings, {material});
    };
    Mesh rose = facing_out({{1, 0}, {0.9F, 0.15F}, {0.75F, 0.05F}}, gold);
    add(rose, facing_out({{0.75F, 0.05F}, {0, 0.05F}}, window));
    return rose;
}

Mesh column(float radius, float height, float grain) {
    const float r = radius;
    return lathe({{0, 0},
                  {1.6F * r, 0},
                  {1.6F * r, 1.5F * r},
                  {r, 2.5F * r},
                  {0.85F * r, height - 3 * r},
                  {1.7F * r, height - r},
                  {1.7F * r, height},
                  {0, height}},
                 4 + sides_for(radius, grain), {marble, 50});
}

/// What is seen through an arch: glass, or in a large one, more arches under a rose window.
Assembly back_wall(const Arch& arch, Masonry masonry, float grain, bool subdivided) {
    if (!subdivided) return panel(arch.half_width, arch.sill, arch.apex, 0, window);
    const glm::vec2 size(2 * arch.half_width, arch.spring - arch.sill);
    const int rows = std::max(1, static_cast<int>(std::lround(1.15F * size.y / size.x)));
    const float rise = arch.apex - arch.spring;
    Assembly wall = panel(arch.half_width, arch.spring, arch.apex, 0, masonry.trim);
    add(wall, arcade(size, {2, rows}, {masonry.trim, masonry.wall}, grain), {{0, arch.sill, 0}});
    add(wall, rose_window(0.33F * rise, grain), {{0, arch.spring + 0.38F * rise, 0}});
    return wall;
}

Assembly bay(glm::vec2 size, Masonry masonry, float grain) {
    const float grains = size.x / grain;
    const float half_width = 0.34F * size.x;
    const float apex = size.y - 0.16F * size.x;
    const Arch arch{half_width, 0.07F * size.x, apex - 1.25F * half_width, apex,
                    static_cast<int>(std::ceil(0.85F * std::sqrt(grains)))};
    if (grains < least_for_recess) {
        // Seen from so far, a dark shape just proud of the wall passes for an opening.
        Mesh flat = panel(size.x / 2, 0, size.y, 0, masonry.wall);
        const Ring shape = arch.outline(0, 0.02F * size.x);
        add(flat, loft({shape, Ring(shape.size(), shape.front())}, {window}));
        return flat;
    }
    const float depth = 0.15F * size.x;
    const float surround = grains < least_for_surround ? 0 : 0.06F * size.x;
    const float proud = surround / 2;
    Assembly whole = spandrels(arch.outline(surround, 0), size, masonry.wall);
    add(whole, loft({arch.outline(surround, 0), arch.outline(0.7F * surround, proud),
                     arch.outline(0, proud), arch.outline(0, -depth)},
                    {masonry.trim, 25}));
    add(whole, back_wall(arch, masonry, grain, grains >= least_for_inner_arcade), {{0, 0, -depth}});
    if (grains >= least_for_columns) {
        const Assembly shaft = column(0.026F * size.x, arch.spring, grain);
        for (const float side : {-1.0F, 1.0F})
            add(whole, shaft, {{side * 0.385F * size.x, 0, 0.6F * proud}});
    }
    return merge_light_meshes(whole);
}

}  // namespace

Assembly arcade(glm::vec2 size, glm::ivec2 bays, Masonry masonry, float grain) {
    const glm::vec2 pitch = size / glm::vec2(bays);
    if (pitch.x < least_for_opening * grain) return panel(size.x / 2, 0, size.y, 0, masonry.wall);
    const Assembly one = bay(pitch, masonry, grain);
    Assembly wall;
    for (int row = 0; row < bays.y; ++row) {
        for (int i = 0; i < bays.x; ++i) {
            add(wall, one, {{(i + 0.5F) * pitch.x - size.x / 2, row * pitch.y, 0}});
        }
    }
    return merge_light_meshes(wall);
}

}  // namespace twinray::builtin::palace
