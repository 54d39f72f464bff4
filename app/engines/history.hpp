#pragma once

#include "core/frame/request.hpp"

namespace twinray {

/// Whether the request's moving frames reuse the light of those before them.
inline bool keeps_history(const FrameRequest& request) {
    return request.look == Look::realistic && request.is_studio();
}

}  // namespace twinray
