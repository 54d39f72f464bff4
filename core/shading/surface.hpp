#pragma once

#include "core/bvh/ray.hpp"
#include "core/bvh/tolerances.hpp"
#include "core/shading/texture_lookup.hpp"

namespace twinray {

/// The mesh at a hit. Both normals are on the side that the ray arrives from.
template <class F>
struct Surface {
    Vec3<F> position;
    Vec3<F> face_normal;
    Vec3<F> normal;
    Vec3<F> vertex_colour;
    Vec2<F> uv;
    /// The pixel's width here, in texture coordinates.
    F uv_width;
    Int<F> material;
    std::array<Int<F>, 3> corners;
    Mask<F> from_inside;

    /// Where rays that leave on the arriving side start.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> above() const {
        return position + face_normal * F(surface_offset);
    }
    [[nodiscard]] TWINRAY_SHARED Vec3<F> below() const {
        return position - face_normal * F(surface_offset);
    }
};

/// `VertexAttributes`, in lanes.
template <class F>
struct Vertex {
    Vec3<F> normal;
    Vec2<F> uv;
    Vec3<F> colour;
};

template <class F>
TWINRAY_SHARED Vertex<F> vertex_at(const SceneView& scene, const Int<F>& index) {
    const auto w = Lanes<F>::gather_record(scene.attributes, index);
    return {{w[0], w[1], w[2]}, {w[3], w[4]}, {w[5], w[6], w[7]}};
}

template <class F>
TWINRAY_SHARED std::array<Vec3<F>, 3> corner_positions(const SceneView& scene,
                                                       const Surface<F>& surface) {
    return {Lanes<F>::gather(scene.positions, surface.corners[0]),
            Lanes<F>::gather(scene.positions, surface.corners[1]),
            Lanes<F>::gather(scene.positions, surface.corners[2])};
}

/// Starts to load what `surface_at` will read for a tile's hits, so that the cache misses overlap.
template <class F, std::size_t groups>
TWINRAY_SHARED void prefetch_surfaces(const SceneView& scene,
                                      const std::array<Hit<F>, groups>& hits) {
    if constexpr (Lanes<F>::count > 1) {
        for (const Hit<F>& hit : hits) {
            Lanes<F>::for_each_varied(hit.triangle, [&](std::uint32_t triangle) {
                const glm::uvec3& corners = scene.faces[triangle].corners;
                Lanes<F>::prefetch(scene.attributes + corners.x);
                Lanes<F>::prefetch(scene.attributes + corners.y);
                Lanes<F>::prefetch(scene.attributes + corners.z);
            });
        }
    }
}

/// `travelled` is the length of the whole path from the eye, over which a pixel's cone has widened.
template <class F>
TWINRAY_SHARED Surface<F> surface_at(const FrameParams& frame, const Ray<F>& ray, const Hit<F>& hit,
                                     const F& travelled) {
    const auto face = Lanes<F>::gather_record(frame.scene.faces, hit.triangle);
    const auto word = [&](int i) { return bit_cast<Int<F>>(face[i]); };
    Surface<F> surface;
    surface.corners = {word(0), word(1), word(2)};
    surface.material = word(3);
    surface.position = ray.origin + ray.direction * hit.distance;

    const Vec3<F> outward(face[4], face[5], face[6]);
    const F slant = dot(outward, ray.direction);
    surface.from_inside = slant > F(0.0F);
    surface.face_normal = select(surface.from_inside, -outward, outward);
    // A slanted surface stretches the pixel one way only, so the full stretch would blur too much.
    surface.uv_width = travelled * face[7] * frame.pixel_angle / (0.05F + 1.2F * abs(slant));

    const Vertex<F> a = vertex_at<F>(frame.scene, surface.corners[0]);
    const Vertex<F> b = vertex_at<F>(frame.scene, surface.corners[1]);
    const Vertex<F> c = vertex_at<F>(frame.scene, surface.corners[2]);
    const F w = 1.0F - hit.u - hit.v;
    surface.uv = a.uv * w + b.uv * hit.u + c.uv * hit.v;
    surface.vertex_colour = a.colour * w + b.colour * hit.u + c.colour * hit.v;
    const Vec3<F> smooth = normalize(a.normal * w + b.normal * hit.u + c.normal * hit.v);
    surface.normal = frame.flat_normals
                         ? surface.face_normal
                         : select(dot(smooth, surface.face_normal) < F(0.0F), -smooth, smooth);
    return surface;
}

/// The material's colour and opacity, with its texture and the vertices' colour.
template <class F>
TWINRAY_SHARED Vec4<F> painted(const SceneView& scene, const Material& material,
                               const Surface<F>& surface) {
    Vec4<F> paint(surface.vertex_colour * Vec3<F>(material.base_colour), F(material.opacity));
    if (material.base_texture.present()) {
        paint *= look_up<ColourTexels>(scene, material.base_texture, surface.uv, surface.uv_width);
    }
    return paint;
}

template <class F>
TWINRAY_SHARED Vec3<F> base_colour(const SceneView& scene, const Surface<F>& surface,
                                   const Mask<F>& lanes) {
    Vec3<F> base(F(0.0F));
    for_each_distinct<F>(surface.material, lanes, [&](std::uint32_t index, const Mask<F>& same) {
        base = select(same, Vec3<F>(painted(scene, scene.materials[index], surface)), base);
    });
    return base;
}

}  // namespace twinray
