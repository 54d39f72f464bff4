#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/import/formats/gltf/accessor.hpp"

namespace twinray::importer::gltf {

/// The nodes of a document's main scene, or of all its trees if it names no scene, parents first.
/// One that has several parents is listed under each.
class Nodes {
public:
    struct Entry {
        const Json* description;
        int parent = -1;
        std::size_t depth = 0;
    };

    explicit Nodes(const Document& document);

    [[nodiscard]] const std::vector<Entry>& all() const { return entries_; }

    /// Where the document's node of this index is listed, if anywhere.
    [[nodiscard]] std::span<const std::uint32_t> places_of(const Json& index) const;

private:
    const Document& document_;
    std::vector<Entry> entries_;
    std::map<const Json*, std::vector<std::uint32_t>> places_;
};

/// Adds the nodes with their skins and copies, but without their meshes.
void read_nodes(const Document& document, const Accessors& accessors, const Nodes& nodes,
                Hierarchy& hierarchy);

}  // namespace twinray::importer::gltf
