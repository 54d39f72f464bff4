#pragma once

#include <set>
#include <string>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

/// The extensions that a document declares, or that its materials use, and that no reader knows.
std::set<std::string> unknown_extensions(const Document& document);

}  // namespace twinray::importer::gltf
