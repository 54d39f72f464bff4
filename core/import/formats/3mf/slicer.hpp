#pragma once

#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <vector>

#include "core/import/io/archive.hpp"

namespace twinray::importer::three_mf {

/// A slicer's settings for an object, or for some of it.
struct Volume {
    /// Modifiers, negative volumes and support blockers or enforcers are not.
    bool is_printed = true;
    /// Counted from 1, or 0 for that of what it lies in.
    unsigned filament = 0;
};

/// What PrusaSlicer, Bambu Studio and their relatives keep in parts of their own.
class SlicerProject {
public:
    explicit SlicerProject(Archive& archive);

    [[nodiscard]] Volume object(unsigned id) const;
    /// Bambu Studio's volumes are components.
    [[nodiscard]] Volume component(unsigned object, unsigned id) const;
    /// PrusaSlicer's are runs of triangles in one mesh.
    [[nodiscard]] Volume triangle(unsigned object, unsigned index) const;

    /// Linear. Filament 0 is the first, if the project lists any.
    [[nodiscard]] std::optional<glm::vec3> colour_of(unsigned filament) const;

private:
    struct Run {
        unsigned first;
        Volume volume;
    };
    /// An object's id, and a number within it.
    using Key = std::pair<unsigned, unsigned>;

    void read_volumes(const std::string& config);

    std::map<unsigned, Volume> objects_;
    std::map<Key, Volume> components_;
    /// By their last triangle.
    std::map<Key, Run> runs_;
    std::vector<std::optional<glm::vec3>> colours_;
};

}  // namespace twinray::importer::three_mf
