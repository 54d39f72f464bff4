#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace twinray::importer {

/// A multiplicative hash of a value's bits, for coordinates. Its high bits are the good ones.
template <class Value>
std::uint64_t hash_bits(const Value& value, std::uint64_t hash = 0) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    using Word = std::conditional_t<sizeof(Value) % 8 == 0, std::uint64_t, std::uint32_t>;
#pragma GCC unroll 4
    for (const Word word : std::bit_cast<std::array<Word, sizeof(Value) / sizeof(Word)>>(value)) {
        hash = (std::rotl(hash, 29) ^ word) * golden_ratio;
    }
    return hash;
}

/// Unlike `==`, this finds a NaN equal to itself, as a hash table needs.
template <class Value>
bool bitwise_equal(const Value& a, const Value& b) {
    return std::memcmp(&a, &b, sizeof(Value)) == 0;  // NOLINT(bugprone-suspicious-memory-*)
}

}  // namespace twinray::importer
