#include <cub/device/device_radix_sort.cuh>

#include "gpu/clustering.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

std::size_t sort_bytes(unsigned count) {
    cub::DoubleBuffer<MortonCode> codes;
    cub::DoubleBuffer<std::uint32_t> faces;
    std::size_t bytes = 0;
    check(cub::DeviceRadixSort::SortPairs(nullptr, bytes, codes, faces, count), "sorting faces");
    return bytes;
}

CodedFaces launch_sort(CodedFaces list, CodedFaces spare, unsigned count, std::byte* scratch,
                       cudaStream_t stream) {
    cub::DoubleBuffer codes(list.codes, spare.codes);
    cub::DoubleBuffer faces(list.faces, spare.faces);
    std::size_t bytes = sort_bytes(count);
    check(cub::DeviceRadixSort::SortPairs(scratch, bytes, codes, faces, count, 0,
                                          8 * sizeof(MortonCode), stream),
          "sorting faces");
    return {codes.Current(), faces.Current()};
}

}  // namespace twinray::gpu
