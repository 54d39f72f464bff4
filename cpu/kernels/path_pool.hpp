#pragma once

#include <array>
#include <stop_token>

#include "core/shading/pixels.hpp"
#include "cpu/kernels/tiles.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// Copies some lanes of a group to consecutive lanes of another, in their order.
class LaneCopy {
public:
    /// They go to lane `first` and on, and must fit. The lanes after them are spoilt.
    TWINRAY_SHARED LaneCopy(unsigned lanes, int first) : written_(flags_of(~0U << first)) {
        std::array<std::uint32_t, width> sources{};
        for_each_bit(lanes, [&](unsigned lane) { sources[first++] = lane; });
        sources_ = load(sources);
    }

    TWINRAY_SHARED void operator()(const Floats& from, Floats& to) const {
        to = select(written_, permuted(lanes_of(from), sources_), to);
    }
    TWINRAY_SHARED void operator()(const Words& from, Words& to) const {
        to = select_int<Floats>(written_, permuted(lanes_of(from), sources_), to);
    }
    TWINRAY_SHARED void operator()(const Flags& from, Flags& to) const {
        const Floats numbers = select(from, Floats(1.0F), Floats(0.0F));
        to =
            (written_ && permuted(lanes_of(numbers), sources_) > Floats(0.0F)) || (to && !written_);
    }
    TWINRAY_SHARED void operator()(const Vec3<Floats>& from, Vec3<Floats>& to) const {
        (*this)(from.x, to.x);
        (*this)(from.y, to.y);
        (*this)(from.z, to.z);
    }

private:
    Flags written_;
    Words sources_;
};

/// The paths of one sample in each pixel of a block. They end at very different depths, so after
/// each bounce those that go on are packed into full tiles.
template <class Shader, class Tracer>
class PathPool {
public:
    PathPool(const FrameParams& frame, Tracer& tracer, glm::ivec2 block)
        : frame_(frame), tracer_(tracer) {
        for_each_tile(block, frame.size, [&](glm::ivec2 tile) { corners_[tile_count_++] = tile; });
    }

    /// Adds nothing after `stop`.
    void add_sample_to(const SampleMeans& film, int sample, const std::stop_token& stop) {
        int filled = tile_count_;
        for (int depth = 0; filled > 0 && !stop.stop_requested(); ++depth) {
            packed_ = 0;
            for (int tile = 0; tile < filled; ++tile) {
                if (depth == 0) start(tile, sample);
                advance(tile, depth);
            }
            filled = pieces_to_cover(packed_, tile_rays);
            for (int g = 0; g < filled * tile_groups; ++g)
                tiles_[g / tile_groups].rays[g % tile_groups].live =
                    lanes_below(packed_ - g * width);
        }
        for (int tile = 0; tile < tile_count_ && !stop.stop_requested(); ++tile)
            finish(tile, sample, film);
    }

private:
    static constexpr int most_tiles = block_side * block_side / tile_rays;

    struct Tile {
        TileRays rays;
        Groups<typename Shader::Path, Tracer> paths;
        /// Where in `results_` each path ends up.
        Groups<Words, Tracer> slots;
    };

    TWINRAY_SHARED static Flags lanes_below(int count) {
        return Lanes<Floats>::less(lane_numbers(), Words(count));
    }
    TWINRAY_SHARED static Words lane_numbers() {
        return each_lane<std::uint32_t>([](int lane) { return lane; });
    }

    [[gnu::noinline]] TWINRAY_FLATTEN void start(int number, int sample) {
        Tile& tile = tiles_[number];
        start_sample<Shader, Shader, Tracer>(frame_, pixels_of(corners_[number]), sample, tile.rays,
                                             tile.paths);
        for (int g = 0; g < tile_groups; ++g)
            tile.slots[g] = lane_numbers() + Words(number * tile_rays + g * width);
    }

    [[gnu::noinline]] TWINRAY_FLATTEN void advance(int number, int depth) {
        Tile& tile = tiles_[number];
        const RaySet before = rays_where([&](int g) { return tile.rays[g].live; });
        advance_paths<Shader>(frame_, tracer_, depth, tile.rays, tile.paths);
        const RaySet after = rays_where([&](int g) { return tile.rays[g].live; });
        for (int g = 0; g < tile_groups; ++g) {
            keep_results(tile, g, lanes_in_group(before & ~after, g));
            pack(tile, g, lanes_in_group(after, g));
        }
    }

    TWINRAY_SHARED void keep_results(const Tile& tile, int group, unsigned ended) {
        if (ended == 0) return;
        const Vec4<Floats> light = Shader::result(tile.paths[group]);
        const std::array channels{lanes_of(light.x), lanes_of(light.y), lanes_of(light.z),
                                  lanes_of(light.w)};
        const auto slots = lanes_of(tile.slots[group]);
        for_each_bit(ended, [&](unsigned lane) {
            for (int c = 0; c < 4; ++c) results_[c][slots[lane]] = channels[c][lane];
        });
    }

    /// Appends to the packed paths, which never reach past the group that is read.
    TWINRAY_SHARED void pack(const Tile& from, int group, unsigned lanes) {
        while (lanes != 0) {
            unsigned later = lanes;
            for (int room = width - packed_ % width; room > 0 && later != 0; --room)
                later &= later - 1;
            const LaneCopy copy(lanes ^ later, packed_ % width);
            Tile& to = tiles_[packed_ / tile_rays];
            const int g = packed_ % tile_rays / width;
            from.rays[group].copy_to(to.rays[g], copy);
            from.paths[group].copy_to(to.paths[g], copy);
            copy(from.slots[group], to.slots[g]);
            packed_ += __builtin_popcount(lanes ^ later);
            lanes = later;
        }
    }

    [[gnu::noinline]] TWINRAY_FLATTEN void finish(int number, int sample, const SampleMeans& film) {
        Groups<Vec4<Floats>, Tracer> light;
        for (int g = 0; g < tile_groups; ++g) {
            const auto channel = [&](int c) {
                return Floats::load_unaligned(&results_[c][number * tile_rays + g * width]);
            };
            light[g] = {channel(0), channel(1), channel(2), channel(3)};
        }
        add_sample<Shader>(frame_, tracer_, pixels_of(corners_[number]), sample, light, film);
    }

    const FrameParams& frame_;
    Tracer& tracer_;
    std::array<glm::ivec2, most_tiles> corners_;
    int tile_count_ = 0;
    std::array<Tile, most_tiles> tiles_;
    int packed_ = 0;
    /// Red, green, blue and alpha.
    std::array<std::array<float, std::size_t{most_tiles} * tile_rays>, 4> results_{};
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
