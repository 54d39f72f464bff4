#pragma once

namespace twinray::os {

/// The exit status of a process whose deep stack was not deep enough.
inline constexpr int stack_overflow_status = 3;

/// Lets the main thread, which has to be the caller, recurse some ten times deeper than usual. Past
/// that the process ends with `stack_overflow_status`, so that its parent can tell this from a
/// crash.
void use_deep_stack();

}  // namespace twinray::os
