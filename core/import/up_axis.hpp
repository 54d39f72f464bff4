#pragma once

namespace twinray {

enum class UpAxis { y, z };

}  // namespace twinray
