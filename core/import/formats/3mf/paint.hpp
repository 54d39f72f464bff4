#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

#include "core/import/formats/3mf/xml.hpp"

namespace twinray::importer::three_mf {

struct PaintedPiece {
    std::array<glm::dvec3, 3> corners;
    /// Counted from 1, or 0 where there is no paint.
    unsigned filament = 0;
};

/// The pieces into which a slicer's brush has cut a triangle. None if it is not painted.
std::vector<PaintedPiece> painted_pieces(Element triangle,
                                         const std::array<glm::dvec3, 3>& corners);

}  // namespace twinray::importer::three_mf
