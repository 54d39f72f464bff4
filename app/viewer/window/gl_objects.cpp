#include "app/viewer/window/gl_objects.hpp"

#include <stdexcept>

namespace twinray::viewer {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
uniform vec4 part;
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = part.xy + corner * part.zw;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(picture, uv); })";

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GlObject shader(glCreateShader(stage), glDeleteShader);
    glShaderSource(shader.name(), 1, &source, nullptr);
    glCompileShader(shader.name());
    glAttachShader(program, shader.name());
}

}  // namespace

GlObject make_pixel_buffer(Size size) {
    const GLuint buffer = generate(glGenBuffers);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(size.area() * sizeof(Pixel)),
                 nullptr, GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return {buffer, [](GLuint name) { glDeleteBuffers(1, &name); }};
}

GlObject make_framebuffer_object() {
    return {generate(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
}

GlObject make_vertex_array() {
    return {generate(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

GlObject make_quad_program() {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        glDeleteProgram(program);
        throw std::runtime_error("the OpenGL driver refused the window's shader");
    }
    return {program, glDeleteProgram};
}

GlTexture::GlTexture(Size size)
    : size_(size),
      object_(generate(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }) {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                 nullptr);
}

void GlTexture::upload(const Pixel* pixels, int pitch) const {
    glBindTexture(GL_TEXTURE_2D, name());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_BGRA, GL_UNSIGNED_BYTE,
                    pixels);
}

void GlTexture::upload(const GlObject& pixel_buffer) const {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer.name());
    upload(nullptr, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

}  // namespace twinray::viewer
