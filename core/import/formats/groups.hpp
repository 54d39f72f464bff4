#pragma once

#include "core/import/draft.hpp"

namespace twinray::importer {

/// A statement that names the triangles after it.
struct GroupStart {
    /// A group lies in the latest object. Either goes on where its name comes again, but every
    /// solid is a new one.
    enum class Kind { object, group, solid };

    Kind kind;
    std::string_view name;
    std::size_t first_triangle;
};

/// What one stretch of a file holds.
struct GroupedGeometry {
    Geometry geometry;
    std::vector<GroupStart> starts;
};

/// Joins the stretches into the draft's only mesh, with a node and runs for each name. Triangles
/// that have no name get the file's.
void add_grouped(std::vector<GroupedGeometry>&& stretches, const InputFile& input, Draft& draft);

}  // namespace twinray::importer
