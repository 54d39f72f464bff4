#pragma once

#include <glm/vec3.hpp>
#include <map>
#include <string_view>
#include <vector>

#include "core/import/draft.hpp"

namespace twinray::importer {

/// The materials of an OBJ file: adds those that it names to the draft, from its MTL libraries.
class ObjMaterials {
public:
    /// The number of the material for faces that name none, or one that no library defines.
    static constexpr std::uint32_t none = 0;

    ObjMaterials(const InputFile& input, const std::vector<std::string_view>& libraries,
                 const std::vector<std::string_view>& names, bool has_vertex_colours, Draft& draft);

    [[nodiscard]] std::uint32_t number_of(std::string_view name) const;

private:
    std::map<std::string_view, std::uint32_t> numbers_;
};

/// The linear vertex colours that ZBrush keeps in an OBJ file's `#MRGB` comments. Empty unless
/// there is one for every vertex.
std::vector<glm::vec3> read_polypaint(std::string_view file, std::size_t vertices);

}  // namespace twinray::importer
