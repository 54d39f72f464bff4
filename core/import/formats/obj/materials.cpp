#include "core/import/formats/obj/materials.hpp"

#include <fmt/core.h>

#include <set>

#include "core/import/formats/obj/mtl.hpp"
#include "core/import/io/file_finder.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/io/text_scanner.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {
namespace {

/// Whether the library could be found and read.
bool add_library(std::string_view written, FileFinder& finder, MtlDefinitions& definitions) {
    auto path = finder.find(written);
    if (!path) path = finder.find(written.substr(written.find_last_of("/\\") + 1));
    if (!path) return false;
    try {
        std::string converted;
        add_mtl_definitions(as_utf8(os::MappedFile(*path).bytes(), converted), definitions);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// An `mtllib` statement holds one name with spaces in it, or several names. If it names nothing
/// that exists, the files were probably renamed together.
bool add_libraries(std::string_view statement, const InputFile& input,
                   MtlDefinitions& definitions) {
    FileFinder& finder = input.files;
    if (add_library(statement, finder, definitions)) return true;
    bool found = false;
    for (TextScanner names(statement); names.find_word();) {
        found |= add_library(names.word(), finder, definitions);
    }
    return found || add_library(input.path.stem().native() + ".mtl", finder, definitions);
}

}  // namespace

ObjMaterials::ObjMaterials(const InputFile& input, const std::vector<std::string_view>& libraries,
                           const std::vector<std::string_view>& names, bool has_vertex_colours,
                           Draft& draft) {
    draft.materials = {plain_material(has_vertex_colours)};
    MtlDefinitions definitions;
    for (const std::string_view library : std::set(libraries.begin(), libraries.end())) {
        if (add_libraries(library, input, definitions) || names.empty()) continue;
        draft.warnings.push_back(
            fmt::format("material library {} is left out: {}", library,
                        input.files.find(library) ? "it cannot be read" : why_not_found(library)));
    }
    for (const auto& entry : definitions) list_textures(entry.second, draft.named_textures);
    const bool explained = libraries.empty() || !draft.warnings.empty();
    for (const std::string_view name : names) {
        const auto [number, is_new] = numbers_.emplace(name, none);
        if (!is_new) continue;
        if (const auto definition = definitions.find(name); definition != definitions.end()) {
            LegacyMaterial legacy = parse_mtl_definition(definition->second, draft.images);
            legacy.has_vertex_colours = has_vertex_colours;
            number->second = draft.materials.size();
            draft.materials.emplace_back(convert(legacy, draft.images)).set_name(name);
        } else if (!explained && !name.empty() && name != "(null)" && name != "None") {
            draft.warnings.push_back(fmt::format("material {} is not in its library", name));
        }
    }
}

std::uint32_t ObjMaterials::number_of(std::string_view name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? none : found->second;
}

}  // namespace twinray::importer
