#pragma once

#include <array>

#include "core/film/passes.hpp"
#include "gpu/launch.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// Keeps a film in device memory, and queues its passes on a stream.
class CudaFilmDevice final : public FilmDevice {
public:
    explicit CudaFilmDevice(cudaStream_t stream) : stream_(stream) {}

    void* reserve(Store store, std::size_t bytes) override {
        return stores_.at(store).reserve<std::byte>(bytes);
    }

    void copy(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "keeping a pose");
    }

    void run(const FilmPass& pass, Size size) override { launch_film_pass(pass, size, stream_); }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t bytes = 0;
        for (const Buffer& buffer : stores_) bytes += buffer.bytes();
        return bytes;
    }

private:
    cudaStream_t stream_;
    std::array<Buffer, stores> stores_;
};

}  // namespace twinray::gpu
