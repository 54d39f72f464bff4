#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.hpp"

namespace twinray {

struct LoadOptions {
    /// Overrides the format's usual axis, or the one that the file states.
    std::optional<UpAxis> up = std::nullopt;
    /// Whether clips will be played: see `SceneOptions::animated`.
    bool animated = false;
    /// The name of one of the file's sets of materials; empty for its usual one.
    std::string variant = {};
    /// Told each stage's name and the share of the whole load that is done, from the loading
    /// thread.
    std::function<void(std::string_view stage, float done)> progress = nullptr;
    std::stop_token stop = {};
    /// Told of each file that the model refers to, from the loading thread. It may refuse one
    /// by throwing `std::invalid_argument`, which is passed on.
    std::function<void(const std::filesystem::path&)> on_file = nullptr;
};

/// A scene, and what users are told about where it came from.
struct Model {
    std::shared_ptr<const Scene> scene;
    /// The built-in scene's name, or the file's name without its folder.
    std::string name;
    /// The axis that was taken as up.
    UpAxis up = UpAxis::y;
    /// The bounding box's sides in the file's units, after turning +Y up.
    glm::dvec3 size{0};
    std::size_t dropped_triangles = 0;
    /// One line for each thing that could not be read as it is, such as a missing texture.
    std::vector<std::string> warnings;
    /// What `LoadOptions::variant` may name.
    std::vector<std::string> variants = {};
};

/// Opens a file or a built-in scene (`chess`, `chess:game`, `fractal`, `fractal:LEVEL`). Throws
/// `Cancelled`, or an error whose message names the model and the cause.
Model load_model(const std::string& source, const LoadOptions& options = {});

/// Whether the extension, in any letter case, and before any `.gz`, is one of a format that can be
/// opened.
bool is_model_file(const std::filesystem::path& path);

}  // namespace twinray
