#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "core/big_array.hpp"
#include "core/import/import_file.hpp"

namespace twinray::importer {

/// The other process has gone.
struct PipeClosed : std::runtime_error {
    PipeClosed() : std::runtime_error("the importer's pipe is closed") {}
};

/// What the child says. Any number of progress reports come before one result or one failure.
enum class Message : char { progress, result, failure };

/// Both ends run the same program, so values travel as their bytes.
class Sender {
public:
    explicit Sender(int descriptor) : descriptor_(descriptor) {}

    template <class Value>
    void value(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        send(&value, sizeof value);
    }

    template <class Array>
    void array(const Array& array) {
        value(array.size());
        send(array.data(), array.size() * sizeof array[0]);
    }

    template <class Item, class Transfer>
    void each(const std::vector<Item>& items, const Transfer& transfer) {
        value(items.size());
        for (const Item& item : items) transfer(item);
    }

private:
    void send(const void* data, std::size_t bytes) const;

    int descriptor_;
};

class Receiver {
public:
    explicit Receiver(int descriptor) : descriptor_(descriptor) {}

    template <class Value>
    void value(Value& value) {
        receive(&value, sizeof value);
    }

    /// Grows the array piece by piece, so that each piece is filled while it is in the cache.
    template <class Array>
    void array(Array& array) {
        constexpr std::size_t piece = (1 << 18) / sizeof array[0];
        std::size_t size = 0;
        value(size);
        array.clear();
        array.reserve(size);
        prefer_huge_pages(array.data(), size * sizeof array[0]);
        for (std::size_t first = 0; first < size; first += piece) {
            array.resize(std::min(size, first + piece));
            receive(&array[first], (array.size() - first) * sizeof array[0]);
        }
    }

    template <class Item, class Transfer>
    void each(std::vector<Item>& items, const Transfer& transfer) {
        std::size_t size = 0;
        value(size);
        items.resize(size);
        for (Item& item : items) transfer(item);
    }

private:
    void receive(void* data, std::size_t bytes) const;

    int descriptor_;
};

/// Sends or receives a result: one list of its fields serves both ends.
template <class End>
void transfer(End& end, Imported& imported) {
    end.array(imported.mesh.positions);
    end.array(imported.mesh.attributes);
    end.array(imported.mesh.triangles);
    end.array(imported.mesh.materials);
    end.each(imported.mesh.images, [&](auto& image) {
        end.value(image.size);
        end.array(image.pixels);
    });
    end.value(imported.model.up);
    end.value(imported.model.size);
    end.value(imported.model.dropped_triangles);
    end.each(imported.model.warnings, [&](auto& warning) { end.array(warning); });
}

}  // namespace twinray::importer
