#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <map>

#include "core/scene/placement.hpp"

namespace twinray {
namespace {

using Range = tbb::blocked_range<std::size_t>;
using Copies = std::vector<const Placement*>;

constexpr std::size_t chunk_vertices = 256;

std::span<const glm::vec3> chunk_of(const Mesh& mesh, std::size_t chunk) {
    const auto rest = std::span(mesh.positions).subspan(chunk * chunk_vertices);
    return rest.first(std::min(chunk_vertices, rest.size()));
}

/// Exact, but it looks only at the vertices of chunks that might widen the box.
Bounds bounds_of(const Copies& copies) {
    std::map<const Mesh*, std::vector<Bounds>> chunks;
    for (const Placement* copy : copies) {
        std::vector<Bounds>& boxes = chunks[copy->mesh];
        if (!boxes.empty()) continue;
        boxes.resize((copy->mesh->positions.size() - 1) / chunk_vertices + 1);
        tbb::parallel_for(std::size_t{0}, boxes.size(), [&](std::size_t i) {
            for (const glm::vec3& p : chunk_of(*copy->mesh, i)) boxes[i].grow(p);
        });
    }
    const auto grow = [&](Range range, Bounds bounds) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            const Placement& copy = *copies[i];
            const std::vector<Bounds>& boxes = chunks.at(copy.mesh);
            for (std::size_t chunk = 0; chunk < boxes.size(); ++chunk) {
                if (bounds.contains(boxes[chunk].transformed(copy.to_world))) continue;
                for (const glm::vec3& p : chunk_of(*copy.mesh, chunk))
                    bounds.grow(apply(copy.to_world, p));
            }
        }
        return bounds;
    };
    return tbb::parallel_reduce(Range(0, copies.size()), Bounds(), grow, merged);
}

struct Sample {
    Bounds box;
    double area;
};

/// Calls `visit` with every `stride`th triangle.
template <class Visit>
void for_each_triangle(const Copies& copies, std::size_t stride, const Visit& visit) {
    std::size_t next = 0;
    for (const Placement* copy : copies) {
        const Mesh& mesh = *copy->mesh;
        for (; next < mesh.triangles.size(); next += stride) {
            const auto corner = [&](int k) {
                return apply(copy->to_world, mesh.positions[mesh.triangles[next].corners[k]]);
            };
            const glm::dvec3 a = corner(0);
            const glm::dvec3 b = corner(1);
            const glm::dvec3 c = corner(2);
            visit(Sample{merged(merged({a, a}, {b, b}), {c, c}),
                         glm::length(glm::cross(b - a, c - a))});
        }
        next -= mesh.triangles.size();
    }
}

/// The least value that, with those below it, makes up a share of the weight.
template <class Value, class Weight>
double quantile(std::vector<Sample>& samples, Value value, Weight weight, double share) {
    std::ranges::sort(samples, {}, value);
    double left = 0;
    for (const Sample& sample : samples) left += share * weight(sample);
    for (const Sample& sample : samples) {
        if ((left -= weight(sample)) <= 0) return value(sample);
    }
    return value(samples.back());
}

/// The triangles around the place where most of some weight lies.
struct Bulk {
    Bounds bounds;
    std::size_t outliers = 0;
    double nearest_outlier = HUGE_VAL;
};

/// Finds nothing unless the bulk is `least_ratio` times smaller than the whole.
template <class Weight>
std::optional<Bulk> find_bulk(const Copies& copies, std::vector<Sample>& samples,
                              const Bounds& whole, Weight weight, double share,
                              double least_ratio) {
    glm::dvec3 centre;
    for (int axis = 0; axis < 3; ++axis) {
        centre[axis] = quantile(
            samples, [=](auto& s) { return s.box.centre()[axis]; }, weight, 0.5);
    }
    const auto reach = [&](const Sample& s) {
        return glm::distance(s.box.centre(), centre) + s.box.radius();
    };
    const double core = quantile(samples, reach, weight, share);
    if (whole.radius() < least_ratio * core / 2) return std::nullopt;
    Bulk bulk;
    for_each_triangle(copies, 1, [&](const Sample& sample) {
        constexpr double margin = 4;
        if (reach(sample) <= margin * core) return bulk.bounds.grow(sample.box);
        ++bulk.outliers;
        bulk.nearest_outlier = std::min(bulk.nearest_outlier, sample.box.distance_to(centre));
    });
    const double radius = bulk.bounds.radius();
    return radius > 0 && whole.radius() >= least_ratio * radius ? std::optional(bulk)
                                                                : std::nullopt;
}

Copies visible(std::span<const Placement> placements) {
    const bool none = std::ranges::all_of(placements, &Placement::hidden);
    Copies copies;
    for (const Placement& placement : placements) {
        if (none || !placement.hidden) copies.push_back(&placement);
    }
    return copies;
}

}  // namespace

Extent measure(std::span<const Placement> placements) {
    // How many times smaller than the whole a bulk has to be: to be framed without some specks, to
    // have the origin, to be framed without its ground, and to count as the whole.
    constexpr double without_specks = 4;
    constexpr double has_origin = 64;
    constexpr double without_ground = 1000;
    constexpr double beyond_precision = 1e8;
    constexpr std::size_t most_samples = 2048;

    const Copies copies = visible(placements);
    const Bounds whole = bounds_of(copies);
    std::size_t triangles = 0;
    for (const Placement* copy : copies) triangles += copy->mesh->triangles.size();
    if (triangles > max_triangles || !(whole.radius() > 0)) return {whole, whole, 0, whole};
    std::vector<Sample> samples;
    for_each_triangle(copies, triangles / most_samples | 1,
                      [&](const Sample& s) { samples.push_back(s); });

    auto bulk = find_bulk(
        copies, samples, whole, [](auto& s) { return s.area; }, 0.9, without_specks);
    bool framed = bulk && bulk->nearest_outlier > 3 * bulk->bounds.radius();
    if (!framed) {
        bulk = find_bulk(
            copies, samples, whole, [](auto&) { return 1.0; }, 0.6, has_origin);
        framed = bulk && whole.radius() > without_ground * bulk->bounds.radius();
    }
    if (!bulk) return {whole, whole, 0, whole};
    if (!framed) return {whole, whole, 0, bulk->bounds};
    const bool hopeless = whole.radius() > beyond_precision * bulk->bounds.radius();
    return {hopeless ? bulk->bounds : whole, bulk->bounds, bulk->outliers, bulk->bounds};
}

SweptProfile profile_of(std::span<const Placement> placements, const Bounds& framed,
                        const glm::dmat4& to_model) {
    constexpr std::size_t most_points = 1 << 22;
    const Copies copies = visible(placements);
    std::size_t vertices = 0;
    for (const Placement* copy : copies) vertices += copy->mesh->positions.size();
    const std::size_t stride = vertices / most_points | 1;
    const Bounds in_model = framed.transformed(to_model);
    SweptProfile profile(in_model.centre(), in_model.half_extent());
    profile.clear();
    std::size_t next = 0;
    for (const Placement* copy : copies) {
        const std::vector<glm::vec3>& positions = copy->mesh->positions;
        const glm::dmat4 map = to_model * copy->to_world;
        for (; next < positions.size(); next += stride)
            profile.include(apply(map, positions[next]));
        next -= positions.size();
    }
    return profile;
}

}  // namespace twinray
