#pragma once

#include <array>
#include <glm/glm.hpp>

#include "core/frame/camera.hpp"

// Where a camera stands to show a whole model.

namespace twinray {

/// Whether a model has to fit as it stands, or however it is turned about +Y.
enum class Fit { standing, turning };

/// A model's rough shape: a stack of slices, each within a disc and a rectangle. As the model turns
/// about +Y, it sweeps the discs.
class SweptProfile {
public:
    static constexpr int slices = 32;

    /// That of a box.
    SweptProfile(glm::dvec3 box_centre, glm::dvec3 box_half_extent);
    SweptProfile() : SweptProfile(glm::dvec3(0), glm::dvec3(0.577)) {}

    /// Empties the slices, for `include` to fill.
    void clear() { slices_.fill({}); }
    /// Widens the slice of a point, if that is in the box.
    void include(const glm::dvec3& point);

    [[nodiscard]] double radius() const { return glm::length(half_extent); }
    /// The greatest product of a direction with a point's offset from the centre.
    [[nodiscard]] double support(const glm::dvec3& direction, Fit fit) const;

    glm::dvec3 centre;
    glm::dvec3 half_extent;

private:
    /// In x and z, from the centre.
    struct Slice {
        double radius = 0;
        glm::dvec2 low{HUGE_VAL};
        glm::dvec2 high{-HUGE_VAL};
    };

    /// From the bottom up, of equal height.
    std::array<Slice, slices> slices_;
};

/// The least distance from its target at which a view shows the whole model, with a small margin.
double distance_to_fit(const SweptProfile& profile, const Camera& view, Size size, Fit fit);

/// That distance for every frame of the standard orbit about the profile's centre.
double fitting_distance(const SweptProfile& profile, Size size, const Camera& lens = {});

/// The view in the same direction in which the model is centred and fills the picture.
Camera framed(const SweptProfile& profile, const Camera& view, Size size, Fit fit = Fit::standing);

/// A framed three-quarter view, which sees no flat model edge-on.
Camera first_view(const SweptProfile& profile, Size size, const Camera& lens = {},
                  Fit fit = Fit::standing);

/// The standard orbit's first view at a distance, or the one from +X if that would see a flat model
/// edge-on.
Camera orbit_start(const SweptProfile& profile, double distance, const Camera& lens = {});

}  // namespace twinray
