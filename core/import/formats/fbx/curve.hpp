#pragma once

#include "core/import/animation/curve.hpp"
#include "core/import/formats/fbx/records.hpp"

namespace twinray::importer::fbx {

inline constexpr double ticks_per_second = 46'186'158'000;

/// An "AnimationCurve" object. It has no keys if its arrays do not match.
Curve read_curve(const Record& record);

}  // namespace twinray::importer::fbx
