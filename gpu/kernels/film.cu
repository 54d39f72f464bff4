#include "core/film/passes.hpp"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int block_rows = 8;

template <class Pass>
__global__ void __launch_bounds__(warp_size* block_rows)
    film_kernel(const __grid_constant__ Pass pass, Size size) {
    const glm::ivec2 p(blockIdx.x * warp_size + threadIdx.x, blockIdx.y * block_rows + threadIdx.y);
    if (p.x < size.width && p.y < size.height) pass.template run<float>(p);
}

}  // namespace

void launch_film_pass(const FilmPass& pass, Size size, cudaStream_t stream) {
    const dim3 blocks(pieces_to_cover(size.width, warp_size),
                      pieces_to_cover(size.height, block_rows));
    std::visit(
        [&]<class Pass>(const Pass& kind) {
            launch(film_kernel<Pass>, blocks, dim3(warp_size, block_rows), stream, kind, size);
        },
        pass.kind);
}

}  // namespace twinray::gpu
