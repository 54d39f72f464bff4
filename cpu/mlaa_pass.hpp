#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cpu/kernels.hpp"
#include "cpu/thread_pool.hpp"

namespace twinray::cpu {

/// Runs MLAA on a picture in place. New colours are listed first and written after all are known,
/// so that order cannot matter and the many pixels that stay are not copied.
template <int width>
class MlaaPass {
public:
    void smooth(ImageView picture, Size size, std::span<const DrawnBlock> drawn, ThreadPool& pool,
                const std::stop_token& stop) {
        edge_words_.resize(mlaa::Edges::words_for(size));
        const mlaa::Edges edges(size, edge_words_.data());
        const Blocks blocks(size);
        const auto blank = [&](int i) { return i >= blocks.count() || drawn[i].blank; };
        const int pieces = pieces_to_cover(blocks.count(), blocks_per_piece);
        const auto end_of = [&](int piece) {
            return std::min((piece + 1) * blocks_per_piece, blocks.count());
        };
        pool.share(pieces, stop, [&](int piece) {
            for (int i = piece * blocks_per_piece; i < end_of(piece); ++i) {
                if (blank(i) && blank(i + 1) && blank(i + blocks.across)) {
                    edges.clear_square(blocks.corner(i).x, blocks.corner(i).y);
                } else {
                    Kernels<width>::find_edges(picture, size, blocks.corner(i), edges);
                }
            }
        });

        changes_.resize(pieces);
        pool.share(pieces, stop, [&](int piece) {
            BigArray<Change>& list = changes_[piece];
            list.clear();
            list.resize(std::size_t{blocks_per_piece} * block_side * block_side);
            Change* end = list.data();
            for (int i = piece * blocks_per_piece; i < end_of(piece); ++i)
                end = Kernels<width>::blend_block(edges, picture, size, blocks.corner(i), end);
            list.resize(end - list.data());
        });
        pool.share(pieces, stop, [&](int piece) {
            for (const Change& change : changes_[piece])
                picture.row(change.y)[change.x] = change.pixel;
        });
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t bytes = edge_words_.size() * sizeof(std::uint32_t);
        for (const auto& list : changes_) bytes += list.size() * sizeof(Change);
        return bytes;
    }

private:
    static constexpr int blocks_per_piece = 8;

    std::vector<std::uint32_t> edge_words_;
    std::vector<BigArray<Change>> changes_;
};

}  // namespace twinray::cpu
