#include "os/shared_library.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace twinray::os {

void* load_symbol(const char* library, const char* symbol) {
    void* handle = dlopen(library, RTLD_LAZY);
    void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr;
    if (address == nullptr) throw std::runtime_error(dlerror());
    return address;
}

}  // namespace twinray::os
