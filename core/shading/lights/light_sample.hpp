#pragma once

#include "core/bvh/ray.hpp"

namespace twinray {

/// A direction from a surface toward a light.
template <class F>
struct LightSample {
    Vec3<F> direction;
    F distance;
    /// What arrives, divided by the density. It is zero if the sample is of no use.
    Vec3<F> light;
    /// Per solid angle. A light that no ray can meet has `unmatched_pdf`.
    F pdf;
};

/// The density of a way of sampling that no other competes with.
inline constexpr float unmatched_pdf = 1e15F;

/// Veach's power heuristic.
template <class F>
TWINRAY_SHARED F mis_weight(const F& own_pdf, const F& other_pdf) {
    return 1.0F / (1.0F + square(min(other_pdf / (own_pdf + 1e-20F), F(unmatched_pdf))));
}

}  // namespace twinray
