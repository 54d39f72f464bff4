#pragma once

#include "core/bvh/instance.hpp"
#include "core/film/layer.hpp"
#include "core/shading/frame_params.hpp"

namespace twinray {

/// The camera of one frame, in scene space.
struct Lens {
    glm::vec3 eye;
    glm::vec3 forward;
    /// As in `FrameParams`.
    PixelGrid grid;
    bool orthographic;
};

/// How the camera and the scene have moved since the last frame.
struct Motion {
    Size size;
    Lens now;
    Lens last;
    const Face* faces;
    const glm::vec3* positions;
    /// For each of the pose's transforms, its last `to_scene` less its present one.
    const MatrixRows* shifts;
    IndexRange deformed;
    /// Counted from the first deformed vertex.
    const glm::vec3* last_positions;

    template <class F>
    [[nodiscard]] TWINRAY_SHARED Mask<F> is_in_picture(const F& x, const F& y) const {
        return x >= F(0.0F) && x < F(static_cast<float>(size.width)) && y >= F(0.0F) &&
               y < F(static_cast<float>(size.height));
    }

    /// Where in the last picture, and in z at what depth, lay what a run shows at `depth`. What is
    /// seen in a mirror or through glass is taken to lie straight ahead, where it seems to be.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED Vec3<F> last_place(glm::ivec2 p, const F& depth,
                                                    const Layer<4>& first_hits) const {
        const Vec3<F> across = Vec3<F>(now.grid.corner) +
                               Vec3<F>(now.grid.right) * (columns_from<F>(p.x) + 0.5F) +
                               Vec3<F>(now.grid.down) * F(static_cast<float>(p.y) + 0.5F);
        Vec3<F> seen =
            now.orthographic ? across + Vec3<F>(now.forward) * depth : normalize(across) * depth;
        seen += Vec3<F>(now.eye) - Vec3<F>(last.eye);
        if (first_hits.exists()) seen += displacement(first_hits.read<F>(p));

        const F ahead = dot(seen, Vec3<F>(last.forward));
        const Vec3<F> on_grid = (last.orthographic ? seen : seen * (1.0F / max(ahead, F(1e-12F)))) -
                                Vec3<F>(last.grid.corner);
        const auto steps = [&](const glm::vec3& step) {
            return dot(on_grid, Vec3<F>(step)) * (1 / dot(step, step));
        };
        return {steps(last.grid.right), steps(last.grid.down),
                last.orthographic ? ahead : sqrt(dot(seen, seen))};
    }

private:
    /// From a pixel of `SampleMeans::first_hits` back to where that point was.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED Vec3<F> displacement(const Vec4<F>& hit) const {
        const Mask<F> found = hit.z >= F(0.0F);
        const auto face = Lanes<F>::gather_record(faces, bit_cast<Int<F>>(hit.x));
        const Vec3<F> weights(1.0F - hit.z - hit.w, hit.z, hit.w);
        Vec3<F> point(F(0.0F));
        Vec3<F> way(F(0.0F));
        for (int i = 0; i < 3; ++i) {
            const Int<F> vertex = bit_cast<Int<F>>(face[i]);
            const Vec3<F> corner = Lanes<F>::gather(positions, vertex);
            point += corner * weights[i];
            const Int<F> index = vertex - Int<F>(deformed.first);
            const Mask<F> deforms =
                !Lanes<F>::less(index, Int<F>(0U)) && Lanes<F>::less(index, Int<F>(deformed.count));
            if (!any(deforms)) continue;
            const Vec3<F> before =
                Lanes<F>::gather(last_positions, select_int<F>(deforms, index, Int<F>(0U)));
            way += only(deforms, (before - corner) * weights[i]);
        }
        for_each_distinct<F>(bit_cast<Int<F>>(hit.y), found,
                             [&](std::uint32_t transform, const Mask<F>& same) {
                                 way += only(same, transformed(shifts[transform], point, 1));
                             });
        return only(found, way);
    }
};

}  // namespace twinray
