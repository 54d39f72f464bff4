#pragma once

#include <optional>

#include "core/film/passes.hpp"
#include "core/scene/pose.hpp"

namespace twinray {

/// Holds the light of refined and live frames, and orders the passes that make a picture of it. An
/// engine calls `open`, traces into the means, calls `close`, and then develops as often as it
/// likes.
class Film {
public:
    /// Both must outlive this.
    Film(const Scene& scene, FilmDevice& device) : scene_(scene), device_(device) {}

    SampleMeans open(const FrameRequest& request, const FrameParams& frame);
    /// A live frame joins the history here. Denoising waits until a picture is wanted.
    void close(const Pose& pose);
    /// For a frame that does not use the film.
    void put_aside() { is_closed_ = false; }

    /// Both targets are in the engine's memory. Throws `std::logic_error` unless the last frame was
    /// closed, and has as many pixels.
    void develop(ImageView target);
    void develop(std::span<glm::vec4> linear);

private:
    /// What the next live frame needs to know of this one.
    struct LiveFrame {
        FrameRequest request;
        Lens lens;
        Pose pose;
    };

    void lay_out(bool with_first_hits);
    [[nodiscard]] bool follows_last_frame() const;
    void add_to_history(const Pose& pose);
    std::optional<Motion> motion_since_last_frame(const Pose& pose);
    Layer<4> finished_ratio();
    void run(const auto& pass) { device_.run({pass}, frame_.size); }

    const Scene& scene_;
    FilmDevice& device_;
    FrameRequest request_;
    FrameParams frame_{};
    bool is_closed_ = false;
    /// Whether the means have had guides since their first sample.
    bool has_guides_ = false;
    SampleMeans means_;
    /// The denoiser's filters go back and forth between these.
    std::array<FilterLayers, 2> scratch_;
    std::optional<Layer<4>> finished_;

    Estimate history_;
    Layer<4> last_geometry_;
    /// Which of the two layers of geometry the means use.
    bool swaps_geometry_ = false;
    const glm::vec3* last_positions_ = nullptr;
    std::optional<LiveFrame> last_;
};

}  // namespace twinray
