#pragma once

#include <map>

#include "core/import/io/archive.hpp"

namespace twinray::importer {

/// The triangles of a PrusaSlicer project that are not printed: modifiers, negative volumes and
/// support blockers or enforcers. They share a mesh with the parts that are.
class SlicerModifiers {
public:
    explicit SlicerModifiers(Archive& archive);

    [[nodiscard]] bool contain(unsigned object, unsigned triangle) const;

private:
    /// From an object's id and the last triangle of a run, to the first.
    std::map<std::pair<unsigned, unsigned>, unsigned> runs_;
};

}  // namespace twinray::importer
