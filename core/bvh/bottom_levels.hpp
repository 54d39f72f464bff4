#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/bvh/bvh.hpp"
#include "core/bvh/instance.hpp"

namespace twinray {

/// What rays are traced against in one pose.
template <class Blas>
struct TopLevel {
    std::vector<BlasInstance<Blas>> instances;
    /// Each instance's box in scene space.
    std::vector<Bounds> bounds;
    /// Whether some BLAS holds faces that the pose hides.
    bool holds_hidden_faces = false;

    /// Whether the one BLAS can be traced as it is, with no BVH above it.
    [[nodiscard]] bool is_flat() const {
        return instances.size() == 1 && instances[0].transform == 0;
    }
};

/// Decides which bottom-level BVHs a scene gets, and keeps them. Still faces share one, which is
/// the quickest to trace; each geometry that moves or repeats has its own.
///
/// A `Forest` holds several BVHs in an engine's layout. It has `blas(i)` and `bytes()`.
template <class Forest>
class BottomLevels {
public:
    using Blas = decltype(std::declval<Forest>().blas(0));
    using Build = std::function<Forest(std::span<const FaceSet>, const std::stop_token&)>;

    /// The scene must outlive this. An engine that has a quick BVH of the baked faces gives it
    /// here, and a better one later to `replace_baked`.
    BottomLevels(const Scene& scene, Build build, const std::stop_token& stop,
                 std::optional<Forest> quick = std::nullopt)
        : scene_(scene), build_(std::move(build)), baked_(std::move(quick)) {
        if (!baked_ && !scene.baked.empty()) baked_ = build_({{baked_faces(scene)}}, stop);
        const std::span<const Geometry> all = scene.geometries;
        const std::size_t deformers = scene.rig.deformers.size();
        if (deformers > 0) deformed = build_(one_for_each(all.first(deformers), true), stop);
        if (deformers < all.size())
            shared_ = build_(one_for_each(all.subspan(deformers), false), stop);
    }

    /// The scene must have some.
    static FaceSet baked_faces(const Scene& scene) {
        return {{{0, scene.baked.back().faces.end()}}};
    }

    /// Earlier results of `arrange` are no longer valid.
    void replace_baked(Forest better) { baked_ = std::move(better); }

    /// Earlier results are no longer valid, unless this throws.
    TopLevel<Blas> arrange(const Pose& pose, const std::stop_token& stop) {
        TopLevel<Blas> top;
        if (!pose.baked.empty())
            pose.request.explosion > 0 ? add_runs(top, pose, stop) : add_baked(top, pose, stop);
        const std::size_t deformers = scene_.rig.deformers.size();
        for (const VisibleGeometry& copy : pose.instances) {
            if (copy.index < deformers) {
                add(top, deformed->blas(copy.index), copy, pose.rig.bounds[copy.index]);
            } else {
                add(top, shared_->blas(copy.index - deformers), copy,
                    scene_.geometries[copy.index].bounds);
            }
        }
        return top;
    }

    template <class Visit>
    void for_each_forest(const Visit& visit) const {
        for (const auto* forest : {&baked_, &visible_, &runs_, &deformed, &shared_}) {
            if (*forest) visit(**forest);
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for_each_forest([&](const Forest& forest) { total += forest.bytes(); });
        return total;
    }

    /// One BVH for each of the rig's deformers, which the engine refits.
    std::optional<Forest> deformed;

private:
    /// Rays would spend most of their time on hidden faces if these few were all that showed, and a
    /// BVH of them alone is built in a moment.
    static constexpr std::size_t few_faces = 150'000;

    static std::vector<FaceSet> one_for_each(std::span<const Geometry> geometries, bool deforms) {
        std::vector<FaceSet> sets;
        sets.reserve(geometries.size());
        for (const Geometry& geometry : geometries) sets.push_back({{geometry.faces}, deforms});
        return sets;
    }

    static void add(TopLevel<Blas>& top, Blas blas, const VisibleGeometry& placed,
                    const Bounds& own) {
        top.instances.push_back({blas, placed.transform, own.reach()});
        top.bounds.push_back(placed.bounds);
    }

    void add_runs(TopLevel<Blas>& top, const Pose& pose, const std::stop_token& stop) {
        if (!runs_) {
            const std::vector<Geometry> runs(scene_.baked.begin(), scene_.baked.end());
            runs_ = build_(one_for_each(runs, false), stop);
        }
        for (const VisibleGeometry& run : pose.baked)
            add(top, runs_->blas(run.index), run, scene_.baked[run.index].bounds);
    }

    void add_baked(TopLevel<Blas>& top, const Pose& pose, const std::stop_token& stop) {
        FaceSet visible;
        Bounds bounds;
        for (const VisibleGeometry& run : pose.baked) {
            visible.ranges.push_back(scene_.baked[run.index].faces);
            bounds.grow(run.bounds);
        }
        const bool hides = !pose.hidden_faces.empty();
        const bool apart = hides && visible.size() <= few_faces;
        if (apart && visible.ranges != visible_ranges_) {
            visible_ = build_({&visible, 1}, stop);
            visible_ranges_ = visible.ranges;
        }
        top.holds_hidden_faces = hides && !apart;
        add(top, (apart ? visible_ : baked_)->blas(0), {0, 0, bounds}, bounds);
    }

    const Scene& scene_;
    Build build_;
    std::optional<Forest> baked_;
    std::optional<Forest> shared_;
    /// For a few parts alone, built when it is needed.
    std::optional<Forest> visible_;
    std::vector<IndexRange> visible_ranges_;
    /// One BVH for each baked run, built when the model is first exploded.
    std::optional<Forest> runs_;
};

}  // namespace twinray
