#include "core/mlaa/blend.hpp"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

static_assert(mlaa::word_bits == warp_size);

/// A block of threads works on a square of pixels one word wide, and each warp on some of its rows.
constexpr int warps_per_square = 4;
constexpr int rows_per_warp = mlaa::word_bits / warps_per_square;

/// Finds a square's edges, and copies its pixels to the target, where most of them stay.
__global__ void edge_kernel(ImageView source, Size size, mlaa::Edges edges, ImageView target) {
    const int x = blockIdx.x * mlaa::word_bits + lane();
    const int top = blockIdx.y * mlaa::word_bits + threadIdx.y * rows_per_warp;
    // The last row and column repeat past the picture, where they make no edge.
    const auto pixel = [&](int column, int row) {
        return __ldg(source.row(::min(row, size.height - 1)) + ::min(column, size.width - 1));
    };
    std::array<Pixel, rows_per_warp + 1> column;
    std::array<Pixel, rows_per_warp> next_column;
    for (int i = 0; i <= rows_per_warp; ++i) column[i] = pixel(x, top + i);
    for (int i = 0; i < rows_per_warp; ++i) next_column[i] = pixel(x + 1, top + i);

    unsigned right_of_column = 0;
    for (int i = 0; i < rows_per_warp; ++i) {
        const bool inside = x < size.width && top + i < size.height;
        const bool beside = inside && mlaa::differ<float>(column[i], next_column[i]);
        const unsigned below =
            __ballot_sync(whole_warp, inside && mlaa::differ<float>(column[i], column[i + 1]));
        const unsigned right = __ballot_sync(whole_warp, beside);
        right_of_column |= unsigned{beside} << i;
        if (inside) target.row(top + i)[x] = column[i];
        if (lane() == 0) {
            edges.below.word(top + i, blockIdx.x) = below;
            edges.right_in_rows.word(top + i, blockIdx.x) = right;
        }
    }
    static_assert(rows_per_warp == 8, "each warp writes one byte of a column's word");
    reinterpret_cast<std::uint8_t*>(&edges.right.word(x, blockIdx.y))[threadIdx.y] =
        right_of_column;
}

/// Lists a square's pixels that touch an edge, so that whole warps blend them.
__global__ void blend_kernel(ImageView source, mlaa::Edges edges, ImageView target) {
    __shared__ std::uint16_t listed[mlaa::word_bits * mlaa::word_bits];
    __shared__ int count;
    const glm::ivec2 corner = glm::ivec2(blockIdx.x, blockIdx.y) * mlaa::word_bits;
    if (threadIdx.y == 0) {
        unsigned touched = edges.touched(corner.y + lane(), blockIdx.x);
        int end = running_sum(__popc(touched));
        if (lane() == warp_size - 1) count = end;
        for (; touched != 0; touched &= touched - 1) {
            listed[--end] = lane() * mlaa::word_bits + __ffs(static_cast<int>(touched)) - 1;
        }
    }
    __syncthreads();
    for (int i = threadIdx.y * warp_size + lane(); i < count; i += warps_per_square * warp_size) {
        const glm::ivec2 p =
            corner + glm::ivec2(listed[i] % mlaa::word_bits, listed[i] / mlaa::word_bits);
        target.row(p.y)[p.x] = mlaa::blend_pixel(edges, source, p.x, p.y);
    }
}

}  // namespace

void launch_mlaa(ImageView source, Size size, const mlaa::Edges& edges, ImageView target,
                 cudaStream_t stream) {
    const dim3 squares(pieces_to_cover(size.width, mlaa::word_bits),
                       pieces_to_cover(size.height, mlaa::word_bits));
    const dim3 threads(warp_size, warps_per_square);
    launch(edge_kernel, squares, threads, stream, source, size, edges, target);
    launch(blend_kernel, squares, threads, stream, source, edges, target);
}

}  // namespace twinray::gpu
