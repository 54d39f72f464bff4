#pragma once

#include "core/bvh/instance.hpp"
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
    /// The width of the pixel's cone here; the same in texture coordinates; and how wide a look-up
    /// should be, which slant adds to.
    F footprint;
    F uv_footprint;
    F uv_width;
    Int<F> material;
    std::array<Int<F>, 3> corners;
    /// The weights of the second and third corners.
    Vec2<F> barycentrics;
    Int<F> transform;
    Mask<F> from_inside;
    /// Clear of the rounding errors in `position`.
    F offset;

    /// Where rays that leave on the arriving side start.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> above() const { return position + face_normal * offset; }
    [[nodiscard]] TWINRAY_SHARED Vec3<F> below() const { return position - face_normal * offset; }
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

/// Calls `visit(transform, lanes)` for each instance that some lanes have hit.
template <class F, class Visit>
TWINRAY_SHARED void for_each_instance(const SceneView& scene, const Int<F>& transform,
                                      const Visit& visit) {
    for_each_distinct<F>(
        transform, Lanes<F>::less(Int<F>(0U), transform),
        [&](std::uint32_t index, const Mask<F>& same) { visit(scene.transforms[index], same); });
}

template <class F>
TWINRAY_SHARED std::array<Vec3<F>, 3> corner_positions(const SceneView& scene,
                                                       const Surface<F>& surface) {
    std::array<Vec3<F>, 3> corners{Lanes<F>::gather(scene.positions, surface.corners[0]),
                                   Lanes<F>::gather(scene.positions, surface.corners[1]),
                                   Lanes<F>::gather(scene.positions, surface.corners[2])};
    for_each_instance<F>(scene, surface.transform,
                         [&](const InstanceTransform& place, const Mask<F>& same) {
                             for (Vec3<F>& p : corners)
                                 p = select(same, transformed(place.to_scene, p, 1), p);
                         });
    return corners;
}

template <class F>
TWINRAY_SHARED std::array<Vec3<F>, 3> corner_normals(const SceneView& scene,
                                                     const Surface<F>& surface) {
    const auto at = [&](int i) { return vertex_at<F>(scene, surface.corners[i]).normal; };
    std::array<Vec3<F>, 3> normals{at(0), at(1), at(2)};
    for_each_instance<F>(
        scene, surface.transform, [&](const InstanceTransform& place, const Mask<F>& same) {
            for (Vec3<F>& n : normals)
                n = select(same, normalize(transformed_normal(place.to_object, n)), n);
        });
    return normals;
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

/// Gives a surface the plain material, as clay or as a cap.
template <class F>
TWINRAY_SHARED void repaint(const FrameParams& frame, const Hit<F>& hit, Surface<F>& surface) {
    const Mask<F> cap = is_cap(hit);
    const Mask<F> plain = cap || Mask<F>(frame.surface == SurfaceView::clay);
    // A cap keeps its colour where a dark model is given a long exposure.
    const Vec3<F> red =
        Vec3<F>(glm::vec3(0.5F, 0.075F, 0.05F)) * (1.0F / max(F(frame.studio.exposure), F(1.0F)));
    const Vec3<F> clay(glm::vec3(0.62F, 0.58F, 0.53F));
    surface.vertex_colour = select(plain, select(cap, red, clay), surface.vertex_colour);
    surface.material = select_int<F>(plain, Int<F>(frame.scene.plain_material), surface.material);
    surface.face_normal = select(cap, Vec3<F>(frame.section.normal), surface.face_normal);
    surface.normal = select(cap, Vec3<F>(frame.section.normal), surface.normal);
    surface.from_inside = surface.from_inside && !cap;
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

    surface.offset = surface_offset * max(coarseness(surface.position), 0.25F * hit.distance);
    surface.transform = hit.transform;
    surface.barycentrics = {hit.u, hit.v};

    const Vertex<F> a = vertex_at<F>(frame.scene, surface.corners[0]);
    const Vertex<F> b = vertex_at<F>(frame.scene, surface.corners[1]);
    const Vertex<F> c = vertex_at<F>(frame.scene, surface.corners[2]);
    const F w = 1.0F - hit.u - hit.v;
    surface.uv = a.uv * w + b.uv * hit.u + c.uv * hit.v;
    surface.vertex_colour = a.colour * w + b.colour * hit.u + c.colour * hit.v;

    Vec3<F> smooth = a.normal * w + b.normal * hit.u + c.normal * hit.v;
    Vec3<F> outward(face[4], face[5], face[6]);
    F uv_density = face[7];
    for_each_instance<F>(
        frame.scene, hit.transform, [&](const InstanceTransform& place, const Mask<F>& same) {
            const Vec3<F> across = transformed_normal(place.to_object, outward);
            outward = select(same, normalize(across), outward);
            uv_density = select(same, uv_density * dot(across, outward), uv_density);
            smooth = select(same, transformed_normal(place.to_object, smooth), smooth);
        });
    smooth = normalize(smooth);

    const F slant = dot(outward, ray.direction);
    surface.from_inside = slant > F(0.0F);
    surface.face_normal = select(surface.from_inside, -outward, outward);
    // A slanted surface stretches the pixel one way only, so the full stretch would blur too much.
    surface.footprint = travelled * frame.pixel_angle;
    surface.uv_footprint = travelled * uv_density * frame.pixel_angle;
    surface.uv_width = surface.uv_footprint / (0.05F + 1.2F * abs(slant));
    const F agreement = frame.flat_normals ? F(0.0F) : dot(smooth, surface.face_normal);
    surface.normal = select(agreement > F(0.0F), smooth,
                            select(agreement < F(0.0F), -smooth, surface.face_normal));
    if (frame.repaints) repaint(frame, hit, surface);
    return surface;
}

/// The material's colour, with its texture and the vertices' colour.
template <class F>
TWINRAY_SHARED Vec3<F> painted(const SceneView& scene, const Material& material,
                               const Surface<F>& surface) {
    const Vec3<F> paint = surface.vertex_colour * Vec3<F>(material.base_colour);
    if (!material.base_texture.present()) return paint;
    return paint * Vec3<F>(look_up<ColourTexels>(scene, material.base_texture, surface.uv,
                                                 surface.uv_width));
}

template <class F>
TWINRAY_SHARED Vec3<F> base_colour(const SceneView& scene, const Surface<F>& surface,
                                   const Mask<F>& lanes) {
    Vec3<F> base(F(0.0F));
    for_each_distinct<F>(surface.material, lanes, [&](std::uint32_t index, const Mask<F>& same) {
        base = select(same, painted(scene, scene.materials[index], surface), base);
    });
    return base;
}

}  // namespace twinray
