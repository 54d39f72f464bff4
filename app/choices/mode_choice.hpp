#pragma once

#include <optional>

#include "core/frame/request.hpp"

namespace twinray {

/// The mode that the user chose or, with none, the one that suits each kind of frame.
struct ModeChoice {
    std::optional<Mode> chosen = std::nullopt;

    [[nodiscard]] Mode moving(Look look) const { return chosen_or(Mode::mlaa, look); }
    [[nodiscard]] Mode refined(Look look) const { return chosen_or(Mode::supersampled, look); }

private:
    [[nodiscard]] Mode chosen_or(Mode smooth, Look look) const {
        return chosen.value_or(look == Look::classic ? Mode::plain : smooth);
    }
};

}  // namespace twinray
