#pragma once

#include "core/import/formats/dae/morphs.hpp"

namespace twinray::importer::dae {

/// Adds a repaired document's animation clips, or one clip of all its animations if it names none.
/// `elements` has the element of each of the draft's nodes.
void read_clips(const Document& document, const Morphs& morphs, std::span<const Element> elements,
                const MemoryBudget& budget, Draft& draft);

}  // namespace twinray::importer::dae
