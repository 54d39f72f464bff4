#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "os/mapped_file.hpp"

namespace twinray {

template <class T>
struct BigAllocator {
    using value_type = T;

    T* allocate(std::size_t count) {
        void* data = ::operator new(count * sizeof(T), alignment_for(count));
        os::prefer_huge_pages(data, count * sizeof(T));
        return static_cast<T*>(data);
    }
    void deallocate(T* data, std::size_t count) { ::operator delete(data, alignment_for(count)); }

    void construct(T* /*place*/) {}
    bool operator==(const BigAllocator&) const = default;

private:
    static std::align_val_t alignment_for(std::size_t count) {
        return std::align_val_t(count * sizeof(T) < os::huge_page_bytes ? 64 : os::huge_page_bytes);
    }
};

/// A vector of plain data in huge pages. Growing it leaves the new elements unset, so that the
/// threads that fill them are the first to touch their memory.
template <class T>
using BigArray = std::vector<T, BigAllocator<T>>;

template <class... Arrays>
std::size_t total_bytes(const Arrays&... arrays) {
    return ((arrays.size() * sizeof(typename Arrays::value_type)) + ...);
}

}  // namespace twinray
