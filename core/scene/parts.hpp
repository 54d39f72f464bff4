#pragma once

// Choosing parts, clips and cameras by name.

#include <span>

#include "core/frame/request.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// As the file has them.
PartSet hidden_at_first(const Scene& scene);

/// Adds all that lies below the parts of the set.
PartSet with_descendants(const Scene& scene, PartSet parts);

/// Whether a name fits a pattern in which `*` stands for any text.
bool matches(std::string_view pattern, std::string_view name);

/// What `--hide` and `--only` leave hidden. A pattern that fits no name may be `#N`, for the part
/// of that number without those below it, or `#N-M`. Throws for one that means no part.
PartSet hidden_by(const Scene& scene, std::span<const std::string> hide,
                  std::span<const std::string> only);

struct PartPatterns {
    std::vector<std::string> hide;
    std::vector<std::string> only;

    bool operator==(const PartPatterns&) const = default;
};

/// Short patterns for which `hidden_by` gives this set.
PartPatterns patterns_for(const Scene& scene, const PartSet& hidden);

}  // namespace twinray
