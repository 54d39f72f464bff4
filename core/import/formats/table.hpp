#pragma once

#include "core/import/draft.hpp"

namespace twinray::importer {

struct Format {
    /// In lower case, each with a blank after it.
    std::string_view extensions;
    Draft (*read)(const InputFile&);
    UpAxis usual_up;
    /// A format with no magic number can start with bytes that look like a byte-order mark.
    bool gets_raw_bytes = false;
};

/// By the extension. Throws for a kind of file that is known, and is not read.
const Format& format_of(const std::filesystem::path& path);

}  // namespace twinray::importer
