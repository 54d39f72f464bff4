#include <algorithm>
#include <cmath>

#include "core/builtin/assembly.hpp"
#include "core/builtin/chess/meshes.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin::chess {
namespace {

constexpr float tolerance = 0.0028F;
constexpr int pawn_sides = 22;
constexpr int piece_sides = 24;
constexpr int royal_sides = 32;

using Strokes = std::vector<Stroke>;

template <class Item>
std::vector<Item> operator+(std::vector<Item> first, const std::vector<Item>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The Staunton foot: a plinth, a swelling ogee and a fillet. It ends at 0.6 r out and 0.72 r up.
Strokes foot(float r) {
    return {{{0, 0}},
            {{r, 0}},
            {{r, 0.16F * r}},
            {{0.93F * r, 0.20F * r}},
            {{0.80F * r, 0.52F * r}, 105},
            {{0.64F * r, 0.66F * r}, -35},
            {{0.66F * r, 0.72F * r}},
            {{0.57F * r, 0.75F * r}}};
}

/// A hollow stem up to a wide, thin collar of radius r at height y, with a smaller one above it. It
/// ends 0.52 r out and 0.55 r higher.
Strokes stem_and_collars(float r, float y) {
    return {{{0.50F * r, y - 0.22F * r}, -30}, {{0.95F * r, y - 0.08F * r}},
            {{0.95F * r, y + 0.08F * r}, 110}, {{0.66F * r, y + 0.22F * r}},
            {{0.76F * r, y + 0.34F * r}},      {{0.52F * r, y + 0.50F * r}}};
}

/// The radius of the bishop's mitre, an egg that runs from share 0 to share 1.
float mitre_radius(float share) {
    if (share <= 0 || share >= 1) return 0;
    return 0.172F * std::pow(std::sin(pi * std::pow(share, 0.74F)), 0.72F);
}

/// The mitre's section by a tilted plane, pressed back to `cut` along X where the slit is.
Ring mitre_section(float share, float tilt, float cut = 1) {
    constexpr float bottom = 0.885F;
    constexpr float height = 0.47F;
    Ring ring = revolve({{1, 0}}, piece_sides).front();
    for (glm::vec3& point : ring) {
        float inside = 0;
        float outside = 0.2F;
        for (int step = 0; step < 16; ++step) {
            const float r = (inside + outside) / 2;
            (r < mitre_radius(share + tilt * r * point.x / height) ? inside : outside) = r;
        }
        point *= inside;
        point.x = std::min(point.x, cut);
        point.y = bottom + height * share + tilt * point.x;
    }
    return ring;
}

/// A cross pattée in the XY plane, with bevelled edges.
Mesh cross(MaterialId material) {
    const auto outline = [](float scale, float z) {
        Ring ring;
        for (int arm = 0; arm < 4; ++arm) {
            const glm::vec2 out(std::cos(arm * pi / 2), std::sin(arm * pi / 2));
            const glm::vec2 left(-out.y, out.x);
            for (const glm::vec2 p :
                 {glm::vec2(0.125F, -0.058F), {0.125F, 0.058F}, {0.028F, 0.028F}}) {
                ring.emplace_back(scale * (out * p.x + left * p.y), z);
            }
        }
        return ring;
    };
    return loft({outline(0, -0.04F), outline(0.86F, -0.03F), outline(1, -0.016F),
                 outline(1, 0.016F), outline(0.86F, 0.03F), outline(0, 0.04F)},
                {material, 10});
}

}  // namespace

Mesh pawn(MaterialId material) {
    const Strokes top{{{0.075F, 0.535F}, -40},
                      {{0.165F, 0.56F}},
                      {{0.165F, 0.585F}, 70},
                      {{0.07F, 0.625F}},
                      {{0, 0.91F}, 152}};
    return lathe(trace(foot(0.29F) + top, tolerance), pawn_sides, {material});
}

Mesh rook(MaterialId material) {
    constexpr int merlons = 6;
    constexpr float merlon_height = 0.095F;
    const Strokes tower{{{0.165F, 0.72F}, -18}, {{0.205F, 0.745F}}, {{0.205F, 0.78F}, 70},
                        {{0.24F, 0.82F}},       {{0.247F, 0.955F}}, {{0.17F, 0.955F}},
                        {{0.165F, 0.89F}},      {{0, 0.89F}}};
    const Profile profile = trace(foot(0.345F) + tower, tolerance);
    // Points across one merlon and the gap after it: (share of the pitch, whether it is raised).
    constexpr std::pair<float, bool> pitch[] = {{0, false},    {0.01F, true}, {0.23F, true},
                                                {0.46F, true}, {0.69F, true}, {0.70F, false}};
    std::vector<Ring> rings;
    for (const glm::vec2 point : profile) {
        const bool on_rim = point.y > 0.95F;
        Ring& ring = rings.emplace_back();
        for (int merlon = 0; merlon < merlons; ++merlon) {
            for (const auto& [share, raised] : pitch) {
                ring.push_back(turned(point, 2 * pi * (merlon + share) / merlons));
                if (on_rim && raised) ring.back().y += merlon_height;
            }
        }
    }
    return loft(rings, {material});
}

Mesh bishop(MaterialId material) {
    constexpr float tilt = 0.85F;
    constexpr float slit_floor = 0.47F;
    constexpr float slit_roof = 0.56F;
    constexpr float slit_end = 0.005F;
    const std::vector<Ring> mitre{mitre_section(0.07F, 0),
                                  mitre_section(0.14F, 0.1F),
                                  mitre_section(0.24F, 0.3F),
                                  mitre_section(0.35F, 0.55F),
                                  mitre_section(slit_floor, tilt),
                                  mitre_section(slit_floor, tilt, slit_end),
                                  mitre_section(slit_roof, tilt, slit_end),
                                  mitre_section(slit_roof, tilt),
                                  mitre_section(0.69F, 0.65F),
                                  mitre_section(0.82F, 0.4F),
                                  mitre_section(0.94F, 0)};
    const Profile stem = trace(foot(0.335F) + stem_and_collars(0.185F, 0.80F), tolerance);
    const Profile finial = trace({{{0.024F, 1.345F}}, {{0, 1.425F}, 148}}, tolerance);
    return loft(revolve(stem, piece_sides) + mitre + revolve(finial, piece_sides), {material});
}

Mesh queen(MaterialId material) {
    constexpr float rim = 1.40F;
    const Strokes crown{{{0.215F, rim}, -42},
                        {{0.185F, rim}},
                        {{0.145F, 1.375F}},
                        {{0.03F, 1.50F}, 70},
                        {{0, 1.61F}, 150}};
    std::vector<Ring> rings = revolve(
        trace(foot(0.375F) + stem_and_collars(0.22F, 0.98F) + crown, tolerance), royal_sides);
    // The rim rises and flares into eight points, with a scallop between each two.
    constexpr float scallop[] = {1, 0.22F, 0, 0.22F};
    for (Ring& ring : rings) {
        if (ring.front().y != rim) continue;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            ring[i] += scallop[i % 4] * glm::vec3(0.16F * ring[i].x, 0.075F, 0.16F * ring[i].z);
        }
    }
    return loft(rings, {material});
}

Mesh king(MaterialId material) {
    const Strokes crown{{{0.205F, 1.48F}, -22},
                        {{0.185F, 1.525F}, 105},
                        {{0.06F, 1.575F}, 20},
                        {{0.065F, 1.60F}},
                        {{0, 1.625F}}};
    Mesh mesh = lathe(trace(foot(0.39F) + stem_and_collars(0.235F, 1.07F) + crown, tolerance),
                      royal_sides, {material});
    add(mesh, cross(material), {{0, 1.725F, 0}});
    return mesh;
}

Mesh knight(MaterialId material) {
    Strokes base = foot(0.345F);
    base.resize(5);
    Mesh mesh =
        lathe(trace(base + Strokes{{{0.285F, 0.215F}}, {{0.26F, 0.24F}}, {{0, 0.27F}}}, tolerance),
              piece_sides, {material});
    add(mesh, horse_head(material));
    return mesh;
}

}  // namespace twinray::builtin::chess
