#pragma once

#include <set>
#include <string>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

/// The extensions that a document declares, or that its materials use, and that no reader knows.
std::set<std::string> unknown_extensions(const Document& document);

/// Throws if a file requires an unknown extension, unless the model's shape cannot depend on it.
void check_required_extensions(const Json& root);

}  // namespace twinray::importer::gltf
