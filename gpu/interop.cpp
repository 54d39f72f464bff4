#include <cuda_gl_interop.h>

#include "gpu/cuda_engine.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {
namespace {

class RegisteredBuffer final : public SharedBuffer {
public:
    explicit RegisteredBuffer(cudaGraphicsResource_t resource) : resource_(resource) {}

    Pixel* map() override {
        cudaGraphicsResource_t resource = resource_.get();
        check(cudaGraphicsMapResources(1, &resource, stream_.get()), "mapping the pixel buffer");
        // Engines draw on streams of their own, which must not start before OpenGL has let go.
        check(cudaStreamSynchronize(stream_.get()), "mapping the pixel buffer");
        void* pixels = nullptr;
        std::size_t bytes = 0;
        check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource),
              "mapping the pixel buffer");
        return static_cast<Pixel*>(pixels);
    }

    void unmap() override {
        cudaGraphicsResource_t resource = resource_.get();
        check(cudaGraphicsUnmapResources(1, &resource, stream_.get()),
              "unmapping the pixel buffer");
    }

private:
    Owner<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
    Stream stream_ = make_stream();
};

}  // namespace

std::unique_ptr<SharedBuffer> share_buffer(unsigned gl_buffer) {
    cudaGraphicsResource_t resource = nullptr;
    if (display_device() == chosen_device() && cudaSetDevice(chosen_device()) == cudaSuccess &&
        cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, cudaGraphicsRegisterFlagsWriteDiscard) ==
            cudaSuccess) {
        return std::make_unique<RegisteredBuffer>(resource);
    }
    cudaGetLastError();
    return nullptr;
}

}  // namespace twinray::gpu
