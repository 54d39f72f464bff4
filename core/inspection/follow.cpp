#include "core/inspection/follow.hpp"

#include <algorithm>
#include <memory>

#include "core/shading/pixels.hpp"
#include "core/shading/section.hpp"

namespace twinray {
namespace {

RayKind kind_of(Sight sight) {
    if (sight == Sight::of_light) return RayKind::shadow;
    return sight == Sight::of_camera ? RayKind::camera : RayKind::reflected;
}

/// The integrator's Tracer for one pixel, which keeps each ray.
class FollowingTracer {
public:
    using Float = float;
    static constexpr int groups = 1;
    using Rays = std::array<Ray<float>, 1>;
    using Hits = std::array<Hit<float>, 1>;

    FollowingTracer(const Scene& scene, const Pose& pose, const FrameParams& frame,
                    const TraceLogged& trace)
        : scene_(scene), pose_(pose), frame_(frame), trace_(trace) {}

    static bool any_live(const Rays& rays) { return rays[0].live; }

    template <Query asked>
    [[gnu::noinline]] void trace(const Rays& rays, Hits& hits, Sight sight) {
        constexpr Query query = asked == Query::cost ? Query::closest_hit : asked;
        hits = {};
        if (!rays[0].live) return;
        FollowedRay followed{.kind = kind_of(sight)};
        trace_section<query>(frame_, rays, hits, sight,
                             [&](const Rays& part, Hits& found, Sight of) {
                                 found = {};
                                 if (!part[0].live) return;
                                 const auto log = std::make_unique<TestLog>();
                                 found[0] = trace_(part[0], query, of, *log);
                                 if (of != Sight::of_probe) add_tests(*log, followed);
                             });
        add(std::move(followed), rays[0], hits[0], query);
    }

    std::vector<FollowedRay> take_rays() { return std::move(followed_); }

private:
    void add_tests(const TestLog& log, FollowedRay& ray) const {
        ray.boxes_tested = log.boxes;
        ray.triangles_tested = log.triangles;
        const std::uint32_t kept = std::min(log.boxes + log.triangles, TestLog::capacity);
        for (const TestLog::Test& test : std::span(log.tests).first(kept)) {
            ray.steps.resize(test.step);
            const bool is_box = test.face == TestLog::no_face;
            const TreeSpace space(scene_, pose_.transforms[test.space.transform],
                                  is_box && test.space.is_turned ? test.space.axes : glm::mat3(1));
            if (is_box) {
                ray.steps.back().boxes.push_back({space.place(test.box), test.met});
                continue;
            }
            const glm::uvec3 corners = frame_.scene.faces[test.face].corners;
            const auto corner = [&](int i) {
                return space.place(frame_.scene.positions[corners[i]]);
            };
            ray.steps.back().triangles.push_back({{corner(0), corner(1), corner(2)}, test.met});
        }
    }

    void add(FollowedRay followed, const Ray<float>& ray, const Hit<float>& hit, Query query) {
        const glm::dvec3 origin = scene_.scene_to_model(ray.origin);
        const glm::dvec3 direction = ray.direction;
        const double beyond =
            glm::distance(glm::vec3(ray.origin), frame_.centre) + 2 * frame_.radius;
        double length = scene_.unit * std::min<double>(ray.t_max, beyond);
        if (hit.found) {
            length = query == Query::closest_hit
                         ? scene_.unit * hit.distance
                         : distance_to_blocker(followed, origin, direction).value_or(length);
        }
        const double unseen = followed.kind == RayKind::camera ? scene_.unit * frame_.start : 0;
        followed.from = origin - direction * unseen;
        followed.to = origin + direction * length;
        followed.hit = hit.found;
        end_at_floor(origin);
        followed_.push_back(std::move(followed));
    }

    /// An any-hit query gives no distance, so it is found from the triangle's plane.
    static std::optional<double> distance_to_blocker(const FollowedRay& ray,
                                                     const glm::dvec3& origin,
                                                     const glm::dvec3& direction) {
        if (ray.steps.empty()) return std::nullopt;
        for (const auto& [corners, hit] : ray.steps.back().triangles) {
            const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const double slant = glm::dot(direction, normal);
            if (hit && slant != 0) return glm::dot(corners[0] - origin, normal) / slant;
        }
        return std::nullopt;
    }

    /// The studio's floor is in no tree. A path that missed the model and yet goes on has met it.
    void end_at_floor(const glm::dvec3& next_origin) {
        const auto last =
            std::find_if(followed_.rbegin(), followed_.rend(),
                         [](const FollowedRay& ray) { return ray.kind != RayKind::shadow; });
        if (last != followed_.rend() && !last->hit) last->to = next_origin;
    }

    const Scene& scene_;
    const Pose& pose_;
    const FrameParams& frame_;
    const TraceLogged& trace_;
    std::vector<FollowedRay> followed_;
};

template <class Shader>
void trace_pixel(std::type_identity<Shader> /*shader*/, const FrameParams& frame, glm::ivec2 pixel,
                 FollowingTracer& tracer) {
    std::array<typename Shader::Path, 1> paths;
    trace_sample<Shader>(frame, tracer, {{{glm::vec2(pixel)}}}, frame.samples.first, paths);
}

/// The layered shaders cast the same rays as the others, which so need not be compiled.
template <template <class, bool> class Shader>
void trace_pixel(std::type_identity<Shader<float, false>> /*shader*/, const FrameParams& frame,
                 glm::ivec2 pixel, FollowingTracer& tracer) {
    trace_pixel(std::type_identity<Shader<float, true>>(), frame, pixel, tracer);
}

}  // namespace

std::vector<FollowedRay> follow_pixel(const Scene& scene, const Pose& pose,
                                      const FrameParams& frame, glm::ivec2 pixel,
                                      const TraceLogged& trace) {
    FollowingTracer tracer(scene, pose, frame, trace);
    with_shader<float>(frame.shader,
                       [&](auto shader) { trace_pixel(shader, frame, pixel, tracer); });
    return tracer.take_rays();
}

}  // namespace twinray
