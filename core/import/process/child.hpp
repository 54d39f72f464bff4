#pragma once

#include <stop_token>

#include "core/import/import_file.hpp"

namespace twinray::importer {

/// `import_file` in a child process, so that a crash, an endless loop or a lack of memory is only
/// an error, and `stop` acts at once. The child prints nothing, writes no file and dies with the
/// caller. `progress` is called on the calling thread.
///
/// A forked copy of a program with threads may not use oneTBB or anything else that takes a lock.
/// So the child is this same executable started anew, and it turns aside before `main`: any
/// program that links this library can be its own importer.
Imported import_in_child(const Request& request, const Progress& progress,
                         const std::stop_token& stop);

}  // namespace twinray::importer
