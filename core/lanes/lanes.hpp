#pragma once

// Shared code is a template on a lane type F: `float` in a CUDA thread, a SIMD batch on the CPU.
// This file is what it may use on one; `cpu/kernels/simd.hpp` supplies the same for batches.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

/// Marks code that both engines compile. Inlining it also keeps one instruction set's copy from
/// being linked into another's; `TWINRAY_FLATTEN` does the same for the library code that a
/// function calls.
#ifdef __CUDACC__
#define TWINRAY_SHARED __host__ __device__ __forceinline__
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TWINRAY_SHARED inline  // Inlined and instrumented, a shader takes many minutes to compile.
#define TWINRAY_FLATTEN
#else
#define TWINRAY_FLATTEN [[gnu::flatten]]
#define TWINRAY_SHARED [[gnu::always_inline]] inline
#endif

namespace twinray {

/// Marks shared code that is too large to repeat wherever it is called. Its lane type tells each
/// set's copy apart.
#ifdef __CUDACC__
#define TWINRAY_RARE TWINRAY_SHARED

#else
#define TWINRAY_RARE [[gnu::noinline]] TWINRAY_FLATTEN

#endif

/// Keeps a loop with a large body from being unrolled.
#if defined(__CUDA_ARCH__)
#define TWINRAY_KEEP_LOOP _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define TWINRAY_KEEP_LOOP
#else
#define TWINRAY_KEEP_LOOP _Pragma("GCC unroll 1")
#endif

template <class F>
struct Lanes;

template <>
struct Lanes<float> {
    using Int = std::uint32_t;
    using Mask = bool;
    static constexpr int count = 1;

    /// Both conversions treat the integer as signed.
    TWINRAY_SHARED static Int to_int(float x) { return static_cast<std::int32_t>(x); }
    TWINRAY_SHARED static float to_float(Int i) {
        return static_cast<float>(static_cast<std::int32_t>(i));
    }

    /// a * b - c, the same way wherever it is used: rounded once if the hardware can.
    TWINRAY_SHARED static float multiply_subtract(float a, float b, float c) {
        return fmaf(a, b, -c);
    }

    /// 1 / sqrt(x), within a few units in the last place.
    TWINRAY_SHARED static float rsqrt(float x) { return 1 / sqrtf(x); }

    /// As signed numbers.
    TWINRAY_SHARED static Mask less(Int a, Int b) {
        return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
    }

    TWINRAY_SHARED static float load(const float* from) { return *from; }
    TWINRAY_SHARED static void store(float* to, float x) { *to = x; }

    /// The value in the first lane of a mask that is not empty.
    TWINRAY_SHARED static std::uint32_t first(Int values, Mask /*lanes*/) { return values; }

    /// Whether any of the four bytes of `a` is more than `limit` from its partner in `b`.
    TWINRAY_SHARED static Mask any_byte_further_than(Int a, Int b, int limit) {
        bool further = false;
        for (int shift = 0; shift < 32; shift += 8) {
            const int gap = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
            further |= gap > limit || gap < -limit;
        }
        return further;
    }

    TWINRAY_SHARED static Int gather(const std::uint32_t* words, Int index) { return words[index]; }
    TWINRAY_SHARED static glm::vec3 gather(const glm::vec3* vectors, Int index) {
        return vectors[index];
    }
    /// Reads a record of eight words.
    template <class Record>
    TWINRAY_SHARED static std::array<float, 8> gather_record(const Record* records, Int index) {
        const Record record = records[index];
        return std::bit_cast<std::array<float, 8>>(record);
    }
};

template <class F>
using Int = typename Lanes<F>::Int;
template <class F>
using Mask = typename Lanes<F>::Mask;
template <class F>
using Vec2 = glm::vec<2, F>;
template <class F>
using Vec3 = glm::vec<3, F>;
template <class F>
using Vec4 = glm::vec<4, F>;

// xsimd has these names for batches.
// clang-format off
TWINRAY_SHARED bool any(bool mask) { return mask; }
TWINRAY_SHARED float select(bool mask, float a, float b) { return mask ? a : b; }
TWINRAY_SHARED float min(float a, float b) { return fminf(a, b); }
TWINRAY_SHARED float max(float a, float b) { return fmaxf(a, b); }
TWINRAY_SHARED float abs(float x) { return fabsf(x); }
TWINRAY_SHARED float floor(float x) { return floorf(x); }
TWINRAY_SHARED float sqrt(float x) { return sqrtf(x); }
// clang-format on

using std::bit_cast;

/// A batch is cast by its register, which keeps it out of memory.
template <class To, template <class, class> class Batch, class T, class Architecture>
TWINRAY_SHARED To bit_cast(const Batch<T, Architecture>& from) {
    return To(typename To::register_type(from.data));
}

template <class F>
TWINRAY_SHARED Int<F> select_int(const Mask<F>& mask, const Int<F>& a, const Int<F>& b) {
    return bit_cast<Int<F>>(select(mask, bit_cast<F>(a), bit_cast<F>(b)));
}

/// Calls `visit(value, lanes)` once for each value in the given lanes, so that it can treat what
/// the value names, such as a material, as uniform.
template <class F, class Visit>
TWINRAY_SHARED void for_each_distinct(const Int<F>& values, Mask<F> lanes, const Visit& visit) {
    while (any(lanes)) {
        const std::uint32_t value = Lanes<F>::first(values, lanes);
        const Mask<F> same = lanes && bit_cast<Mask<F>>(values == Int<F>(value));
        visit(value, same);
        lanes = lanes && !same;
    }
}

}  // namespace twinray
