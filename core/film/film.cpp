#include "core/film/film.hpp"

#include <stdexcept>
#include <utility>
#include <vector>

namespace twinray {
namespace {

Lens lens_of(const FrameParams& frame) {
    return {frame.eye, frame.forward, frame.grid, frame.orthographic};
}

glm::vec2 pixel_width_of(const FrameParams& frame) {
    return frame.orthographic ? glm::vec2(glm::length(frame.grid.right), 0)
                              : glm::vec2(0, frame.pixel_angle);
}

/// See `Motion::shifts`. Poses that show different geometries cannot be compared.
std::optional<std::vector<MatrixRows>> shifts_between(const Pose& last, const Pose& now) {
    std::vector<MatrixRows> shifts(now.transforms.size(), MatrixRows{});
    for (const auto list : {&Pose::baked, &Pose::instances}) {
        if ((last.*list).size() != (now.*list).size()) return std::nullopt;
        for (std::size_t i = 0; i < (now.*list).size(); ++i) {
            const std::uint32_t transform = (now.*list)[i].transform;
            if (transform == 0) continue;
            const MatrixRows& before = last.transforms[(last.*list)[i].transform].to_scene;
            for (int row = 0; row < 3; ++row)
                shifts[transform][row] = before[row] - now.transforms[transform].to_scene[row];
        }
    }
    return shifts;
}

}  // namespace

SampleMeans Film::open(const FrameRequest& request, const FrameParams& frame) {
    request_ = request;
    frame_ = frame;
    is_closed_ = false;
    finished_.reset();
    if (!follows_last_frame()) last_.reset();
    if (frame.is_live || frame.samples.first == 0) has_guides_ = frame.is_live || request.denoise;
    swaps_geometry_ = last_ && !swaps_geometry_;
    lay_out(last_ && last_->request.pose != request.pose);
    means_.first_sample = frame.is_live ? frame.samples.first : 0;
    return means_;
}

void Film::close(const Pose& pose) {
    if (frame_.is_live) add_to_history(pose);
    is_closed_ = true;
}

void Film::develop(ImageView target) {
    const float exposure = frame_.studio.exposure * frame_.studio.compensation;
    run(Develop{means_, finished_ratio(), frame_.size, exposure, target, nullptr});
}

void Film::develop(std::span<glm::vec4> linear) {
    if (linear.size() != frame_.size.area())
        throw std::logic_error("the last frame has no film of this size");
    run(Develop{means_, finished_ratio(), frame_.size, 1, {}, linear.data()});
}

/// Takes only the layers that the frame needs. Like frames find them in the same places.
void Film::lay_out(bool with_first_hits) {
    const auto place_layers = [&](float* memory) {
        std::size_t used = Layer<4>::margin;
        const auto place = [&]<int channels>(Layer<channels>& layer, bool is_needed) {
            layer = {is_needed && memory != nullptr ? memory + used : nullptr, frame_.size};
            if (is_needed) used += Layer<channels>::floats_for(frame_.size);
        };
        place(means_.light, true);
        for (Layer<4>* guide : {&means_.shading_and_spread, &means_.emitted, &means_.geometry})
            place(*guide, has_guides_);
        for (FilterLayers& layers : scratch_) {
            place(layers.ratio, has_guides_);
            place(layers.noise, has_guides_);
        }
        place(history_.ratio, frame_.is_live);
        place(history_.statistics, frame_.is_live);
        place(last_geometry_, frame_.is_live);
        return used + Layer<4>::margin;
    };
    const std::size_t bytes = place_layers(nullptr) * sizeof(float);
    place_layers(static_cast<float*>(device_.reserve(FilmDevice::layers, bytes)));
    if (swaps_geometry_) std::swap(means_.geometry, last_geometry_);
    // First hits are done with before the denoiser starts.
    means_.first_hits = with_first_hits ? scratch_[1].ratio : Layer<4>();
}

/// Whether all that has changed is what reprojection follows, or what does not alter the light.
bool Film::follows_last_frame() const {
    if (!frame_.is_live || !last_ || request_.frame_number - 1L != last_->request.frame_number)
        return false;
    FrameRequest same = request_;
    const FrameRequest& last = last_->request;
    same.frame_number = last.frame_number;
    same.camera = last.camera;
    same.pose.seconds = last.pose.seconds;
    same.threads = last.threads;
    same.sleeps_while_waiting = last.sleeps_while_waiting;
    same.exposure = last.exposure;
    same.denoise = last.denoise;
    same.selected = last.selected;
    return same == last;
}

void Film::add_to_history(const Pose& pose) {
    const std::optional<Motion> motion = motion_since_last_frame(pose);
    // If a pass is cancelled, the next frame starts afresh.
    std::optional<LiveFrame> last = std::exchange(last_, std::nullopt);
    const auto samples = static_cast<float>(frame_.samples.count);
    if (motion) {
        const glm::vec2 pixel_width = pixel_width_of(frame_);
        const Estimate change{scratch_[0].ratio, scratch_[0].noise};
        run(Reproject{means_, *motion, pixel_width, last_geometry_, history_, change});
        run(Accumulate{means_, samples, pixel_width, change, history_});
    } else {
        run(Demodulate{means_, samples, history_});
    }
    if (last && last->request.pose == request_.pose) {
        last_ = {request_, lens_of(frame_), std::move(last->pose)};
        return;
    }
    if (const IndexRange deformed = scene_.deformed_vertices; deformed.count > 0) {
        const std::size_t bytes = deformed.count * sizeof(glm::vec3);
        void* positions = device_.reserve(FilmDevice::last_positions, bytes);
        device_.copy(positions, frame_.scene.positions + deformed.first, bytes);
        last_positions_ = static_cast<const glm::vec3*>(positions);
    }
    last_ = {request_, lens_of(frame_), pose};
}

std::optional<Motion> Film::motion_since_last_frame(const Pose& pose) {
    if (!last_) return std::nullopt;
    void* shifts_on_device = nullptr;
    if (means_.first_hits.exists()) {
        const auto shifts = shifts_between(last_->pose, pose);
        if (!shifts) return std::nullopt;
        const std::size_t bytes = std::span(*shifts).size_bytes();
        shifts_on_device = device_.reserve(FilmDevice::shifts, bytes);
        device_.copy(shifts_on_device, shifts->data(), bytes);
    }
    return Motion{.size = frame_.size,
                  .now = lens_of(frame_),
                  .last = last_->lens,
                  .faces = frame_.scene.faces,
                  .positions = frame_.scene.positions,
                  .shifts = static_cast<const MatrixRows*>(shifts_on_device),
                  .deformed = scene_.deformed_vertices,
                  .last_positions = last_positions_};
}

/// Empty if the mean light is the picture.
Layer<4> Film::finished_ratio() {
    if (!is_closed_) throw std::logic_error("the last frame has no film");
    if (!request_.denoise || !has_guides_) return history_.ratio;
    if (finished_) return *finished_;

    Estimate estimate = history_;
    if (!frame_.is_live) {
        estimate = {scratch_[0].ratio, scratch_[1].noise};
        run(Demodulate{means_, static_cast<float>(frame_.samples.first + frame_.samples.count),
                       estimate});
    }
    const glm::vec2 pixel_width = pixel_width_of(frame_);
    FilterLayers filtered{estimate.ratio, scratch_[0].noise};
    run(EstimateNoise{means_, pixel_width, estimate, filtered.noise});
    for (int level = 0; level < WaveletFilter::levels; ++level) {
        const FilterLayers& next = scratch_.at((level + 1) % 2);
        run(WaveletFilter{means_, pixel_width, level, filtered, next});
        filtered = next;
    }
    return finished_.emplace(filtered.ratio);
}

}  // namespace twinray
