#pragma once

#include "core/import/animation/curve.hpp"
#include "core/import/formats/dae/document.hpp"

namespace twinray::importer::dae {

/// A curve for each component of a sampler's output. If its arrays do not match, there is one,
/// without keys.
std::vector<Curve> read_curves(const Document& document, Element sampler);

}  // namespace twinray::importer::dae
