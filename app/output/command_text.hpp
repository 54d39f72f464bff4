#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "app/choices/mode_choice.hpp"
#include "app/choices/view_choice.hpp"
#include "core/frame/request.hpp"
#include "core/import/model.hpp"

namespace twinray {

/// As the command line spells them, indexed by value.
inline constexpr std::array<std::string_view, 3> look_names{"classic", "studio", "realistic"};
inline constexpr std::array<std::string_view, 2> up_axis_names{"y", "z"};
inline constexpr std::array<std::string_view, 2> coordinates_names{"model", "file"};

constexpr std::string_view name_of(Look look) {
    return look_names.at(static_cast<std::size_t>(look));
}

constexpr std::string_view name_of(UpAxis up) {
    return up_axis_names.at(static_cast<std::size_t>(up));
}

/// The text as one printable word of a POSIX shell, quoted if it has to be.
std::string shell_word(std::string_view text);

/// A model's name as one word that neither a shell nor the command line takes for anything else.
std::string model_word(std::string_view model);

/// Such as "1920x1080".
std::string size_text(Size size);

/// `--eye`, `--target` and the lens. The view must have an eye.
std::string camera_as_options(const ViewChoice& view);

/// How a picture's model and panorama were read, which a request does not tell.
struct InputChoice {
    std::optional<UpAxis> up = std::nullopt;
    std::string variant = {};
    std::filesystem::path environment_file = {};
};

/// The options for the floor, panorama, fill, exposure and denoiser where those are not the
/// defaults. There are none for the classic look.
std::string lighting_as_options(const FrameRequest& request,
                                const std::filesystem::path& environment_file);

/// Those, and the options for the inputs, the view's light, pose and section, and the look and
/// surface.
std::string look_as_options(const FrameRequest& request, const ViewChoice& view,
                            const InputChoice& inputs);

/// The model and the options that bring exactly this picture back, for pasting after `twinray` or
/// `twinray render`.
std::string view_as_options(std::string_view model, const Scene& scene, const FrameRequest& request,
                            ModeChoice mode, const InputChoice& inputs = {});

}  // namespace twinray
