#pragma once

#include "core/import/formats/gltf/nodes.hpp"

namespace twinray::importer::gltf {

/// Adds the document's animations. A faulty channel is only a warning.
void read_clips(const Document& document, const Accessors& accessors, const Nodes& nodes,
                Draft& draft);

}  // namespace twinray::importer::gltf
