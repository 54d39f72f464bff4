#pragma once

#include <TDocStd_Document.hxx>

#include "core/import/draft.hpp"

namespace twinray::importer {

/// Meshes the parts of one of OpenCASCADE's documents, each once however often it is used.
Draft mesh_assembly(const Handle(TDocStd_Document) & document);

}  // namespace twinray::importer
