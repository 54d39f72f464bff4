#pragma once

// What several commands make of their arguments.

#include <stop_token>

#include "app/cli/arguments.hpp"
#include "app/commands/output_guard.hpp"
#include "app/flights/flight.hpp"

namespace twinray {

inline constexpr Size standard_size{1920, 1080};

template <class Item>
Item first_or(const std::vector<Item>& items, std::type_identity_t<Item> fallback) {
    return items.empty() ? fallback : items.front();
}

ModeChoice mode_from(const Arguments& arguments);

/// A moving frame with the first of each list, and the environment map read. What depends on the
/// model is not set.
FrameRequest request_from(const Arguments& arguments, Look default_look,
                          const std::stop_token& stop);

/// Reads the path, if there is one. The distance is the standard run's unless one was given.
Flight flight_from(const Arguments& arguments);

/// Throws unless the processor has the set.
void require_supported(cpu::InstructionSet instructions);

/// Loads a model under a progress bar, and tells the user its warnings.
Model open_model(const std::string& source, LoadOptions options);

/// Throws unless every output that has a name can be written.
OutputGuard guard_outputs(const Arguments& arguments,
                          const std::vector<std::filesystem::path>& outputs);

}  // namespace twinray
