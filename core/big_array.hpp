#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace twinray {

inline constexpr std::size_t huge_page_bytes = 2 << 20;

/// Asks for huge pages over as much of a range as whole ones cover. They cut the page faults of
/// filling a large array, and the address translations of tracing through it.
inline void prefer_huge_pages(void* data, std::size_t bytes) {
    if (std::align(huge_page_bytes, huge_page_bytes, data, bytes) == nullptr) return;
    madvise(data, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
}

template <class T>
struct BigAllocator {
    using value_type = T;

    T* allocate(std::size_t count) {
        void* data = ::operator new(count * sizeof(T), alignment_for(count));
        prefer_huge_pages(data, count * sizeof(T));
        return static_cast<T*>(data);
    }
    void deallocate(T* data, std::size_t count) { ::operator delete(data, alignment_for(count)); }

    void construct(T* /*place*/) {}
    bool operator==(const BigAllocator&) const = default;

private:
    static std::align_val_t alignment_for(std::size_t count) {
        return std::align_val_t(count * sizeof(T) < huge_page_bytes ? 64 : huge_page_bytes);
    }
};

/// A vector of plain data in huge pages. Growing it leaves the new elements unset, so that the
/// threads that fill them are the first to touch their memory.
template <class T>
using BigArray = std::vector<T, BigAllocator<T>>;

}  // namespace twinray
