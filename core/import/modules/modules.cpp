#include "core/import/modules/modules.hpp"

#include "core/import/error.hpp"
#include "os/shared_library.hpp"

namespace twinray::importer {
namespace {

template <class Entries>
const Entries& load(std::string_view library, const char* module) {
    try {
        return *static_cast<const Entries*>(os::load_symbol(module, "twinray_module"));
    } catch (const std::runtime_error& error) {
        fail(
            "its format needs {}, which is not installed or was absent when Twinray was built ({})",
            library, error.what());
    }
}

}  // namespace

const CadReaders& open_cascade() {
    return load<CadReaders>("OpenCASCADE", "twinray-cad.so");
}

const ImageDecoder& open_image_io() {
    return load<ImageDecoder>("OpenImageIO", "twinray-images.so");
}

}  // namespace twinray::importer
