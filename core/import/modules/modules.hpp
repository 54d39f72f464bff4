#pragma once

// The parts of the importer whose libraries take longer to load than most models do. Each is a
// shared object that is loaded when a file needs it, and may use only inline code of the rest.

#include "core/import/draft.hpp"
#include "core/import/materials/decoders.hpp"

namespace twinray::importer {

struct CadReaders {
    Draft (*read_step)(const InputFile& input);
    Draft (*read_iges)(const std::filesystem::path& file);
};

/// These throw, naming the library, if it or its module is absent.
const CadReaders& open_cascade();
const ImageDecoder& open_image_io();

}  // namespace twinray::importer
