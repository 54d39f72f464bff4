#include "core/import/process/pipe.hpp"

#include <unistd.h>

#include <cerrno>

namespace twinray::importer {
namespace {

template <class Byte, class Call>
void move_all(Byte* data, std::size_t bytes, const Call& call) {
    for (Byte* end = data + bytes; data != end;) {
        const ssize_t moved = call(data, end - data);
        if (moved > 0) {
            data += moved;
        } else if (moved == 0 || errno != EINTR) {
            throw PipeClosed();
        }
    }
}

}  // namespace

void Sender::send(const void* data, std::size_t bytes) const {
    move_all(static_cast<const char*>(data), bytes,
             [&](const char* at, std::size_t left) { return write(descriptor_, at, left); });
}

void Receiver::receive(void* data, std::size_t bytes) const {
    move_all(static_cast<char*>(data), bytes,
             [&](char* at, std::size_t left) { return read(descriptor_, at, left); });
}

}  // namespace twinray::importer
