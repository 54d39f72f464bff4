#include "cpu/kernels.hpp"
#include "cpu/kernels/path_pool.hpp"
#include "cpu/kernels/tile_tracer.hpp"
#include "cpu/kernels/tiles.hpp"

namespace twinray::cpu {
namespace {

/// Tests all of a block's camera rays as one frustum. If they meet nothing, paints the block black
/// and returns how many they are.
TWINRAY_FLATTEN int draw_if_empty(const FrameParams& frame, TileTracer& tracer, glm::ivec2 corner,
                                  ImageView target) {
    const Vec2<Floats> corners(
        each_lane<float>([&](int lane) { return corner.x + lane % 2 * block_side; }),
        each_lane<float>([&](int lane) { return corner.y + lane / 2 % 2 * block_side; }));
    if (!tracer.is_clear_between(camera_ray(frame, corners, Flags(true)))) return 0;
    const int columns = std::min(frame.size.width - corner.x, int{block_side});
    const int rows = std::min(frame.size.height - corner.y, int{block_side});
    const Words black(0xFF000000U);
    for (int y = corner.y; y < corner.y + rows; ++y) {
        Pixel* row = target.row(y) + corner.x;
        int x = 0;
        for (; x + width <= columns; x += width) black.store_unaligned(row + x);
        for (; x < columns; ++x) row[x] = lanes_of(black)[0];
    }
    return columns * rows;
}

/// Out of line, so that the other shaders' stacks stay small and close to the tracer.
template <class Shader>
[[gnu::noinline]] void refine_block(const FrameParams& frame, TileTracer& tracer, glm::ivec2 corner,
                                    const SampleMeans& film, const std::stop_token& stop) {
    const FlushDenormals flush;
    PathPool<Shader, TileTracer> pool(frame, tracer, corner);
    for (int i = 0; i < frame.samples.count; ++i)
        pool.add_sample_to(film, frame.samples.first + i, stop);
}

}  // namespace

template <>
DrawnBlock Kernels<width>::draw_block(const WideBvh<width>& bvh, const FrameParams& frame,
                                      glm::ivec2 corner, ImageView target, const SampleMeans& film,
                                      Observation* observation, const std::stop_token& stop) {
    TileTracer tracer(bvh, frame, observation);
    return with_shader<Floats>(
        frame.shader, [&]<class Shader>(std::type_identity<Shader>) -> DrawnBlock {
            if (Shader::black_background) {
                const int pixels = draw_if_empty(frame, tracer, corner, target);
                if (pixels != 0)
                    return {static_cast<std::uint64_t>(pixels) * frame.samples.count, true};
            }
            if constexpr (Shader::refines) {
                refine_block<Shader>(frame, tracer, corner, film, stop);
            } else {
                for_each_tile(corner, frame.size, [&](glm::ivec2 tile) {
                    if (stop.stop_requested()) return;
                    draw_tile<Shader>(frame, tracer, tile, target, film);
                });
            }
            return {tracer.rays_traced(), false};
        });
}

}  // namespace twinray::cpu
