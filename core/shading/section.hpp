#pragma once

#include <array>

#include "core/bvh/triangle_tag.hpp"
#include "core/shading/surface.hpp"

// A section plane is a limit on every ray's interval. A ray that enters through the plane inside
// the outline of a cut meets a cap there.
//
// A point is inside if probes that run from it within the plane each leave more solids than they
// enter. That does not depend on the view, holds for solids that overlap or touch and for walls
// with no top or bottom, and puts no cap behind an open sheet. Walls that are not closed can make
// a room's probes miscount, so a point whose probes all enter something first needs one more, which
// runs into what is kept.

namespace twinray {

/// Counts the solids that one probe of each lane enters and leaves.
template <class F>
struct Probe {
    /// A probe that has gone through so many separate solids is taken to have started outside.
    static constexpr float most_solids = 4;
    static constexpr int most_hits = 48;

    F depth;
    F solids;
    /// Whether it has left the solid that it started in.
    Mask<F> has_left;
    Mask<F> has_entered;

    /// Takes the ray to just before its hit, to meet whatever else lies in the same place.
    TWINRAY_SHARED void pass(const SceneView& scene, const Hit<F>& hit, Ray<F>& ray) {
        constexpr float least_slant = 0.02F;
        const auto face = Lanes<F>::gather_record(scene.faces, hit.triangle);
        Vec3<F> outward(face[4], face[5], face[6]);
        for_each_instance<F>(
            scene, hit.transform, [&](const InstanceTransform& place, const Mask<F>& same) {
                outward =
                    select(same, normalize(transformed_normal(place.to_object, outward)), outward);
            });
        const F slant = dot(outward, ray.direction);
        const Mask<F> enters = slant < F(0.0F);
        const Mask<F> after_gap = depth == F(0.0F) && hit.distance > ray.passed.until;
        solids += select(enters && after_gap, F(1.0F), F(0.0F));
        depth += select(enters, F(1.0F), F(-1.0F));
        has_left = has_left || (hit.found && depth < F(0.0F));
        has_entered = has_entered || (hit.found && enters);

        const F reach = tie_distance * coarseness(ray.origin) / max(abs(slant), F(least_slant));
        const F back = min(reach, hit.distance);
        ray.origin += ray.direction * (hit.distance - back);
        ray.passed = {rank_of<F>(hit.triangle, ~0U, enters), back + reach};
        ray.live = hit.found && !has_left && solids <= F(most_solids);
    }
};

/// Takes live rays that start in the plane. Leaves `found` those inside a solid, with one of that
/// solid's faces.
template <class F, std::size_t groups, class Trace>
TWINRAY_SHARED void find_caps(const FrameParams& frame, const std::array<Ray<F>, groups>& starts,
                              std::array<Hit<F>, groups>& caps, const Trace& trace) {
    for (std::size_t g = 0; g < groups; ++g)
        caps[g] = {F(0.0F), F(0.0F), F(0.0F), Int<F>(0U), Int<F>(0U), starts[g].live};

    std::array<Mask<F>, groups> is_sure;
    for (std::size_t g = 0; g < groups; ++g) is_sure[g] = Mask<F>(false);

    TWINRAY_KEEP_LOOP
    for (int number = 0; number <= SectionPlane::probes; ++number) {
        const bool is_last = number == SectionPlane::probes;
        const glm::vec3 direction =
            is_last ? -frame.section.normal : frame.section.probe_directions[number];
        std::array<Ray<F>, groups> rays;
        std::array<Probe<F>, groups> probes;
        Mask<F> live(false);
        for (std::size_t g = 0; g < groups; ++g) {
            rays[g] = {starts[g].origin,
                       Vec3<F>(direction),
                       F(unlimited_distance),
                       caps[g].found && !(is_sure[g] && Mask<F>(is_last)),
                       {Int<F>(0U), F(0.0F)}};
            probes[g] = {F(0.0F), F(0.0F), caps[g].found && !rays[g].live, Mask<F>(false)};
            live = live || rays[g].live;
        }
        for (int step = 0; step < Probe<F>::most_hits && any(live); ++step) {
            std::array<Hit<F>, groups> hits;
            trace(rays, hits, Sight::of_probe);
            live = Mask<F>(false);
            for (std::size_t g = 0; g < groups; ++g) {
                const Hit<F>& hit = hits[g];
                if (!any(rays[g].live)) continue;
                probes[g].pass(frame.scene, hit, rays[g]);
                caps[g].triangle = select_int<F>(hit.found, hit.triangle, caps[g].triangle);
                caps[g].transform = select_int<F>(hit.found, hit.transform, caps[g].transform);
                live = live || rays[g].live;
            }
        }
        for (std::size_t g = 0; g < groups; ++g) {
            caps[g].found = probes[g].has_left;
            is_sure[g] = is_sure[g] || !probes[g].has_entered;
        }
    }
}

/// Limits a ray to what the plane keeps, and returns how far that moved its start.
template <class F>
TWINRAY_SHARED F clip(const SectionPlane& plane, Ray<F>& ray) {
    const F height = dot(Vec3<F>(plane.normal), ray.origin) - plane.offset;
    const F climb = dot(Vec3<F>(plane.normal), ray.direction);
    const F to_plane = -height / climb;
    const Mask<F> is_above = height > F(0.0F);
    ray.live = ray.live && (!is_above || (climb < F(0.0F) && to_plane < ray.t_max));
    const F entry = select(ray.live && is_above, to_plane, F(0.0F));
    ray.origin += ray.direction * entry;
    ray.t_max = select(!is_above && climb > F(0.0F), min(to_plane, ray.t_max), ray.t_max - entry);
    ray.passed.until -= entry;
    return entry;
}

/// Answers a tracer's query for a frame that may have a section. `trace(rays, hits, sight)` answers
/// the same query for the whole model.
template <Query query, class F, std::size_t groups, class Trace>
TWINRAY_SHARED void trace_section(const FrameParams& frame, std::array<Ray<F>, groups> rays,
                                  std::array<Hit<F>, groups>& hits, Sight sight,
                                  const Trace& trace) {
    std::array<F, groups> entries;
    for (std::size_t g = 0; g < groups; ++g)
        entries[g] = frame.section.exists ? clip(frame.section, rays[g]) : F(0.0F);

    // A shadow ray that would meet a cap meets the solid's own faces.
    const bool has_caps =
        query == Query::closest_hit && sight != Sight::of_light && frame.section.caps;
    std::array<Hit<F>, groups> caps;
    if (has_caps) {
        std::array<Ray<F>, groups> entering = rays;
        for (std::size_t g = 0; g < groups; ++g) entering[g].live = entries[g] > F(0.0F);
        find_caps(frame, entering, caps, trace);
        for (std::size_t g = 0; g < groups; ++g) rays[g].live = rays[g].live && !caps[g].found;
    }

    trace(rays, hits, sight);
    for (std::size_t g = 0; query == Query::closest_hit && g < groups; ++g) {
        Hit<F>& hit = hits[g];
        if (has_caps) {
            const Mask<F> capped = caps[g].found;
            hit.u = select(capped, F(cap_weight), hit.u);
            hit.triangle = select_int<F>(capped, caps[g].triangle, hit.triangle);
            hit.transform = select_int<F>(capped, caps[g].transform, hit.transform);
            hit.found = hit.found || capped;
        }
        hit.distance += select(hit.found, entries[g], F(0.0F));
    }
}

}  // namespace twinray
