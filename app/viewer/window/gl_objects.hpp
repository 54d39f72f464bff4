#pragma once

#include <GL/glew.h>

#include "core/frame/image.hpp"

namespace twinray::viewer {

/// Owns one OpenGL name, which must die while its context is current.
class GlObject {
public:
    using Deleter = void (*)(GLuint);

    GlObject(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { deleter_(name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
    Deleter deleter_;
};

GlObject make_pixel_buffer(Size size);
GlObject make_framebuffer_object();
GlObject make_vertex_array();
/// Fills the viewport with the bound texture, top row first, from a strip of four empty vertices.
GlObject make_quad_program();

/// A texture of `Pixel`s.
class GlTexture {
public:
    explicit GlTexture(Size size);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] GLuint name() const { return object_.name(); }

    /// Replaces every texel from host memory, whose rows are `pitch` pixels apart.
    void upload(const Pixel* pixels, int pitch) const;
    /// Replaces every texel from a pixel buffer, without leaving the graphics card.
    void upload(const GlObject& pixel_buffer) const;

private:
    Size size_;
    GlObject object_;
};

}  // namespace twinray::viewer
