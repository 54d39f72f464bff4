#pragma once

#include "core/shading/bsdf/material_inputs.hpp"
#include "core/shading/lights/sky.hpp"
#include "core/shading/sampling.hpp"

namespace twinray {

template <class F>
TWINRAY_SHARED LightSample<F> toward_punctual(const PunctualLight& light, const Vec3<F>& from) {
    if (light.directional)
        return {Vec3<F>(-light.direction), F(unlimited_distance), Vec3<F>(light.intensity),
                F(unmatched_pdf)};
    const Vec3<F> offset = Vec3<F>(light.position) - from;
    const F squared = dot(offset, offset) + 1e-12F;
    const Vec3<F> direction = normalize(offset);
    const F cone =
        saturate(light.cone_offset - light.cone_scale * dot(direction, Vec3<F>(light.direction)));
    const F reach = saturate(1.0F - square(squared * light.per_range2));
    return {direction, dot(offset, direction),
            Vec3<F>(light.intensity) * (square(cone) * reach / squared), F(unmatched_pdf)};
}

/// Per solid angle, of a point of an emissive surface that is seen at a distance and a cosine.
template <class F>
TWINRAY_SHARED F emitter_pdf(const LocalLightsView& lights, const F& emitter_weight,
                             const F& distance, const F& cosine) {
    return emitter_weight * lights.per_emitter_weight * square(distance) /
           max(abs(cosine), F(1e-6F));
}

template <class F>
TWINRAY_RARE LightSample<F> sample_emitters(const FrameParams& frame, const Vec3<F>& from,
                                            const F& choice, const Vec2<F>& point,
                                            const Mask<F>& lanes) {
    const SceneView& scene = frame.scene;
    const LocalLightsView& lights = frame.studio.lights;
    const auto count = static_cast<float>(lights.emitter_count);
    const auto slot = Lanes<F>::gather_record(lights.emitters,
                                              Lanes<F>::to_int(min(choice * count, F(count - 1))));
    // The choice has too few bits left to pick between the slot's two.
    const Mask<F> own = fraction_of<F>(hash(bit_cast<Int<F>>(choice))) < slot[4];

    Surface<F> surface;
    const auto face =
        Lanes<F>::gather_record(scene.faces, bit_cast<Int<F>>(select(own, slot[0], slot[2])));
    surface.corners = {bit_cast<Int<F>>(face[0]), bit_cast<Int<F>>(face[1]),
                       bit_cast<Int<F>>(face[2])};
    surface.transform = bit_cast<Int<F>>(select(own, slot[1], slot[3]));
    const F root = sqrt(point.x);
    const Vec3<F> weights(1.0F - root, root * point.y, root - root * point.y);
    const auto uv = [&](int i) { return vertex_at<F>(scene, surface.corners[i]).uv * weights[i]; };
    surface.barycentrics = {weights.y, weights.z};
    surface.uv = uv(0) + uv(1) + uv(2);
    surface.uv_width = F(0.0F);
    Vec3<F> outward(face[4], face[5], face[6]);
    for_each_instance<F>(
        scene, surface.transform, [&](const InstanceTransform& place, const Mask<F>& same) {
            outward =
                select(same, normalize(transformed_normal(place.to_object, outward)), outward);
        });

    const auto corners = corner_positions(scene, surface);
    const Vec3<F> offset =
        corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z - from;
    const Vec3<F> direction = normalize(offset);
    const F distance = dot(offset, direction);
    const F facing = -dot(outward, direction);
    const F short_of_it =
        2 * surface_offset * coarseness(from + offset) / max(abs(facing), F(0.01F));
    LightSample<F> sample{direction, distance - short_of_it, Vec3<F>(F(0.0F)), F(0.0F)};
    for_each_distinct<F>(
        bit_cast<Int<F>>(face[3]), lanes, [&](std::uint32_t index, const Mask<F>& same) {
            const Material& material = scene.materials[index];
            const F pdf = emitter_pdf(lights, F(emitter_weight_of(material)), distance, facing);
            const F covered = coverage(scene, material, surface.corners, weights.y, weights.z);
            const Mask<F> seen = same && (facing > F(0.0F) || Mask<F>(!material.single_sided)) &&
                                 sample.distance > F(0.0F);
            set_where(seen, sample.light, emission_of(scene, material, surface) * (covered / pdf));
            set_where(seen, sample.pdf, pdf);
        });
    return sample;
}

/// Keeps one of the samples that it is shown, by chance, favouring those that would give more
/// light. So every kind of light is sampled with one shadow ray.
template <class F>
class LightReservoir {
public:
    /// Light from behind the normal counts for `translucency`.
    TWINRAY_SHARED LightReservoir(const Vec3<F>& normal, const F& translucency, const F& choice)
        : normal_(normal), translucency_(translucency), choice_(choice) {}

    TWINRAY_SHARED void offer(const LightSample<F>& sample) {
        // The square root keeps a chance for faint lights, since a bright one may be in shadow.
        const F cosine = dot(normal_, sample.direction);
        const F odds =
            sqrt(largest(sample.light) * select(cosine > F(0.0F), cosine + 0.05F, translucency_));
        total_ += odds;
        const F chance = odds / (total_ + 1e-30F);
        const Mask<F> takes = choice_ < chance;
        choice_ = select(takes, choice_, choice_ - chance) / select(takes, chance, 1.0F - chance);
        kept_ = {select(takes, sample.direction, kept_.direction),
                 select(takes, sample.distance, kept_.distance),
                 select(takes, sample.light * (1.0F / odds), kept_.light),
                 select(takes, sample.pdf, kept_.pdf)};
    }

    [[nodiscard]] TWINRAY_SHARED LightSample<F> kept() const {
        return {kept_.direction, kept_.distance, kept_.light * total_, kept_.pdf};
    }

private:
    Vec3<F> normal_;
    F translucency_;
    F choice_;
    F total_ = F(0.0F);
    LightSample<F> kept_{Vec3<F>(glm::vec3(0, 1, 0)), F(0.0F), Vec3<F>(F(0.0F)), F(0.0F)};
};

/// One sample of all the lights. `choice.y` picks among those of a kind, and `point` within one.
template <class F>
TWINRAY_SHARED LightSample<F> sample_lights(const FrameParams& frame, const Vec3<F>& from,
                                            const Vec3<F>& normal, const F& translucency,
                                            const Vec2<F>& choice, const Vec2<F>& point,
                                            const Mask<F>& lanes) {
    const Studio& studio = frame.studio;
    LightReservoir<F> reservoir(normal, translucency, choice.x);
    LightSample<F> sky = sample_sky(studio.sky, studio.sky_texels, point);
    sky.light = only(Mask<F>(!studio.floor) || sky.direction.y > F(0.0F), sky.light);
    reservoir.offer(sky);
    if (!studio.sky.is_panorama) reservoir.offer(sample_key_light(studio.sky, point));
    if (studio.lights.emitter_count > 0)
        reservoir.offer(sample_emitters(frame, from, choice.y, point, lanes));

    // Of many punctual lights, an evenly spaced few are offered.
    constexpr std::uint32_t most_offered = 8;
    const std::uint32_t count = studio.lights.punctual_count;
    const std::uint32_t stride = (count + most_offered - 1) / most_offered;
    if (count == 0) return reservoir.kept();
    for_each_distinct<F>(
        Lanes<F>::to_int(choice.y * static_cast<float>(stride)), lanes,
        [&](std::uint32_t first, const Mask<F>& same) {
            for (std::uint32_t i = first; i < count; i += stride) {
                LightSample<F> sample = toward_punctual(studio.lights.punctual[i], from);
                sample.light = only(same, sample.light * F(static_cast<float>(stride)));
                reservoir.offer(sample);
            }
        });
    return reservoir.kept();
}

}  // namespace twinray
