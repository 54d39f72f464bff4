#pragma once

#include <glm/glm.hpp>
#include <string>

#include "core/scene/scene.hpp"

namespace twinray::viewer {

/// Turns model space into the file's own axes and units, and writes those with as many decimals
/// as the scene is exact to.
class FileUnits {
public:
    explicit FileUnits(const Scene& scene);

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& in_model) const {
        return apply(to_file_, in_model);
    }
    [[nodiscard]] glm::dvec3 vector(const glm::dvec3& in_model) const {
        return glm::dmat3(to_file_) * in_model;
    }
    [[nodiscard]] Section section(const Section& in_model) const {
        return in_model.transformed(to_file_);
    }
    /// The file's units in a model radius.
    [[nodiscard]] double scale() const { return scale_; }
    /// The direction of one of the file's axes in model space, of length 1.
    [[nodiscard]] glm::dvec3 axis(int index) const { return axes_[index]; }

    /// After a space; empty if the file states none.
    [[nodiscard]] const std::string& unit() const { return unit_; }

    // These take the file's units.
    [[nodiscard]] std::string number_text(double value) const;
    /// With the unit, if the file states one.
    [[nodiscard]] std::string length_text(double length) const {
        return number_text(length) + unit_;
    }
    [[nodiscard]] std::string point_text(const glm::dvec3& point) const;
    [[nodiscard]] std::string size_text(const glm::dvec3& sides) const;

private:
    glm::dmat4 to_file_;
    glm::dmat3 axes_;
    double scale_;
    int decimals_;
    std::string unit_;
};

}  // namespace twinray::viewer
