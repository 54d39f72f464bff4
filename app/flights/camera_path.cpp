#include "app/flights/camera_path.hpp"

#include <algorithm>
#include <cmath>

namespace twinray {
namespace {

/// What cannot change by degrees stays as it is until the next key.
Viewpoint blend(const Viewpoint& from, const Viewpoint& to, double share) {
    const auto mix = [share]<class T>(const T& a, const T& b) { return a + (b - a) * share; };
    Viewpoint view = from;
    view.camera.eye = mix(from.camera.eye, to.camera.eye);
    view.camera.target = mix(from.camera.target, to.camera.target);
    // Halfway between opposite views, there is no direction to look in.
    if (view.camera.eye == view.camera.target) return from;
    view.camera.field_of_view = mix(from.camera.field_of_view, to.camera.field_of_view);
    view.camera.roll += std::remainder(to.camera.roll - from.camera.roll, 360) * share;
    view.light = mix(glm::dvec3(from.light), glm::dvec3(to.light));
    view.exposure = static_cast<float>(mix(from.exposure, to.exposure));
    view.pose.explosion = mix(from.pose.explosion, to.pose.explosion);
    if (view.section && to.section && view.section->normal == to.section->normal) {
        view.section->offset = mix(view.section->offset, to.section->offset);
    }
    if (from.pose.animation == to.pose.animation && from.pose.seconds &&
        to.pose.seconds > from.pose.seconds) {
        view.pose.seconds = mix(*from.pose.seconds, to.pose.seconds.value_or(0));
    }
    return view;
}

}  // namespace

void CameraPath::record(double seconds, const Viewpoint& viewpoint) {
    const std::size_t count = keys_.size();
    if (count >= 2 && keys_[count - 1].viewpoint == viewpoint &&
        keys_[count - 2].viewpoint == viewpoint) {
        keys_.pop_back();
    }
    keys_.push_back({seconds, viewpoint});

    const Camera& camera = viewpoint.camera;
    sets_.lens |= camera != Camera{camera.eye, camera.target};
    sets_.section |= viewpoint.section.has_value();
    sets_.exposure |= viewpoint.exposure != 0;
    sets_.surface |= viewpoint.surface != SurfaceView::material;
    sets_.parts |= viewpoint.pose.parts != PartPatterns();
    sets_.clip |= !viewpoint.pose.leaves_clip_open();
    sets_.explosion |= viewpoint.pose.explosion > 0;
}

double CameraPath::duration() const {
    return keys_.empty() ? 0 : keys_.back().seconds - keys_.front().seconds;
}

std::size_t CameraPath::key_at(double seconds) const {
    const double time = keys_.front().seconds + std::max(seconds, 0.0);
    return std::ranges::upper_bound(keys_, time, {}, &Key::seconds) - keys_.begin() - 1;
}

Viewpoint CameraPath::at(double seconds) const {
    const std::size_t index = key_at(seconds);
    const auto& [start, from] = keys_[index];
    if (index + 1 == keys_.size()) return from;
    const auto& [end, to] = keys_[index + 1];
    return blend(from, to,
                 (keys_.front().seconds + std::max(seconds, 0.0) - start) / (end - start));
}

void CameraPath::bind(const Scene& scene) {
    std::vector<PoseRequest> poses;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        PoseChoice choice = keys_[i].viewpoint.pose;
        // Engines tell sets of parts apart by their addresses.
        const bool same_parts = i > 0 && choice.parts == keys_[i - 1].viewpoint.pose.parts;
        if (same_parts) choice.parts = {};
        poses.push_back(choice.pose_in(scene));
        if (same_parts) poses[i].hidden = poses[i - 1].hidden;
    }
    poses_ = std::move(poses);
}

FrameRequest CameraPath::applied(double seconds, FrameRequest request) const {
    const Viewpoint view = at(seconds);
    if (sets_.lens) request.camera = view.camera;
    request.camera.eye = view.camera.eye;
    request.camera.target = view.camera.target;
    request.light = view.light;
    if (sets_.section) request.section = view.section;
    if (sets_.exposure) request.exposure = view.exposure;
    if (sets_.surface) request.surface = view.surface;
    if (sets_.explosion) request.pose.explosion = view.pose.explosion;
    if (sets_.parts) request.pose.hidden = poses_.at(key_at(seconds)).hidden;
    if (sets_.clip) {
        request.pose.clip = poses_.at(key_at(seconds)).clip;
        request.pose.seconds = view.pose.seconds.value_or(0);
    }
    return request;
}

}  // namespace twinray
