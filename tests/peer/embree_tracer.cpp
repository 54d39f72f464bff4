// Compiled for AVX2 and for AVX-512, like the engine's own kernels.

#include "cpu/kernels/ray_tile.hpp"
#include "cpu/kernels/tiles.hpp"
#include "tests/peer/embree_peer.hpp"

namespace twinray::peer {
namespace {

using namespace cpu;

/// Embree's ray and hit records are rows of 4-byte fields, in the same order for every packet size.
enum Field {
    origin = 0,
    start = 3,
    direction = 4,
    time = 7,
    reach,
    mask,
    id,
    flags,
    u = 15,
    v,
    triangle,
    geometry,
    instance,
    field_count = 24
};

template <int size>
struct alignas(64) Packet {
    std::array<std::array<float, size>, field_count> fields;
    alignas(64) std::array<int, size> valid;
};

class EmbreeTracer : public TileLanes {
public:
    EmbreeTracer(const EmbreeView& view, const SetUp& set_up, bool scatters)
        : view_(view), scene_(view.scene), set_up_(set_up), scatters_(scatters) {}

    void start_tile() { nearest_queries_ = 0; }

    template <Query query>
    [[gnu::noinline]] void trace(const TileRays& rays, TileHits& hits, Sight /*sight*/) {
        nearest_queries_ += query == Query::closest_hit || scatters_ ? 1 : 0;
        const int size = is_coherent() ? set_up_.coherent_packet : set_up_.other_packet;
        for (int g = 0; g < groups; ++g) {
            hits[g] = {0.0F, 0.0F, 0.0F, 0U, 0U, false};
            if (any(rays[g].live)) trace_group<query>(rays[g], size, hits[g]);
        }
    }

private:
    [[nodiscard]] bool is_coherent() const { return nearest_queries_ == 1; }

    template <Query query>
    void trace_group(const Ray<Floats>& ray, int size, Hit<Floats>& hit) const {
        Packet<width> packet;
        const auto put = [&](int field, Floats values) {
            values.store_aligned(packet.fields[field].data());
        };
        const auto all_ones = bit_cast<Floats>(Words(~0U));
        for (int axis = 0; axis < 3; ++axis) {
            put(origin + axis, coordinate(ray.origin, axis));
            put(direction + axis, coordinate(ray.direction, axis));
        }
        for (const int field : {start, time, id, flags}) put(field, 0.0F);
        for (const int field : {mask, geometry, instance}) put(field, all_ones);
        put(reach, ray.t_max);
        packet.valid = lanes_of(bit_cast<SignedWords>(select(ray.live, all_ones, Floats(0.0F))));

        if (size == width) {
            call<query>(packet);
        } else if (size == 8) {
            call_in_parts<query, 8>(packet, bits_of(ray.live));
        } else {
            call_in_parts<query, 1>(packet, bits_of(ray.live));
        }
        hit.found = ray.live && load(packet.fields[reach]) < ray.t_max;
        if constexpr (query == Query::closest_hit) {
            const auto get = [&](int field) {
                return select(hit.found, load(packet.fields[field]), Floats(0.0F));
            };
            hit = {get(reach), get(u), get(v), bit_cast<Words>(get(triangle)), 0U, hit.found};
            if (view_.first_faces == nullptr) return;
            const Flags is_direct = Lanes<Floats>::less(bit_cast<Words>(get(instance)), 0U);
            const auto in_top = bit_cast<Words>(select(is_direct, get(geometry), get(instance)));
            hit.triangle +=
                select_int<Floats>(hit.found, Lanes<Floats>::gather(view_.first_faces, in_top), 0U);
            hit.transform =
                select_int<Floats>(hit.found, Lanes<Floats>::gather(view_.transforms, in_top), 0U);
        }
    }

    template <Query query, int size>
    void call_in_parts(Packet<width>& whole, unsigned live) const {
        const auto copy = [](auto* to, const auto* from) {
            std::memcpy(to, from, size * sizeof(float));
        };
        for (int first = 0; first < width; first += size) {
            if ((live >> first & ((1U << size) - 1)) == 0) continue;
            Packet<size> part;
            copy(part.valid.data(), &whole.valid[first]);
            for (int f = origin; f <= flags; ++f)
                copy(part.fields[f].data(), &whole.fields[f][first]);
            for (const int f : {geometry, instance})
                copy(part.fields[f].data(), &whole.fields[f][first]);
            call<query>(part);
            for (const int f : {reach, u, v, triangle})
                copy(&whole.fields[f][first], part.fields[f].data());
            if (view_.first_faces == nullptr) continue;
            for (const int f : {geometry, instance})
                copy(&whole.fields[f][first], part.fields[f].data());
        }
    }

    template <Query query, int size>
    void call(Packet<size>& packet) const {
        void* rays = packet.fields.data();
        const int* valid = packet.valid.data();
        const auto tune = [&](auto& arguments) {
            arguments.feature_mask = static_cast<RTCFeatureFlags>(
                RTC_FEATURE_FLAG_TRIANGLE |
                (view_.first_faces != nullptr ? RTC_FEATURE_FLAG_INSTANCE : RTC_FEATURE_FLAG_NONE));
            arguments.flags =
                is_coherent() ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
        };
        if constexpr (query == Query::closest_hit) {
            RTCIntersectArguments arguments;
            rtcInitIntersectArguments(&arguments);
            tune(arguments);
            if (size == 1) rtcIntersect1(scene_, static_cast<RTCRayHit*>(rays), &arguments);
            if (size == 8) rtcIntersect8(valid, scene_, static_cast<RTCRayHit8*>(rays), &arguments);
            if (size == 16)
                rtcIntersect16(valid, scene_, static_cast<RTCRayHit16*>(rays), &arguments);
        } else {
            RTCOccludedArguments arguments;
            rtcInitOccludedArguments(&arguments);
            tune(arguments);
            if (size == 1) rtcOccluded1(scene_, static_cast<RTCRay*>(rays), &arguments);
            if (size == 8) rtcOccluded8(valid, scene_, static_cast<RTCRay8*>(rays), &arguments);
            if (size == 16) rtcOccluded16(valid, scene_, static_cast<RTCRay16*>(rays), &arguments);
        }
    }

    EmbreeView view_;
    RTCScene scene_;
    SetUp set_up_;
    /// Whether only camera rays are coherent.
    bool scatters_;
    int nearest_queries_ = 0;
};

}  // namespace

template <>
void draw_block<width>(const EmbreeView& scene, const SetUp& set_up, const FrameParams& frame,
                       glm::ivec2 corner, ImageView target) {
    const bool occlusion = frame.shader == ShaderKind::occlusion;
    EmbreeTracer tracer(scene, set_up, occlusion);
    for_each_tile(corner, frame.size, [&](glm::ivec2 tile) {
        tracer.start_tile();
        if (occlusion) return draw_tile<OcclusionShader<Floats>>(frame, tracer, tile, target);
        draw_tile<ClassicShader<Floats>>(frame, tracer, tile, target);
    });
}

}  // namespace twinray::peer
