#include "core/import/geometry/normals.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <glm/glm.hpp>
#include <limits>
#include <numeric>
#include <span>

#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/vertex_data.hpp"
#include "core/import/geometry/weld.hpp"

namespace twinray::importer {
namespace {

/// Triangle t's corner k is number 3t + k.
using Corner = std::uint32_t;

/// In a fan of more planes than this, such as a cone's tip, a face is smoothed with its neighbours
/// in the file and not with every other face.
constexpr std::size_t fan_reach = 24;

constexpr glm::vec3 no_normal(0);

/// A site is a place where faces meet. The first vertex at that place stands for it.
class Sites {
public:
    explicit Sites(const Mesh& mesh) : mesh_(mesh) {
        // With no attributes to tell them apart, welded vertices are all at different places.
        if (!mesh.attributes.empty()) site_of_ = first_at_same_place(mesh.positions);
    }

    [[nodiscard]] std::uint32_t of(std::size_t vertex) const {
        return site_of_.empty() ? vertex : site_of_[vertex];
    }

    [[nodiscard]] std::array<std::uint32_t, 3> of(const Triangle& t) const {
        return {of(t.corners.x), of(t.corners.y), of(t.corners.z)};
    }

    /// Calls `visit(site, values[k])` for corner k of every triangle t, with `values = prepare(t)`.
    /// Each thread reads all the triangles but owns a range of sites, so a site sees its corners in
    /// order and needs no atomics.
    template <class Prepare, class Visit>
    void for_each_corner(const Prepare& prepare, const Visit& visit) const {
        const std::size_t count = mesh_.positions.size();
        const std::size_t owners = std::min(tbb::this_task_arena::max_concurrency(), 8);
        for_each_block(count, block_count(count, owners), [&](auto, auto first, auto last) {
            const auto owns = [=](std::size_t site) { return site - first < last - first; };
            for (std::size_t t = 0; t < mesh_.triangles.size(); ++t) {
                const auto [a, b, c] = of(mesh_.triangles[t]);
                if (!owns(a) && !owns(b) && !owns(c)) continue;
                const auto values = prepare(t);
                if (owns(a)) visit(a, values[0]);
                if (owns(b)) visit(b, values[1]);
                if (owns(c)) visit(c, values[2]);
            }
        });
    }

private:
    const Mesh& mesh_;
    std::vector<std::uint32_t> site_of_;
};

[[gnu::always_inline]] inline std::array<glm::vec3, 3> corner_normals(const Mesh& mesh,
                                                                      std::size_t t) {
    const glm::uvec3 corners = mesh.triangles[t].corners;
    const glm::vec3 ab = mesh.positions[corners.y] - mesh.positions[corners.x];
    const glm::vec3 ac = mesh.positions[corners.z] - mesh.positions[corners.x];
    return weighted_normals(ab, ac);
}

/// Flags the sites that may lie on a crease. Faces that are all within half the crease angle of
/// their mean are within the whole angle of each other.
std::vector<std::uint8_t> find_creases(const Mesh& mesh, const Sites& sites,
                                       const std::vector<glm::vec3>& means, float crease) {
    const float half_crease_cosine = std::cos(crease / 2);
    std::vector<std::uint8_t> creased(means.size());
    for_each_index(mesh.triangles.size(), [&](std::size_t t) {
        const glm::uvec3 c = mesh.triangles[t].corners;
        const glm::vec3 a = mesh.positions[c.x];
        const glm::vec3 across = glm::cross(mesh.positions[c.y] - a, mesh.positions[c.z] - a);
        const float least = half_crease_cosine * glm::length(across);
#pragma GCC unroll 3
        for (const std::uint32_t site : sites.of(mesh.triangles[t])) {
            if (glm::dot(across, means[site]) >= least) continue;
            std::atomic_ref(creased[site]).store(1, std::memory_order_relaxed);
        }
    });
    return creased;
}

/// The corners around each creased site, by counting sort.
class Fans {
public:
    Fans(const Sites& sites, const std::vector<std::uint8_t>& creased) : ends_(creased.size() + 1) {
        const auto corners_of = [](Corner t) { return std::array{3 * t, 3 * t + 1, 3 * t + 2}; };
        sites.for_each_corner(corners_of,
                              [&](std::uint32_t site, Corner) { ends_[site] += creased[site]; });
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
        corners_.resize(ends_.back());
        sites.for_each_corner(corners_of, [&](std::uint32_t site, Corner corner) {
            if (creased[site] != 0) corners_[ends_[site]++] = corner;
        });
    }

    [[nodiscard]] std::span<const Corner> around(std::size_t site) const {
        const std::size_t first = site == 0 ? 0 : ends_[site - 1];
        return std::span(corners_).subspan(first, ends_[site] - first);
    }

private:
    std::vector<std::uint32_t> ends_;
    std::vector<Corner> corners_;
};

/// Splits the vertices of some creased sites. A vertex keeps the first normal that it is given.
/// Copies with other normals are noted, and made by `apply` once no thread reads the mesh.
class Splitter {
public:
    explicit Splitter(float crease) : crease_cosine_(std::cos(crease)) {}

    void split(Mesh& mesh, std::span<const Corner> fan) {
        planes_.clear();
        wanting_.clear();
        for (const Corner corner : fan) {
            const std::size_t plane = add_face(corner_normals(mesh, corner / 3)[corner % 3]);
            const std::uint32_t vertex = mesh.triangles[corner / 3].corners[corner % 3];
            if (mesh.attributes[vertex].normal == no_normal)
                wanting_.push_back({corner, vertex, plane});
        }
        const std::size_t older_copies = copies_.size();
        for (const auto& [corner, vertex, plane] : wanting_) {
            const Copy wanted{vertex, smooth_normal(plane)};
            glm::vec3& original = mesh.attributes[vertex].normal;
            if (original == no_normal) original = wanted.normal;
            if (original != wanted.normal)
                moves_.push_back({corner, find_or_add(wanted, older_copies)});
        }
    }

    [[nodiscard]] std::size_t copies() const { return copies_.size(); }

    void apply(Mesh& mesh, std::size_t first_copy) const {
        for (std::size_t i = 0; i < copies_.size(); ++i) {
            copy_vertex(mesh, copies_[i].vertex, first_copy + i);
            mesh.attributes[first_copy + i].normal = copies_[i].normal;
        }
        for (const auto [corner, copy] : moves_) {
            mesh.triangles[corner / 3].corners[corner % 3] = first_copy + copy;
        }
    }

private:
    /// The faces of a fan that point one way.
    struct Plane {
        glm::vec3 weighted;
        glm::vec3 direction;
    };
    struct Wanting {
        Corner corner;
        std::uint32_t vertex;
        std::size_t plane;
    };
    struct Copy {
        std::uint32_t vertex;
        glm::vec3 normal;
        bool operator==(const Copy&) const = default;
    };
    struct Move {
        Corner corner;
        std::uint32_t copy;
    };

    /// Returns the number of the face's plane.
    std::size_t add_face(glm::vec3 weighted) {
        constexpr float same_way = 0.99999F;
        const glm::vec3 direction = unit_normal(weighted);
        std::size_t i = planes_.size() - std::min(planes_.size(), fan_reach);
        while (i < planes_.size() && glm::dot(planes_[i].direction, direction) < same_way) ++i;
        if (i == planes_.size()) planes_.push_back({no_normal, direction});
        planes_[i].weighted += weighted;
        return i;
    }

    [[nodiscard]] glm::vec3 smooth_normal(std::size_t plane) const {
        const std::size_t last = std::min(planes_.size(), plane + fan_reach);
        glm::vec3 sum(0);
        for (std::size_t i = plane - std::min(plane, fan_reach); i < last; ++i) {
            const float cosine = glm::dot(planes_[i].direction, planes_[plane].direction);
            if (cosine >= crease_cosine_) sum += planes_[i].weighted;
        }
        return unit_normal(sum);
    }

    std::uint32_t find_or_add(const Copy& wanted, std::size_t older_copies) {
        const auto recent = copies_.end() - std::min(copies_.size() - older_copies, fan_reach);
        const std::size_t index = std::find(recent, copies_.end(), wanted) - copies_.begin();
        if (index == copies_.size()) copies_.push_back(wanted);
        return index;
    }

    float crease_cosine_;
    std::vector<Plane> planes_;
    std::vector<Wanting> wanting_;
    std::vector<Copy> copies_;
    std::vector<Move> moves_;
};

void split_creases(Mesh& mesh, const Fans& fans, float crease) {
    constexpr std::size_t block_size = 8192;
    const std::size_t count = mesh.positions.size();
    std::vector<Splitter> splitters(block_count(count, block_size), Splitter(crease));
    for_each_block(count, block_size, [&](std::size_t block, std::size_t first, std::size_t last) {
        for (std::size_t site = first; site < last; ++site) {
            splitters[block].split(mesh, fans.around(site));
        }
    });

    std::vector<std::size_t> first_copy{count};
    for (const Splitter& s : splitters) first_copy.push_back(first_copy.back() + s.copies());
    resize_vertices(mesh, first_copy.back());
    tbb::parallel_for(std::size_t{0}, splitters.size(),
                      [&](std::size_t block) { splitters[block].apply(mesh, first_copy[block]); });
}

}  // namespace

void generate_normals(Mesh& mesh, float crease_degrees) {
    const auto has_normal = [](const VertexAttributes& a) { return a.normal != no_normal; };
    auto& attributes = mesh.attributes;
    const std::size_t count = mesh.positions.size();
    if (!(crease_degrees > 0)) return attributes.resize(count);
    if (attributes.size() == count && std::ranges::all_of(attributes, has_normal)) return;

    const float crease = glm::radians(std::min(crease_degrees, 180.0F));
    const Sites sites(mesh);
    std::vector<glm::vec3> means(count, no_normal);
    sites.for_each_corner([&](std::size_t t) { return corner_normals(mesh, t); },
                          [&](std::uint32_t site, glm::vec3 normal) { means[site] += normal; });
    for_each_index(count, [&](std::size_t site) { means[site] = unit_normal(means[site]); });
    const std::vector<std::uint8_t> creased = find_creases(mesh, sites, means, crease);

    attributes.reserve(count + count / 2);  // Room for copies; untouched pages cost nothing.
    attributes.resize(count);
    for_each_index(count, [&](std::size_t vertex) {
        const std::uint32_t site = sites.of(vertex);
        if (creased[site] != 0 || has_normal(attributes[vertex])) return;
        attributes[vertex].normal = means[site];
    });
    if (std::ranges::find(creased, 1) != creased.end())
        split_creases(mesh, Fans(sites, creased), crease);
    generate_morph_normals(mesh);
}

}  // namespace twinray::importer
