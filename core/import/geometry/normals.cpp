#include "core/import/geometry/normals.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/glm.hpp>
#include <numeric>
#include <span>

#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/weld.hpp"

namespace twinray::importer {
namespace {

/// Triangle t's corner k is number 3t + k.
using Corner = std::uint32_t;

/// In a fan wider than this, such as a cone's tip, a face is smoothed with its neighbours in the
/// file and not with every other face.
constexpr std::size_t fan_reach = 24;

constexpr glm::vec3 no_normal(0);

glm::vec3 unit(glm::vec3 v) {
    const float squared = glm::dot(v, v);
    return std::isnormal(squared) ? v / std::sqrt(squared) : glm::vec3(0, 1, 0);
}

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

    /// Calls `visit(site, triangle, k)` for every corner. Each thread reads all the triangles but
    /// owns a range of sites, so a site sees its corners in order and needs no atomics.
    template <class Visit>
    void for_each_corner(const Visit& visit) const {
        const std::size_t count = mesh_.positions.size();
        const std::size_t owners = std::min(tbb::this_task_arena::max_concurrency(), 8);
        for_each_block(count, block_count(count, owners), [&](auto, auto first, auto last) {
            for (std::size_t t = 0; t < mesh_.triangles.size(); ++t) {
#pragma GCC unroll 3
                for (int k = 0; k < 3; ++k) {
                    const std::uint32_t site = of(mesh_.triangles[t].corners[k]);
                    if (site >= first && site < last) visit(site, t, k);
                }
            }
        });
    }

private:
    const Mesh& mesh_;
    std::vector<std::uint32_t> site_of_;
};

/// A face's normal, weighted by its area and by its angle at corner k, so that it does not matter
/// which diagonal split a rectangle. The "diamond angle" keeps that property without an arctangent.
[[gnu::always_inline]] inline glm::vec3 weighted_normal(const Mesh& mesh, std::size_t t, int k) {
    const glm::uvec3& c = mesh.triangles[t].corners;
    const glm::vec3 to_next = mesh.positions[c[(k + 1) % 3]] - mesh.positions[c[k]];
    const glm::vec3 to_last = mesh.positions[c[(k + 2) % 3]] - mesh.positions[c[k]];
    const glm::vec3 across = glm::cross(to_next, to_last);
    const float along = glm::dot(to_next, to_last);
    const float perimeter = glm::length(across) + std::abs(along);
    return perimeter > 0 ? across * (1 - along / perimeter) : no_normal;
}

/// Flags the sites that may lie on a crease. Faces that are all within half the crease angle of
/// their mean are within the whole angle of each other.
std::vector<std::uint8_t> find_creases(const Mesh& mesh, const Sites& sites,
                                       const std::vector<glm::vec3>& means) {
    const float half_crease_cosine = std::cos(glm::radians(crease_degrees / 2));
    std::vector<std::uint8_t> creased(means.size());
    for_each_index(mesh.triangles.size(), [&](std::size_t t) {
        const glm::uvec3 c = mesh.triangles[t].corners;
        const glm::vec3 a = mesh.positions[c.x];
        const glm::vec3 across = glm::cross(mesh.positions[c.y] - a, mesh.positions[c.z] - a);
        const float least = half_crease_cosine * glm::length(across);
        for (const std::uint32_t site : {sites.of(c.x), sites.of(c.y), sites.of(c.z)}) {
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
        sites.for_each_corner(
            [&](std::uint32_t site, auto, auto) { ends_[site] += creased[site]; });
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
        corners_.resize(ends_.back());
        sites.for_each_corner([&](std::uint32_t site, std::size_t t, int k) {
            if (creased[site] != 0) corners_[ends_[site]++] = 3 * t + k;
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
    void split(Mesh& mesh, std::span<const Corner> fan) {
        faces_.clear();
        for (const Corner corner : fan) {
            const glm::vec3 weighted = weighted_normal(mesh, corner / 3, corner % 3);
            const std::uint32_t vertex = mesh.triangles[corner / 3].corners[corner % 3];
            faces_.push_back(
                {weighted, unit(weighted), mesh.attributes[vertex].normal != no_normal});
        }
        for (std::size_t i = 0; i < fan.size(); ++i) {
            if (faces_[i].has_own_normal) continue;
            const Copy wanted{mesh.triangles[fan[i] / 3].corners[fan[i] % 3], smooth_normal(i)};
            glm::vec3& original = mesh.attributes[wanted.vertex].normal;
            if (original == no_normal) original = wanted.normal;
            if (original != wanted.normal) moves_.push_back({fan[i], find_or_add(wanted, i)});
        }
    }

    [[nodiscard]] std::size_t copies() const { return copies_.size(); }

    void apply(Mesh& mesh, std::size_t first_copy) const {
        for (std::size_t i = 0; i < copies_.size(); ++i) {
            mesh.positions[first_copy + i] = mesh.positions[copies_[i].vertex];
            mesh.attributes[first_copy + i] = mesh.attributes[copies_[i].vertex];
            mesh.attributes[first_copy + i].normal = copies_[i].normal;
        }
        for (const auto [corner, copy] : moves_) {
            mesh.triangles[corner / 3].corners[corner % 3] = first_copy + copy;
        }
    }

private:
    struct FanFace {
        glm::vec3 weighted;
        glm::vec3 direction;
        bool has_own_normal;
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

    [[nodiscard]] glm::vec3 smooth_normal(std::size_t face) const {
        const float crease_cosine = std::cos(glm::radians(crease_degrees));
        const std::size_t last = std::min(faces_.size(), face + fan_reach);
        glm::vec3 sum(0);
        for (std::size_t i = face - std::min(face, fan_reach); i < last; ++i) {
            const float cosine = glm::dot(faces_[i].direction, faces_[face].direction);
            if (cosine >= crease_cosine) sum += faces_[i].weighted;
        }
        return unit(sum);
    }

    /// Only the copies made for this fan's `earlier_faces` can match.
    std::uint32_t find_or_add(const Copy& wanted, std::size_t earlier_faces) {
        const auto recent = copies_.end() - std::min({copies_.size(), earlier_faces, fan_reach});
        const std::size_t index = std::find(recent, copies_.end(), wanted) - copies_.begin();
        if (index == copies_.size()) copies_.push_back(wanted);
        return index;
    }

    std::vector<FanFace> faces_;
    std::vector<Copy> copies_;
    std::vector<Move> moves_;
};

void split_creases(Mesh& mesh, const Fans& fans) {
    constexpr std::size_t block_size = 8192;
    const std::size_t count = mesh.positions.size();
    std::vector<Splitter> splitters(block_count(count, block_size));
    for_each_block(count, block_size, [&](std::size_t block, std::size_t first, std::size_t last) {
        for (std::size_t site = first; site < last; ++site) {
            splitters[block].split(mesh, fans.around(site));
        }
    });

    std::vector<std::size_t> first_copy{count};
    for (const Splitter& s : splitters) first_copy.push_back(first_copy.back() + s.copies());
    mesh.positions.resize(first_copy.back());
    mesh.attributes.resize(first_copy.back());
    tbb::parallel_for(std::size_t{0}, splitters.size(),
                      [&](std::size_t block) { splitters[block].apply(mesh, first_copy[block]); });
}

}  // namespace

void generate_normals(Mesh& mesh) {
    const auto has_normal = [](const VertexAttributes& a) { return a.normal != no_normal; };
    auto& attributes = mesh.attributes;
    if (!attributes.empty() && std::all_of(attributes.begin(), attributes.end(), has_normal))
        return;

    const std::size_t count = mesh.positions.size();
    const Sites sites(mesh);
    std::vector<glm::vec3> means(count, no_normal);
    sites.for_each_corner([&](std::uint32_t site, std::size_t t, int k) {
        means[site] += weighted_normal(mesh, t, k);
    });
    for_each_index(count, [&](std::size_t site) { means[site] = unit(means[site]); });
    const std::vector<std::uint8_t> creased = find_creases(mesh, sites, means);

    attributes.reserve(count + count / 2);  // Room for copies; untouched pages cost nothing.
    attributes.resize(count);
    for_each_index(count, [&](std::size_t vertex) {
        const std::uint32_t site = sites.of(vertex);
        if (creased[site] != 0 || has_normal(attributes[vertex])) return;
        attributes[vertex].normal = means[site];
    });
    if (std::find(creased.begin(), creased.end(), 1) == creased.end()) return;
    split_creases(mesh, Fans(sites, creased));
}

}  // namespace twinray::importer
