#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace twinray::importer {

/// A multiplicative hash of a value's bits, for coordinates. Its high bits are the good ones.
template <class Value>
std::uint64_t hash_bits(const Value& value, std::uint64_t hash = 0) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof(Value) / 4>>(value)) {
        hash = (std::rotl(hash, 29) ^ word) * golden_ratio;
    }
    return hash;
}

/// Unlike `==`, this finds a NaN equal to itself, as a hash table needs.
template <class Value>
bool same_bits(const Value& a, const Value& b) {
    return __builtin_memcmp(&a, &b, sizeof(Value)) == 0;  // NOLINT(bugprone-suspicious-memory-*)
}

}  // namespace twinray::importer
