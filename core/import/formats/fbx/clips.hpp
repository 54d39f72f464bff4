#pragma once

#include <span>

#include "core/import/formats/fbx/objects.hpp"

namespace twinray::importer::fbx {

/// Adds a clip for each animation stack. `models` has the record of each node after the root.
void read_clips(const Objects& objects, std::span<const Record* const> models,
                const MemoryBudget& budget, Draft& draft);

}  // namespace twinray::importer::fbx
