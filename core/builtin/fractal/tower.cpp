#include "core/builtin/fractal/elements.hpp"

namespace twinray::builtin::palace {
namespace {

constexpr Storey hall{4, 1, 0, 1.42F, {1, 2}, {marble, sandstone}, 0.92F};
constexpr Storey octagon{8, 0.6F, hall.roof, 2.32F, {1, 1}, {marble, sandstone}};
constexpr Storey drum{16, 0.42F, octagon.roof, 2.74F, {1, 1}, {marble, sandstone}};
constexpr float dome_radius = 0.53F;
/// A dome is one mesh, and looks no smoother for being finer than this.
constexpr float finest_dome_grain = 0.0015F;

/// The width of one of a storey's walls.
float wall_width(const Storey& shape) {
    return 2 * shape.reach * std::tan(pi / static_cast<float>(shape.sides));
}

Assembly wall(const Storey& shape, float height, float grain) {
    const float width = wall_width(shape);
    if (shape.portal == 0) return arcade({width, height}, shape.bays, shape.masonry, grain);
    const float wing_width = (width - shape.portal) / 2;
    const Assembly wing = arcade({wing_width, height}, shape.bays, shape.masonry, grain);
    Assembly whole = arcade({shape.portal, height}, {1, 1}, shape.masonry, grain);
    for (const float side : {-1.0F, 1.0F})
        add(whole, wing, {{side * (width - wing_width) / 2, 0, 0}});
    return whole;
}

/// A row of copies along one wall, about `pitch` apart.
Mesh row_of(const Mesh& shape, float width, float pitch) {
    const int count = std::max(1, static_cast<int>(width / pitch));
    Mesh row;
    for (int i = 0; i < count; ++i) add(row, shape, {{width * ((i + 0.5F) / count - 0.5F), 0, 0}});
    return row;
}

/// Brackets under the eaves and merlons above them, for a cornice of height `unit` at the origin.
Mesh cornice_ornament(const Storey& shape, float unit, float grain) {
    const float width = wall_width(shape);
    Mesh ornament;
    if (unit > 1.2F * grain) {
        const Mesh merlon =
            lathe({{0.14F * unit, 0}, {0.2F * unit, 0.3F * unit}, {0, 0.62F * unit}}, 4,
                  {shape.masonry.wall});
        add(ornament, row_of(merlon, width, 0.5F * unit));
    }
    if (unit > 2.2F * grain) {
        const Mesh bracket = box(unit * glm::vec3(-0.1F, -1.05F, -0.1F),
                                 unit * glm::vec3(0.1F, -0.6F, 0.45F), shape.masonry.wall);
        add(ornament, row_of(bracket, width, 0.6F * unit));
    }
    return ornament;
}

}  // namespace

Assembly storey(const Storey& shape, float grain) {
    const float r = shape.reach;
    const float unit = 0.1F * std::min(shape.roof - shape.floor, 1.2F);
    const bool moulded = unit > grain / 4;
    const float foot = shape.floor + (moulded ? 0.6F * unit : 0);
    const float head = shape.roof - (moulded ? unit : 0);
    Assembly whole = lathe({{r, shape.roof}, {0, shape.roof}}, shape.sides, {paving});
    Assembly side = wall(shape, head - foot, grain);
    add(side, cornice_ornament(shape, unit, grain), {{0, shape.roof - foot, 0}});
    add_around(whole, merge_light_meshes(side), shape.sides, {{0, foot, r}});
    if (!moulded) return whole;

    const Skin trim{shape.masonry.trim, 10};
    add(whole,
        lathe({{r + 0.3F * unit, shape.floor}, {r + 0.3F * unit, foot - 0.2F * unit}, {r, foot}},
              shape.sides, trim));
    add(whole, lathe({{r, head},
                      {r + 0.15F * unit, head + 0.45F * unit},
                      {r + 0.85F * unit, head + 0.3F * unit},
                      {r + 0.85F * unit, head + 0.45F * unit},
                      {r + 0.2F * unit, shape.roof},
                      {r, shape.roof}},
                     shape.sides, trim));
    return whole;
}

Mesh dome(MaterialId material, float grain) {
    constexpr int ribs = 24;
    constexpr float tip = 1.95F;
    if (grain > 1) {
        Mesh spire = lathe({{0.75F, 0}, {1, 0.55F}, {0.7F, 1.2F}, {0.1F, 1.7F}}, 6, {material, 70});
        add(spire, lathe({{0.12F, 1.65F}, {0, 2.6F}}, 3, {gold}));
        return spire;
    }
    const float tolerance = tolerance_for(grain);
    const Profile onion =
        trace({{{0.78F, 0}}, {{0.58F, 1.36F}, 98}, {{0.04F, tip}, -36}}, tolerance);
    const int sides_per_rib = sides_for(1, grain) / 10;
    const bool ribbed = sides_per_rib >= 2;
    const int rib_sides = sides_per_rib + 1;
    std::vector<Ring> rings = revolve(onion, ribbed ? ribs * rib_sides : 4 + sides_for(1, grain));
    for (Ring& ring : rings) {
        for (std::size_t i = 0; ribbed && i < ring.size(); ++i) {
            const float swell = 0.97F + 0.06F * std::sin(pi * (i % rib_sides) / rib_sides);
            ring[i] *= glm::vec3(swell, 1, swell);
        }
    }
    Mesh mesh = loft(rings, {material, ribbed ? 36.0F : 50.0F});
    const std::vector<Stroke> finial{{{0.2F, tip - 0.26F}},
                                     {{0.04F, tip + 0.04F}},
                                     {{0.03F, tip + 0.26F}, 140},
                                     {{0.025F, tip + 0.41F}, 140},
                                     {{0, tip + 0.95F}}};
    add(mesh, lathe(grain < 0.2F ? trace(finial, tolerance)
                                 : Profile{{0.1F, tip - 0.1F}, {0, tip + 0.9F}},
                    sides_for(0.15F, grain), {gold, 50}));
    return mesh;
}

Assembly tower(MaterialId dome_material, float grain) {
    Assembly whole = storey(hall, grain);
    if (grain > 0.6F) {
        // Too small to show its storeys, it is a kiosk.
        add(whole, dome(dome_material, grain / 0.8F),
            {.translation = {0, hall.roof, 0}, .scale = glm::dvec3(0.95F)});
        return whole;
    }
    add(whole, storey(octagon, grain));
    add(whole, storey(drum, grain));
    add(whole, dome(dome_material, std::max(grain, finest_dome_grain) / dome_radius),
        {.translation = {0, drum.roof, 0}, .scale = glm::dvec3(dome_radius)});
    return whole;
}

std::vector<Perches> tower_perches() {
    return {{4, {0.985F, hall.roof}, pi / 4, 2},
            {4, {0.82F, hall.roof}, 0, 3},
            {8, {0.512F, octagon.roof}, 0, 4}};
}

}  // namespace twinray::builtin::palace
