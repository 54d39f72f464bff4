#pragma once

#include <optional>

#include "core/frame/camera.hpp"
#include "core/import/model.hpp"

namespace twinray {

/// The first view of a model that is meant to be seen from inside; nothing for one that should be
/// framed whole.
std::optional<Camera> opening_view(const Model& model);

}  // namespace twinray
