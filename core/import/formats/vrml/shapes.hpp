#pragma once

#include "core/import/draft.hpp"
#include "core/import/formats/vrml/syntax.hpp"

namespace twinray::importer::vrml {

/// The triangles of a Shape's geometry. What cannot be drawn is noted in the draft.
Geometry read_geometry(const Element& element, std::uint32_t material, const MemoryBudget& budget,
                       Draft& draft);

}  // namespace twinray::importer::vrml
