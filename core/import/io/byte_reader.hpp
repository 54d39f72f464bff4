#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "core/import/error.hpp"

namespace twinray::importer {

/// The value stored at an address of any alignment.
template <class Value>
Value load(const char* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Reads binary data from front to back, and throws on reaching its end too soon.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t left() const { return bytes_.size(); }

    std::string_view take(std::size_t count) {
        if (count > left()) fail("it is cut short: {} more bytes should follow", count - left());
        const std::string_view taken(bytes_.data(), count);
        bytes_.remove_prefix(count);
        return taken;
    }

    template <class Value>
    Value read(std::endian order = std::endian::little) {
        auto raw = load<std::array<char, sizeof(Value)>>(take(sizeof(Value)).data());
        if (order != std::endian::native) std::reverse(raw.begin(), raw.end());
        return std::bit_cast<Value>(raw);
    }

private:
    std::string_view bytes_;
};

}  // namespace twinray::importer
