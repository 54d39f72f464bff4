#pragma once

// Who may race. In the viewer, a CPU side with 0 threads has as many as the user has chosen.

#include <array>
#include <string>
#include <vector>

#include "app/engines/contender.hpp"
#include "app/engines/selector.hpp"

namespace twinray::viewer {

/// From left to right.
using RaceSides = std::array<Contender, 2>;

/// The first and the last engine that work. With only the CPU, its narrowest instruction set on
/// one core against its own choice on all.
RaceSides usual_sides(const EngineSelector& engines);

/// Each instruction set that the processor has, from the widest, and then each GPU that works.
std::vector<Contender> possible_sides(const EngineSelector& engines);

/// The same contender, with no instruction set if it is the one that the engine would choose.
Contender simplified(Contender side);

/// How many times as fast the faster of two frame times is; nothing if chance could explain it.
std::optional<double> lead_between(double left_ms, double right_ms);

/// Such as "CUDA" or "AVX2".
std::string kind_label(const Contender& side);

/// Such as "CUDA", "CPU · 8 threads" or "CPU · 1 thread · SSE2". The threads must not be 0 on a
/// CPU.
std::string side_label(const Contender& side, bool with_instruction_set);

}  // namespace twinray::viewer
