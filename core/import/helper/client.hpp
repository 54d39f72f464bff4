#pragma once

#include <stop_token>

#include "core/import/import_file.hpp"

namespace twinray::importer {

/// `import_file` in the program `twinray-import`, which lies beside this one. There a crash, an
/// endless loop or a lack of memory is only an error, and `stop` acts at once. The request's
/// callbacks run on the calling thread.
Imported import_in_helper(const ImportRequest& request, const std::stop_token& stop);

}  // namespace twinray::importer
