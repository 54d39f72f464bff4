#include "app/engines/table.hpp"

#include "cpu/cpu_engine.hpp"
#include "gpu/cuda_engine.hpp"

namespace twinray {

EngineTable engine_types() {
    static const EngineType table[] = {
        {.name = "cpu",
         .label = "CPU",
         .make = [](const auto& scene, const auto& stop) { return cpu::make_engine(scene, stop); },
         .make_for = cpu::make_engine},
        {"cuda", "CUDA", gpu::make_engine, gpu::device_status, gpu::share_buffer,
         gpu::use_display_device},
    };
    return table;
}

}  // namespace twinray
