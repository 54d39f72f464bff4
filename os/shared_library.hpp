#pragma once

namespace twinray::os {

/// Loads a library from the program's run path, for good, and returns the address of one of its
/// symbols. Throws with the loader's reason.
void* load_symbol(const char* library, const char* symbol);

}  // namespace twinray::os
