#pragma once

#include <array>
#include <cstring>

#include "core/frame/image.hpp"
#include "core/lanes/maths.hpp"

namespace twinray {

/// A tracer's group of lanes is this many pixels wide, and as tall as it takes. A film pass's lanes
/// are a *run* of pixels in one row.
inline constexpr int group_columns = 4;

/// The columns of the run that starts at `x`.
template <class F>
TWINRAY_SHARED F columns_from(int x) {
    std::array<float, Lanes<F>::count> offsets{};
    for (int lane = 0; lane < Lanes<F>::count; ++lane) offsets[lane] = static_cast<float>(lane);
    return Lanes<F>::load(offsets.data()) + static_cast<float>(x);
}

/// A picture of floats in an engine's memory. For single lanes a pixel's channels lie together, so
/// that one instruction reads them. For batches each row holds one channel after another.
template <int channels>
class Layer {
public:
    template <class F>
    using Value = glm::vec<channels, F>;

    /// How far to the side of the picture a run may start, and how many floats must lie before and
    /// after the layer for that.
    static constexpr int margin = 64;

    Layer() = default;
    Layer(float* values, Size size) : values_(values), size_(size), pitch_(pitch_for(size)) {}

    /// Rows and columns are padded, so that whole runs and groups can be written.
    static std::size_t floats_for(Size size) {
        constexpr int tile_rows = 8;
        return Size{pitch_for(size), pieces_to_cover(size.height, tile_rows) * tile_rows}.area() *
               channels;
    }

    [[nodiscard]] TWINRAY_SHARED bool exists() const { return values_ != nullptr; }

    /// A run, with zeros for pixels outside the picture.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED Value<F> read(glm::ivec2 p) const {
        Value<F> value(F(0.0F));
        if (static_cast<unsigned>(p.y) >= static_cast<unsigned>(size_.height)) return value;
        if constexpr (Lanes<F>::count == 1) {
            if (static_cast<unsigned>(p.x) < static_cast<unsigned>(size_.width))
                value = record(p).value;
        } else {
            const F x = columns_from<F>(p.x);
            const Mask<F> inside = x >= F(0.0F) && x < F(static_cast<float>(size_.width));
            for (int c = 0; c < channels; ++c)
                value[c] = select(inside, Lanes<F>::load(row_of(p, c)), F(0.0F));
        }
        return value;
    }

    template <class F>
    TWINRAY_SHARED void write(glm::ivec2 p, const Value<F>& value) const {
        if constexpr (Lanes<F>::count == 1) {
            record(p) = {value};
        } else {
            for (int c = 0; c < channels; ++c) Lanes<F>::store(row_of(p, c), value[c]);
        }
    }

    template <class F>
    [[nodiscard]] TWINRAY_SHARED Value<F> read_group(glm::ivec2 corner) const {
        if constexpr (Lanes<F>::count == 1) {
            return record(corner).value;
        } else {
            Value<F> value;
            for (int c = 0; c < channels; ++c) {
                std::array<float, Lanes<F>::count> lanes;
                for (int row = 0; row < Lanes<F>::count / group_columns; ++row) {
                    std::memcpy(&lanes[row * group_columns], row_of({corner.x, corner.y + row}, c),
                                group_columns * sizeof(float));
                }
                value[c] = Lanes<F>::load(lanes.data());
            }
            return value;
        }
    }

    template <class F>
    TWINRAY_SHARED void write_group(glm::ivec2 corner, const Value<F>& value) const {
        if constexpr (Lanes<F>::count == 1) {
            record(corner) = {value};
        } else {
            for (int c = 0; c < channels; ++c) {
                std::array<float, Lanes<F>::count> lanes;
                Lanes<F>::store(lanes.data(), value[c]);
                for (int row = 0; row < Lanes<F>::count / group_columns; ++row) {
                    std::memcpy(row_of({corner.x, corner.y + row}, c), &lanes[row * group_columns],
                                group_columns * sizeof(float));
                }
            }
        }
    }

    /// Any pixel of the picture for each lane.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED Value<F> gather(const Int<F>& x, const Int<F>& y) const {
        if constexpr (Lanes<F>::count == 1) {
            return record(glm::ivec2(x, y)).value;
        } else {
            const Int<F> index = y * Int<F>(pitch_ * channels) + x;
            Value<F> value;
            for (int c = 0; c < channels; ++c) {
                const auto* words = reinterpret_cast<const std::uint32_t*>(row_of({0, 0}, c));
                value[c] = bit_cast<F>(Lanes<F>::gather(words, index));
            }
            return value;
        }
    }

private:
    struct alignas(channels * sizeof(float)) Record {
        Value<float> value;
    };

    /// An odd number of cache lines, so that rows do not compete for the same sets of the cache.
    static int pitch_for(Size size) {
        constexpr int line = 16;
        return (pieces_to_cover(size.width, line) | 1) * line;
    }
    [[nodiscard]] TWINRAY_SHARED Record& record(glm::ivec2 p) const {
        return reinterpret_cast<Record*>(values_)[p.y * pitch_ + p.x];
    }
    [[nodiscard]] TWINRAY_SHARED float* row_of(glm::ivec2 p, int channel) const {
        return values_ + ((p.y * channels + channel) * pitch_ + p.x);
    }

    float* values_ = nullptr;
    Size size_;
    int pitch_ = 0;
};

}  // namespace twinray
