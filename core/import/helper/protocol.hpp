#pragma once

// What `twinray-import` writes to its standard output. Both ends come from one build, so plain
// values travel as their bytes.

#include <stdexcept>

#include "core/import/import_file.hpp"
#include "os/descriptor.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {

/// Any number of the first two come before one result or one failure.
enum class Message : char { progress, file, result, failure };

/// The other process has gone.
struct PipeClosed : std::runtime_error {
    PipeClosed() : std::runtime_error("the importer's pipe is closed") {}
};

/// One end of the pipe. One list of a structure's fields, in `transfer`, serves both ends.
template <bool sends>
class Channel {
public:
    explicit Channel(int descriptor) : descriptor_(descriptor) {}

    template <class... Values>
    void operator()(Values&&... values) {
        (one(values), ...);
    }

private:
    template <class Value>
    void one(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            bytes(&value, 1);
        } else if constexpr (requires { value.resize(0); }) {
            list(value);
        } else {
            transfer(*this, value);
        }
    }

    /// A receiver grows the list piece by piece, so that each is filled while it is in the cache.
    template <class List, class Item = typename List::value_type>
    void list(List& items) {
        constexpr std::size_t piece = (1 << 18) / sizeof(Item);
        std::size_t size = items.size();
        one(size);
        if (!sends) {
            items.clear();
            items.reserve(size);
            os::prefer_huge_pages(items.data(), size * sizeof(Item));
        }
        for (std::size_t first = 0; first < size; first += piece) {
            const std::size_t end = std::min(size, first + piece);
            if (!sends) items.resize(end);
            if constexpr (std::is_trivially_copyable_v<Item>) {
                bytes(&items[first], end - first);
            } else {
                for (std::size_t i = first; i < end; ++i) one(items[i]);
            }
        }
    }

    template <class Item>
    void bytes(Item* items, std::size_t count) {
        const std::span data(reinterpret_cast<char*>(items), count * sizeof(Item));
        if (!(sends ? os::write_all(descriptor_, {data.data(), data.size()})
                    : os::read_all(descriptor_, data))) {
            throw PipeClosed();
        }
    }

    int descriptor_;
};

using Sender = Channel<true>;
using Receiver = Channel<false>;

template <bool sends>
void transfer(Channel<sends>& channel, Image& image) {
    channel(image.size, image.pixels);
}

template <bool sends>
void transfer(Channel<sends>& channel, Imported& imported) {
    auto& [mesh, model] = imported;
    channel(mesh.positions, mesh.attributes, mesh.triangles, mesh.materials, mesh.images);
    channel(model.up, model.size, model.dropped_triangles, model.warnings);
}

}  // namespace twinray::importer
