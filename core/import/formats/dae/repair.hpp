#pragma once

#include "core/import/formats/assimp/assimp.hpp"
#include "core/import/formats/dae/document.hpp"

namespace twinray::importer::dae {

/// Brings a document into a form that Assimp reads rightly.
void repair(Document& document);

/// A `Rewriter` for vertices and nodes' translations.
std::string rewrite(std::string_view file, CoordinateMap map);

}  // namespace twinray::importer::dae
