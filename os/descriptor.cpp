#include "os/descriptor.hpp"

#include <unistd.h>

#include <cerrno>

namespace twinray::os {
namespace {

template <class Byte, class Call>
bool transfer_all(int descriptor, Byte* data, std::size_t size, Call call) {
    for (Byte* end = data + size; data != end;) {
        const ssize_t moved = call(descriptor, data, end - data);
        if (moved > 0) {
            data += moved;
        } else if (moved == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

bool write_all(int descriptor, std::string_view bytes) {
    return transfer_all(descriptor, bytes.data(), bytes.size(), write);
}

bool read_all(int descriptor, std::span<char> bytes) {
    return transfer_all(descriptor, bytes.data(), bytes.size(), read);
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

}  // namespace twinray::os
