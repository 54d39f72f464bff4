#pragma once

#include "core/import/formats/3mf/properties.hpp"
#include "core/import/formats/3mf/slicer.hpp"

namespace twinray::importer::three_mf {

/// An object that has a mesh, and what colours it.
struct MeshObject {
    Element object;
    Properties* properties;
    /// Where it has no paint. 0 if the project does not say.
    unsigned filament;
};

/// Its triangles, and the beams and balls of its lattice.
Geometry read_mesh(const MeshObject& source, const SlicerProject& project,
                   const MemoryBudget& budget, Draft& draft);

}  // namespace twinray::importer::three_mf
