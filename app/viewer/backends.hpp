#pragma once

#include <functional>
#include <memory>

#include "app/engines.hpp"
#include "core/import/model.hpp"
#include "gpu/cuda_engine.hpp"
#include "gpu/interop.hpp"

namespace twinray::viewer {

/// Where the viewer gets its models and engines. Tests put slow and failing ones here.
struct Backends {
    std::function<Model(const std::string&, const LoadOptions&)> load_model = twinray::load_model;
    std::function<std::unique_ptr<Engine>(EngineKind, const std::shared_ptr<const Scene>&,
                                          const std::stop_token&)>
        make_engine = twinray::make_engine;
    std::function<gpu::DeviceStatus()> cuda_status = gpu::device_status;
    std::function<std::unique_ptr<gpu::SharedBuffer>(unsigned)> share_buffer = gpu::share_buffer;
};

}  // namespace twinray::viewer
