#pragma once

#include <gtest/gtest.h>

#include <string>

#include "cpu/cpu_engine.hpp"
#include "gpu/cuda_engine.hpp"
#include "tests/support/meshes.hpp"

namespace twinray::test {

/// Runs one test body on each instruction set and on CUDA, and skips those that the machine lacks.
class EachEngine : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "cuda") {
            if (!gpu::device_status().usable()) GTEST_SKIP() << gpu::device_status().problem;
        } else if (!cpu::is_supported(instruction_set())) {
            GTEST_SKIP() << "this processor has no " << GetParam();
        }
    }

    static std::unique_ptr<Engine> engine_for(const std::shared_ptr<const Scene>& scene) {
        return GetParam() == "cuda" ? gpu::make_engine(scene)
                                    : cpu::make_engine(scene, {}, instruction_set());
    }

    static Image draw(Mesh mesh, const FrameRequest& request) {
        return draw_image(*engine_for(scene_of(std::move(mesh))), request);
    }

private:
    static cpu::InstructionSet instruction_set() {
        for (const auto instructions : cpu::all_instruction_sets) {
            if (name_of(instructions) == GetParam()) return instructions;
        }
        throw std::invalid_argument(GetParam());
    }
};

}  // namespace twinray::test

#define TWINRAY_ON_EACH_ENGINE(Suite)                                                        \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("baseline", "avx2", "avx512", "cuda"), \
                             [](const auto& instance) { return instance.param; })
