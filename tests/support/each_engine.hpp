#pragma once

#include <gtest/gtest.h>

#include "app/engines/table.hpp"
#include "cpu/cpu_engine.hpp"
#include "tests/support/meshes.hpp"

namespace twinray::test {

/// The table's engines, with the CPU's once for each instruction set.
inline std::vector<EngineType> engines_to_test() {
    std::vector<EngineType> types;
    types.reserve(cpu::all_instruction_sets.size() + engine_types().size());
    for (const auto set : cpu::all_instruction_sets) {
        types.push_back({name_of(set), "CPU",
                         [set](const auto& scene, const auto& stop) {
                             return cpu::make_engine(scene, stop, set);
                         },
                         [set] {
                             return DeviceStatus{cpu::is_supported(set) ? ""
                                                                        : "the processor lacks it"};
                         }});
    }
    types.insert(types.end(), engine_types().begin() + 1, engine_types().end());
    return types;
}

/// Runs one test body on each engine, and skips those that the machine lacks.
class EachEngine : public testing::TestWithParam<std::size_t> {
protected:
    void SetUp() override {
        if (!type().status().usable()) GTEST_SKIP() << type().status().problem;
    }

    static EngineType type() { return engines_to_test().at(GetParam()); }

    static std::unique_ptr<Engine> engine_for(const std::shared_ptr<const Scene>& scene) {
        return type().make(scene, {});
    }

    static Image draw(TestMesh mesh, const FrameRequest& request) {
        return draw_image(*engine_for(scene_of(std::move(mesh))), request);
    }
};

}  // namespace twinray::test

#define TWINRAY_ON_EACH_ENGINE(Suite)                                      \
    INSTANTIATE_TEST_SUITE_P(                                              \
        , Suite, testing::Range(std::size_t{0}, engines_to_test().size()), \
        [](const auto& instance) { return std::string(engines_to_test()[instance.param].name); })
