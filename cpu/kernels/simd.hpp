#pragma once

// The lane type of the instruction set that this file is compiled for. Intrinsics fill in what
// xsimd 8 lacks: gathers, masks as bits, and fused arithmetic on AVX-512.

#include <immintrin.h>

#include <xsimd/xsimd.hpp>

#include "core/lanes/maths.hpp"

#if defined(__AVX512F__)
#define TWINRAY_ISA avx512
#elif defined(__AVX2__)
#define TWINRAY_ISA avx2
#else
#define TWINRAY_ISA baseline
#endif

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

using Floats = xsimd::batch<float>;
using Words = xsimd::batch<std::uint32_t>;
using SignedWords = xsimd::batch<std::int32_t>;
using Flags = Floats::batch_bool_type;
inline constexpr int width = Floats::size;

/// Lane i of a mask as bit i.
TWINRAY_SHARED unsigned bits_of(Flags mask) {
#if defined(__AVX512F__)
    return mask.data;
#elif defined(__AVX2__)
    return _mm256_movemask_ps(mask.data);
#else
    return _mm_movemask_ps(mask.data);
#endif
}

template <class T>
TWINRAY_SHARED std::array<T, width> lanes_of(xsimd::batch<T> values) {
    std::array<T, width> lanes;
    values.store_unaligned(lanes.data());
    return lanes;
}

template <class T>
TWINRAY_SHARED xsimd::batch<T> load(const std::array<T, width>& row) {
    return xsimd::batch<T>::load_unaligned(row.data());
}

/// The numbers that `value(lane)` gives.
template <class T, class Value>
TWINRAY_SHARED xsimd::batch<T> each_lane(const Value& value) {
    std::array<T, width> row{};
    for (int lane = 0; lane < width; ++lane) row[lane] = static_cast<T>(value(lane));
    return load(row);
}

TWINRAY_SHARED bool is_uniform(Words values) {
    return all(bit_cast<Flags>(values == Words(lanes_of(values)[0])));
}

/// The inverse of `bits_of`; bits past the last lane are ignored.
TWINRAY_SHARED Flags flags_of(unsigned bits) {
#if defined(__AVX512F__)
    return static_cast<__mmask16>(bits);
#else
    const Words lane_bit = each_lane<std::uint32_t>([](int lane) { return 1U << lane; });
    return bit_cast<Flags>((Words(bits) & lane_bit) == lane_bit);
#endif
}

TWINRAY_SHARED float least(Floats values) {
#if defined(__AVX512F__)
    return _mm512_reduce_min_ps(values);
#else
#if defined(__AVX2__)
    __m128 x = _mm_min_ps(_mm256_castps256_ps128(values), _mm256_extractf128_ps(values, 1));
#else
    __m128 x = values;
#endif
    x = _mm_min_ps(x, _mm_movehl_ps(x, x));
    return _mm_cvtss_f32(_mm_min_ss(x, _mm_shuffle_ps(x, x, 1)));
#endif
}

TWINRAY_SHARED float greatest(Floats values) {
    return -least(-values);
}

// Distances along a ray can be ordered as integers, which more of the processor's units can do:
// only the order of negative ones changes, and those lie behind the ray.

TWINRAY_SHARED Floats nearer(Floats a, Floats b) {
#if defined(__AVX2__)
    return bit_cast<Floats>(min(bit_cast<SignedWords>(a), bit_cast<SignedWords>(b)));
#else
    return min(a, b);
#endif
}

TWINRAY_SHARED Floats farther(Floats a, Floats b) {
#if defined(__AVX2__)
    return bit_cast<Floats>(max(bit_cast<SignedWords>(a), bit_cast<SignedWords>(b)));
#else
    return max(a, b);
#endif
}

/// `nearer`, for distances that are not negative, in some lanes; the others keep `a`.
TWINRAY_SHARED Floats nearer_where(Flags lanes, Floats a, Floats b) {
#if defined(__AVX512F__)
    return _mm512_mask_min_ps(a, lanes.data, a, b);
#elif defined(__AVX2__)
    return bit_cast<Floats>(min(bit_cast<Words>(a), bit_cast<Words>(b) | ~bit_cast<Words>(lanes)));
#else
    return select(lanes, min(a, b), a);
#endif
}

/// Sets some bits in some lanes.
TWINRAY_SHARED Words with_bits(Words words, Flags lanes, Words bits) {
#if defined(__AVX512F__)
    return _mm512_mask_or_epi32(words, lanes.data, words, bits);
#else
    return words | (bit_cast<Words>(lanes) & bits);
#endif
}

/// Each lane takes the entry of the row that its index names. Higher bits of an index are ignored.
template <class T>
TWINRAY_SHARED xsimd::batch<T> permuted(const std::array<T, width>& row, Words index) {
#if defined(__AVX512F__)
    return bit_cast<xsimd::batch<T>>(
        Floats(_mm512_permutexvar_ps(index, bit_cast<Floats>(load(row)))));
#elif defined(__AVX2__)
    return bit_cast<xsimd::batch<T>>(
        Floats(_mm256_permutevar8x32_ps(bit_cast<Floats>(load(row)), index)));
#else
    const auto at = lanes_of(index);
    return each_lane<T>([&](int lane) { return row[at[lane] % width]; });
#endif
}

/// Clears each lane's highest bit, which must be below 24, and returns its number.
TWINRAY_SHARED Words take_highest_bit(Words& bits) {
    const Words exponent =
        bit_cast<Words>(xsimd::to_float(bit_cast<SignedWords>(bits))) & Words(0x7F800000U);
    bits ^= bit_cast<Words>(xsimd::to_int(bit_cast<Floats>(exponent)));
    return (exponent >> 23) - Words(127U);
}

/// Transposes the four floats that `quad(lane)` gives for each lane.
template <class Quad>
TWINRAY_SHARED std::array<Floats, 4> transposed(const Quad& quad) {
    const auto row = [&](int i) -> Floats {
#if defined(__AVX512F__)
        const __m512 low = _mm512_castps256_ps512(_mm256_set_m128(quad(i + 4), quad(i)));
        return _mm512_insertf32x8(low, _mm256_set_m128(quad(i + 12), quad(i + 8)), 1);
#elif defined(__AVX2__)
        return _mm256_set_m128(quad(i + 4), quad(i));
#else
        return quad(i);
#endif
    };
    // Unlike xsimd's zips, these stay within each 128 bits.
    const auto zip = [](Floats a, Floats b) -> std::array<Floats, 2> {
#if defined(__AVX512F__)
        return {_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b)};
#elif defined(__AVX2__)
        return {_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)};
#else
        return {_mm_unpacklo_ps(a, b), _mm_unpackhi_ps(a, b)};
#endif
    };
    const auto even = zip(row(0), row(2));
    const auto odd = zip(row(1), row(3));
    const auto front = zip(even[0], odd[0]);
    const auto back = zip(even[1], odd[1]);
    return {front[0], front[1], back[0], back[1]};
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu

/// See `Lanes<float>` for what each member does.
template <>
struct twinray::Lanes<twinray::cpu::Floats> {
    using Floats = cpu::Floats;
    using Int = cpu::Words;
    using Mask = cpu::Flags;
    static constexpr int count = cpu::width;

    TWINRAY_SHARED static Int to_int(Floats x) { return bit_cast<Int>(xsimd::to_int(x)); }
    TWINRAY_SHARED static Floats to_float(Int i) {
        return xsimd::to_float(bit_cast<cpu::SignedWords>(i));
    }

    TWINRAY_SHARED static Floats multiply_subtract(Floats a, Floats b, Floats c) {
#if defined(__AVX512F__)
        return _mm512_fmsub_ps(a, b, c);
#else
        return xsimd::fms(a, b, c);
#endif
    }

    /// The hardware's estimate, and one Newton step.
    TWINRAY_SHARED static Floats rsqrt(Floats x) {
#if defined(__AVX512F__)
        const Floats guess = _mm512_rsqrt14_ps(x);
#elif defined(__AVX2__)
        const Floats guess = _mm256_rsqrt_ps(x);
#else
        const Floats guess = _mm_rsqrt_ps(x);
#endif
        return guess + guess * (0.5F - 0.5F * guess * (x * guess));
    }

    TWINRAY_SHARED static Mask less(Int a, Int b) {
        return bit_cast<Mask>(bit_cast<cpu::SignedWords>(a) < bit_cast<cpu::SignedWords>(b));
    }

    TWINRAY_SHARED static Floats load(const float* from) {
        return Floats::load_unaligned(from);
    }
    TWINRAY_SHARED static void store(float* to, Floats x) {
        x.store_unaligned(to);
    }

    TWINRAY_SHARED static std::uint32_t first(Int values, Mask lanes) {
        return cpu::lanes_of(values)[__builtin_ctz(cpu::bits_of(lanes))];
    }

    TWINRAY_SHARED static Mask any_byte_further_than(Int a, Int b, int limit) {
        using Bytes = xsimd::batch<std::uint8_t>;
        const auto p = bit_cast<Bytes>(a);
        const auto q = bit_cast<Bytes>(b);
        const Bytes allowed(static_cast<std::uint8_t>(limit));
        const Bytes excess = max(max(p, q) - min(p, q), allowed) - allowed;
        return !bit_cast<Mask>(bit_cast<Int>(excess) == Int(0U));
    }

    TWINRAY_SHARED static Int gather(const std::uint32_t* words, Int index) {
#if defined(__AVX512F__)
        return _mm512_i32gather_epi32(index, words, 4);
#elif defined(__AVX2__)
        return _mm256_i32gather_epi32(reinterpret_cast<const int*>(words), index, 4);
#else
        const auto at = cpu::lanes_of(index);
        return {words[at[0]], words[at[1]], words[at[2]], words[at[3]]};
#endif
    }

    TWINRAY_SHARED static Vec3<Floats> gather(const glm::vec3* vectors, Int index) {
        const auto at = cpu::lanes_of(index);
        const auto columns = cpu::transposed([&](int lane) {
            const glm::vec3& v = vectors[at[lane]];
            return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadu_si64(&v)), _mm_load_ss(&v.z));
        });
        return {columns[0], columns[1], columns[2]};
    }

    /// GCC 12 deletes a function that does nothing but `__builtin_prefetch`.
    TWINRAY_SHARED static void prefetch(const void* address) {
        asm volatile("prefetcht0 %a0" : : "p"(address));
    }

    /// Shows `visit` each lane's value, unless all are the same.
    template <class Visit>
    TWINRAY_SHARED static void for_each_varied(Int values, const Visit& visit) {
        if (cpu::is_uniform(values)) return;
        for (const std::uint32_t value : cpu::lanes_of(values)) visit(value);
    }

    template <class Record>
    TWINRAY_SHARED static std::array<Floats, 8> gather_record(const Record* records, Int index) {
        const auto at = cpu::lanes_of(index);
        if (cpu::is_uniform(index)) {
            const auto* w = reinterpret_cast<const float*>(records + at[0]);
            return {w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]};
        }
        const auto half = [&](int first_word) {
            return cpu::transposed([&](int lane) {
                return _mm_load_ps(reinterpret_cast<const float*>(records + at[lane]) + first_word);
            });
        };
        const auto front = half(0);
        const auto back = half(4);
        return {front[0], front[1], front[2], front[3], back[0], back[1], back[2], back[3]};
    }
};
