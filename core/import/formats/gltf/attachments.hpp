#pragma once

#include "core/import/formats/gltf/nodes.hpp"

namespace twinray::importer::gltf {

/// Adds the nodes' cameras and KHR_lights_punctual lights. A faulty one is only a warning.
void read_attachments(const Document& document, const Nodes& nodes, Draft& draft);

}  // namespace twinray::importer::gltf
