#pragma once

// Declares what we use of CUB, whose own headers only nvcc can read. Never compiled.

#include <cuda_runtime.h>

#include <cstddef>

namespace cub {

template <class T>
struct DoubleBuffer {
    DoubleBuffer();
    DoubleBuffer(T* current, T* alternate);
    T* Current();
};

struct DeviceRadixSort {
    template <class Key, class Value>
    static cudaError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                 DoubleBuffer<Value>& values, unsigned count, int first_bit = 0,
                                 int end_bit = 0, cudaStream_t stream = nullptr);
};

}  // namespace cub
