#pragma once

#include <memory>

#include "core/frame/image.hpp"

namespace twinray::gpu {

/// An OpenGL pixel buffer object that CUDA kernels write to. Use it on the thread of the buffer's
/// context, and destroy it before the buffer is resized or deleted. Failures throw `gpu::Error`.
class SharedBuffer {
public:
    virtual ~SharedBuffer() = default;

    /// Hands the buffer to CUDA. The device pointer, which any thread may draw to, lasts until
    /// `unmap`.
    virtual Pixel* map() = 0;
    /// Hands it back to OpenGL.
    virtual void unmap() = 0;
};

/// Registers a buffer of the current OpenGL context. Returns null where that context is not on the
/// CUDA device (WSL2, hybrid laptops), so that frames have to be copied.
std::unique_ptr<SharedBuffer> share_buffer(unsigned gl_buffer);

}  // namespace twinray::gpu
