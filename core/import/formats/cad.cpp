#include "core/import/formats/readers.hpp"
#include "core/import/io/archive.hpp"
#include "core/import/modules/modules.hpp"
#include "os/files.hpp"
#include "os/limits.hpp"

namespace twinray::importer {
namespace {

/// Some ten times what files of intricate surfaces need.
os::ScopedLimit time_limit(const InputFile& input) {
    return os::ScopedLimit::processor_time(60 + 60 * (input.bytes.size() >> 20));
}

}  // namespace

Draft read_step(const InputFile& input) {
    // Building models share STEP's syntax, and at times its extension.
    const std::string_view header = input.bytes.substr(0, input.bytes.find("ENDSEC;"));
    const std::size_t schema = header.find("FILE_SCHEMA");
    if (header.find("'IFC", schema) != header.npos) return read_with_assimp(input);
    InputFile unzipped = input;
    std::string member;
    if (input.bytes.starts_with("PK")) {
        Archive archive(input.bytes, input.budget);
        unzipped.bytes = member = archive.read(archive.first_name()).value_or("");
    }
    const auto limit = time_limit(unzipped);
    return open_cascade().read_step(unzipped);
}

Draft read_iges(const InputFile& input) {
    // OpenCASCADE reads IGES only by name, and the file may be compressed or have a byte-order
    // mark.
    const os::MemoryFile file(input.bytes);
    const auto limit = time_limit(input);
    return open_cascade().read_iges(file.path());
}

}  // namespace twinray::importer
