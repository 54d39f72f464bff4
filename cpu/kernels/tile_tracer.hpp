#pragma once

#include "core/shading/frame_params.hpp"
#include "cpu/kernels/ray_tile.hpp"
#include "cpu/observation.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// The integrator's Tracer on the CPU. Rays with a common heading go down the BVH as one frustum
/// while boxes are large for it, and on from there as a stream.
class TileTracer : public TileLanes {
public:
    TileTracer(const WideBvh<width>& bvh, const FrameParams& frame,
               Observation* observation = nullptr)
        : bvh_(bvh), frame_(frame), observation_(observation) {}

    [[nodiscard]] std::uint64_t rays_traced() const { return rays_traced_; }

    template <Query query>
    void trace(const TileRays& rays, TileHits& hits, Sight sight);

    /// Whether every ray between four from one point, which the lanes repeat, surely meets nothing.
    [[nodiscard]] bool is_clear_between(const Ray<Floats>& corners);

private:
    /// As if there were no section.
    template <Query query>
    void trace_whole(const TileRays& rays, TileHits& hits, Sight sight);
    template <Query query>
    void trace_cut(const TileRays& rays, TileHits& hits, Sight sight);
    template <Query query>
    void trace_observed(const TileRays& rays, RaySet live, TileHits& hits, Sight sight);

    const WideBvh<width>& bvh_;
    const FrameParams& frame_;
    Observation* observation_;
    RayTile tile_{};
    std::uint64_t rays_traced_ = 0;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
