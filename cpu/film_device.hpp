#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "core/big_array.hpp"
#include "core/film/passes.hpp"
#include "cpu/kernels.hpp"
#include "cpu/thread_pool.hpp"

namespace twinray::cpu {

/// Keeps a film in host memory, and shares each pass's rows among threads.
template <int width>
class HostFilmDevice final : public FilmDevice {
public:
    /// For the passes from now on.
    void use(ThreadPool& pool, std::stop_token stop) {
        pool_ = &pool;
        stop_ = std::move(stop);
    }

    void* reserve(Store store, std::size_t bytes) override {
        BigArray<std::byte>& block = stores_.at(store);
        if (bytes > block.size()) {
            block = BigArray<std::byte>();
            block.resize(bytes);
        }
        return block.data();
    }

    void copy(void* to, const void* from, std::size_t bytes) override {
        std::memcpy(to, from, bytes);
    }

    void run(const FilmPass& pass, Size size) override {
        constexpr int rows_per_piece = 16;
        pool_->share(pieces_to_cover(size.height, rows_per_piece), stop_, [&](int piece) {
            const int first = piece * rows_per_piece;
            Kernels<width>::run_film_pass(pass, size.width, first,
                                          std::min(first + rows_per_piece, size.height));
        });
    }

    [[nodiscard]] std::size_t bytes() const {
        return std::apply([](const auto&... blocks) { return total_bytes(blocks...); }, stores_);
    }

private:
    std::array<BigArray<std::byte>, stores> stores_;
    ThreadPool* pool_ = nullptr;
    std::stop_token stop_;
};

}  // namespace twinray::cpu
