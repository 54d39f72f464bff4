#pragma once

#include <span>

#include "core/import/draft.hpp"
#include "core/import/formats/dae/document.hpp"

namespace twinray::importer::dae {

/// Assimp refuses morph controllers. So it is shown their meshes and targets as plain meshes, whose
/// vertices it puts in the same order, and those are put together afterwards.
class Morphs {
public:
    /// Changes the document, before Assimp reads it.
    explicit Morphs(Document& document);

    /// `elements` has the element of each of the draft's nodes, which still have Assimp's names.
    void apply(std::span<const Element> elements, Draft& draft) const;

    /// The source of the weights of a node's morph targets. Null if it has none.
    [[nodiscard]] Element weights_of(Element node) const;

private:
    const Document& document_;
    std::map<Element, Element> morph_of_node_;
};

}  // namespace twinray::importer::dae
