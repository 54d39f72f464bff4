#include "app/engines.hpp"

#include "cpu/cpu_engine.hpp"
#include "gpu/cuda_engine.hpp"

namespace twinray {

EngineKind choose_engine(std::optional<EngineKind> asked) {
    if (!asked) return working_engines().back();
    if (asked == EngineKind::cuda && !gpu::device_status().usable()) {
        throw gpu::Error("CUDA cannot run: " + gpu::device_status().problem);
    }
    return *asked;
}

std::vector<EngineKind> working_engines() {
    if (!gpu::device_status().usable()) return {EngineKind::cpu};
    return {EngineKind::cpu, EngineKind::cuda};
}

std::unique_ptr<Engine> make_engine(EngineKind kind, const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop) {
    return kind == EngineKind::cuda ? gpu::make_engine(scene, stop) : cpu::make_engine(scene, stop);
}

}  // namespace twinray
