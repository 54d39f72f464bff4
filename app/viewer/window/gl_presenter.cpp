#include "app/viewer/window/presenters.hpp"

#include <algorithm>
#include <glm/packing.hpp>
#include <map>
#include <utility>

#include "app/viewer/window/gl_objects.hpp"
#include "app/viewer/window/sdl.hpp"

namespace twinray::viewer {
namespace {

class GlFramebuffer : public Framebuffer {
public:
    explicit GlFramebuffer(Size size) : texture_(size) {}

    [[nodiscard]] Size size() const override { return texture_.size(); }
    [[nodiscard]] const GlTexture& texture() const { return texture_; }

private:
    GlTexture texture_;
};

/// An SDL surface that is uploaded when it closes.
class HostFramebuffer final : public GlFramebuffer {
public:
    explicit HostFramebuffer(Size size) : GlFramebuffer(size), surface_(make_surface(size)) {}

    [[nodiscard]] bool is_shared() const override { return false; }
    ImageView open() override { return pixels_of(*surface_); }
    void close() override {
        const ImageView drawn = pixels_of(*surface_);
        texture().upload(drawn.pixels, drawn.pitch);
    }

private:
    SdlSurface surface_;
};

/// A pixel buffer object that a GPU's kernels write straight into.
class SharedFramebuffer final : public GlFramebuffer {
public:
    SharedFramebuffer(Size size, const BufferSharer& share)
        : GlFramebuffer(size), buffer_(make_pixel_buffer(size)), shared_(share(buffer_.name())) {}

    ~SharedFramebuffer() override {
        try {
            unmap();
        } catch (const DeviceError&) {
            // The device has failed, and whoever was drawing has been told.
        }
    }

    [[nodiscard]] bool is_shared() const override { return shared_ != nullptr; }
    ImageView open() override {
        if (mapped_ == nullptr) mapped_ = shared_->map();
        return {mapped_, size().width};
    }
    void close() override {
        unmap();
        texture().upload(buffer_);
    }

private:
    void unmap() {
        if (std::exchange(mapped_, nullptr) != nullptr) shared_->unmap();
    }

    GlObject buffer_;
    /// After `buffer_`, so that it is unregistered before the buffer is deleted.
    std::unique_ptr<SharedBuffer> shared_;
    Pixel* mapped_ = nullptr;
};

SdlGlContext make_context(SDL_Window* window) {
    SdlGlContext context(SDL_GL_CreateContext(window));
    if (!context) throw SdlError("cannot start OpenGL 3.3");
    // Under EGL and Wayland, GLEW loads every OpenGL function and then misses GLX.
    const GLenum status = glewInit();
    if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || !GLEW_VERSION_3_3) {
        throw std::runtime_error("cannot load OpenGL 3.3");
    }
    return context;
}

class GlPresenter final : public Presenter {
public:
    explicit GlPresenter(SDL_Window* window) : window_(window), context_(make_context(window)) {
        glUseProgram(program_.name());
        glBindVertexArray(vertex_array_.name());
        const glm::vec4 bgra = glm::unpackUnorm4x8(backdrop);
        glClearColor(bgra.z, bgra.y, bgra.x, 1);
        // A compositor would show the desktop through any alpha below 1.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        SDL_GL_SetSwapInterval(0);
    }

    [[nodiscard]] Size size() const override {
        Size drawable;
        SDL_GL_GetDrawableSize(window_, &drawable.width, &drawable.height);
        return drawable;
    }

    std::unique_ptr<Framebuffer> make_framebuffer(Size size, const BufferSharer& share) override {
        if (share && has_interop_) {
            auto frame = std::make_unique<SharedFramebuffer>(size, share);
            if (frame->is_shared()) return frame;
            has_interop_ = false;
        }
        return std::make_unique<HostFramebuffer>(size);
    }

    void present(const Composition& composition) override {
        compose(composition);
        SDL_GL_SwapWindow(window_);
    }

    /// Draws off screen, because the parts of a window that are covered have no pixels to read.
    Image capture(const Composition& composition) override {
        Image image(size());
        const GlTexture texture(image.size);
        const GlObject framebuffer = make_framebuffer_object();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(),
                               0);
        compose(composition);
        const auto [width, height] = image.size;
        const ImageView rows = image.target();
        glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE, rows.pixels);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        for (int y = 0; y < height / 2; ++y) {
            std::swap_ranges(rows.row(y), rows.row(y + 1), rows.row(height - 1 - y));
        }
        return image;
    }

    void set_vsync(bool on) override {
        if (std::exchange(vsync_, on) != on) SDL_GL_SetSwapInterval(on ? 1 : 0);
    }

private:
    void compose(const Composition& composition) {
        const int window_height = size().height;
        const auto draw = [&](const GlTexture& texture, glm::ivec2 position, Size area,
                              const std::optional<Pane::Part>& part = std::nullopt) {
            glViewport(position.x, window_height - position.y - area.height, area.width,
                       area.height);
            glBindTexture(GL_TEXTURE_2D, texture.name());
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, part ? GL_NEAREST : GL_LINEAR);
            const Size whole = texture.size();
            const auto [corner, shown] = part.value_or(Pane::Part{{0, 0}, whole});
            const glm::vec4 shares =
                glm::vec4(corner, shown.width, shown.height) /
                glm::vec4(whole.width, whole.height, whole.width, whole.height);
            glUniform4f(part_uniform_, shares.x, shares.y, shares.z, shares.w);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        };
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_BLEND);
        for (const Pane& pane : composition.panes) {
            draw(static_cast<const GlFramebuffer*>(pane.frame)->texture(), pane.position, pane.size,
                 pane.part);
        }
        glEnable(GL_BLEND);
        for (const auto& layer : composition.layers) {
            draw(texture_of(layer), layer->position, layer->image.size);
        }
        std::erase_if(layer_textures_,
                      [](const auto& entry) { return entry.first.use_count() == 1; });
    }

    const GlTexture& texture_of(const std::shared_ptr<const Layer>& layer) {
        const auto [entry, added] = layer_textures_.try_emplace(layer, layer->image.size);
        if (added) entry->second.upload(layer->image.pixels.data(), layer->image.size.width);
        return entry->second;
    }

    SDL_Window* window_;
    bool has_interop_ = true;
    bool vsync_ = false;
    SdlGlContext context_;
    GlObject program_ = make_quad_program();
    GLint part_uniform_ = glGetUniformLocation(program_.name(), "part");
    GlObject vertex_array_ = make_vertex_array();
    std::map<std::shared_ptr<const Layer>, GlTexture> layer_textures_;
};

}  // namespace

void request_gl_attributes() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

std::unique_ptr<Presenter> make_gl_presenter(SDL_Window* window) {
    return std::make_unique<GlPresenter>(window);
}

}  // namespace twinray::viewer
