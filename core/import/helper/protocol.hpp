#pragma once

// What `twinray-import` writes to its standard output. Both ends come from one build, so plain
// values travel as their bytes.

#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "core/import/import_file.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {

/// Any number of the first two come before one result or one failure.
enum class Message : char { progress, file, result, failure };

/// The other process has gone.
struct PipeClosed : std::runtime_error {
    PipeClosed() : std::runtime_error("the importer's pipe is closed") {}
};

/// One end of the pipe. One list of a structure's fields, in `transfer`, serves both ends. A
/// stream gathers the many small fields, and passes large arrays by without copying them.
template <bool sends>
class PipeEnd {
public:
    explicit PipeEnd(int descriptor)
        : stream_(fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), sends ? "w" : "r"), std::fclose) {
        if (!stream_) throw PipeClosed();
    }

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
        char* data = reinterpret_cast<char*>(items);
        for (std::size_t left = count * sizeof(Item); left > 0;) {
            const std::size_t done = sends ? std::fwrite(data, 1, left, stream_.get())
                                           : std::fread(data, 1, left, stream_.get());
            if (done < left && (std::feof(stream_.get()) != 0 || errno != EINTR))
                throw PipeClosed();
            data += done;
            left -= done;
        }
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

using Sender = PipeEnd<true>;
using Receiver = PipeEnd<false>;

// The bindings make a field that is added to a structure, but not here, a compile error.

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Image& image) {
    auto& [size, pixels] = image;
    pipe(size, pixels);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Node& node) {
    auto& [name, parent, transform, matrix, mesh, skin, morph_weights, copies, hidden] = node;
    pipe(name, parent, transform, matrix, mesh, skin, morph_weights, copies, hidden);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Channel& channel) {
    auto& [node, property, interpolation, times, values] = channel;
    pipe(node, property, interpolation, times, values);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Clip& clip) {
    auto& [name, channels] = clip;
    pipe(name, channels);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, FileCamera& camera) {
    auto& [name, node, field_of_view, height] = camera;
    pipe(name, node, field_of_view, height);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Hierarchy& hierarchy) {
    auto& [nodes, skins, clips, cameras, lights, up, metres_per_unit] = hierarchy;
    pipe(nodes, skins, clips, cameras, lights, up, metres_per_unit);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, MeshData& data) {
    auto& [attributes, triangles, extras, joint_weights, morph_offsets, runs] = data;
    pipe(attributes, triangles, extras, joint_weights, morph_offsets, runs);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Mesh& mesh) {
    pipe(static_cast<MeshData&>(mesh), mesh.positions, mesh.origin, mesh.scale);
}

template <bool sends>
void transfer(PipeEnd<sends>& pipe, Imported& imported) {
    auto& [graph, dropped_triangles, warnings, variants] = imported;
    pipe(static_cast<Hierarchy&>(graph), graph.meshes, graph.materials, graph.images);
    pipe(dropped_triangles, warnings, variants);
}

}  // namespace twinray::importer
