#include "core/shading/bsdf/albedo_tables.hpp"

#include <tbb/parallel_for.h>

#include <set>

#include "core/shading/bsdf/fresnel.hpp"

namespace twinray {
namespace {

constexpr int side = AlbedoTables::side;

/// The mean of a function over a Fibonacci lattice in the unit square. Points crowd toward y = 1,
/// where sampled facets are steep and lose light.
template <class Function>
glm::vec2 mean_of(int points, const Function& function) {
    glm::vec2 sum(0);
    for (int i = 0; i < points; ++i) {
        const float turn = (static_cast<float>(i) + 0.25F) * 0.618034F;
        const float t = (static_cast<float>(i) + 0.5F) / static_cast<float>(points);
        sum += function(glm::vec2(turn - std::floor(turn), 1 - t * t)) * (2 * t);
    }
    return sum / static_cast<float>(points);
}

glm::vec2 albedo_of(std::uint32_t table, float cosine, float roughness) {
    const glm::vec3 out(std::sqrt(1 - cosine * cosine), 0, cosine);
    if (table == AlbedoTables::sheen) {
        return mean_of(377, [&](glm::vec2 point) {
            const float height = 1 - point.y;
            const glm::vec3 in(on_circle(point.x) * std::sqrt(1 - height * height), height);
            return glm::vec2(2 * pi * sheen_lobe(roughness, out, in), 0);
        });
    }
    const Microfacets<float> facets{
        glm::vec2(std::max(square(roughness), Microfacets<float>::least_alpha)), out};
    const auto reflected = [&](const glm::vec3& facet) {
        const glm::vec3 in = reflect(-out, facet);
        return in.z > 0 ? facets.unshadowed(in) : 0;
    };
    if (table == AlbedoTables::reflection) {
        return mean_of(144, [&](glm::vec2 point) {
            const glm::vec3 facet = facets.sample(point);
            const float rise = schlick_rise(dot(out, facet));
            return glm::vec2(1 - rise, rise) * reflected(facet);
        });
    }
    const std::uint32_t step = (table - AlbedoTables::first_glass) / 2;
    const float root = square((static_cast<float>(step) + 0.5F) / AlbedoTables::glass_steps);
    const float eta = table % 2 == 0 ? (1 + root) / (1 - root) : (1 - root) / (1 + root);
    return mean_of(144, [&](glm::vec2 point) {
        const glm::vec3 facet = facets.sample(point);
        const glm::vec3 in = refract(out, facet, eta);
        const float reflectance =
            lerp(root * root, 1.0F, schlick_rise(outer_cosine(dot(out, facet), eta)));
        return glm::vec2(lerp(in.z < 0 ? facets.unshadowed(in) : 0, reflected(facet), reflectance),
                         0);
    });
}

void fill_table(std::uint32_t table, AlbedoCell* cells) {
    std::array<std::array<glm::vec2, side + 1>, side + 1> nodes{};
    tbb::parallel_for(0, side + 1, [&](int y) {
        for (int x = 0; x <= side; ++x) {
            nodes[y][x] = albedo_of(table, std::max(square(static_cast<float>(x) / side), 1e-3F),
                                    static_cast<float>(y) / side);
        }
    });
    for (int i = 0; i < side * side; ++i) {
        const int x = i % side;
        const int y = i / side;
        cells[i] = {{nodes[y][x], nodes[y][x + 1], nodes[y + 1][x], nodes[y + 1][x + 1]}};
    }
}

}  // namespace

std::vector<AlbedoCell> integrate_albedo_tables(std::span<const Material> materials) {
    std::set<std::uint32_t> needed{AlbedoTables::reflection};
    for (const Material& material : materials) {
        if (largest(material.sheen) > 0) needed.insert(AlbedoTables::sheen);
        for (const bool inside : {false, true}) {
            if (material.refracts())
                needed.insert(
                    static_cast<std::uint32_t>(AlbedoTables::glass(material.ior, inside)));
        }
    }
    constexpr std::size_t cells_per_table = std::size_t{side} * side;
    const glm::vec2 one(1, 0);
    // Lanes with no glass or no sheen still read a table.
    std::vector<AlbedoCell> cells((*needed.rbegin() + 3) * cells_per_table, {{one, one, one, one}});
    for (const std::uint32_t table : needed) fill_table(table, &cells[table * cells_per_table]);
    return cells;
}

}  // namespace twinray
