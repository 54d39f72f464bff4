#include "app/viewer/tools/file_units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace twinray::viewer {
namespace {

std::string unit_name(double metres) {
    constexpr std::pair<double, std::string_view> units[] = {
        {1e-6, " µm"},   {1e-3, " mm"}, {0.01, " cm"}, {0.0254, " in"},
        {0.3048, " ft"}, {1, " m"},     {1e3, " km"}};
    for (const auto& [length, name] : units) {
        if (std::abs(metres / length - 1) < 1e-6) return std::string(name);
    }
    return "";
}

/// A scene's vertices are floats around its own origin, however far the file's is.
int exact_decimals(double scene_unit) {
    constexpr double rounding = 5e-7;
    return std::max(static_cast<int>(std::floor(-std::log10(rounding * scene_unit))), 0);
}

}  // namespace

FileUnits::FileUnits(const Scene& scene)
    : to_file_(glm::inverse(scene.file_to_model())),
      axes_(upright(scene.up)),
      scale_(1 / scene.world_to_model[0][0]),
      decimals_(exact_decimals(scale_ * scene.unit)),
      unit_(unit_name(scene.metres_per_unit)) {}

std::string FileUnits::number_text(double value) const {
    std::string text = fmt::format("{:.{}f}", value, decimals_);
    if (decimals_ > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string FileUnits::point_text(const glm::dvec3& point) const {
    return fmt::format("{}, {}, {}", number_text(point.x), number_text(point.y),
                       number_text(point.z));
}

std::string FileUnits::size_text(const glm::dvec3& sides) const {
    return fmt::format("{:.4g} × {:.4g} × {:.4g}{}", sides.x, sides.y, sides.z, unit_);
}

}  // namespace twinray::viewer
