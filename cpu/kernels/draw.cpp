#include "cpu/kernels.hpp"
#include "cpu/kernels/tile_tracer.hpp"
#include "cpu/kernels/tiles.hpp"

namespace twinray::cpu {

template <>
std::uint64_t Kernels<width>::draw_block(const WideTree<width>& tree, const Frame& frame,
                                         glm::ivec2 corner, Target target, float* kept_sums) {
    TileTracer tracer(tree);
    with_shader<Floats>(frame.program, [&]<class Shader>(std::type_identity<Shader>) {
        for_each_tile(corner, frame.size, [&](glm::ivec2 tile) {
            draw_tile<Shader>(frame, tracer, tile, target, kept_sums);
            if (Shader::refines) kept_sums += tile_rays * sums_per_pixel;
        });
    });
    return tracer.rays_traced();
}

}  // namespace twinray::cpu
