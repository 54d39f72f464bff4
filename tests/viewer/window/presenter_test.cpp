// The event loop in this process, in a real window, with fake engines.

#include <GL/glew.h>
#include <gmock/gmock.h>

#include "app/viewer/event_loop.hpp"
#include "gpu/cuda_engine.hpp"
#include "tests/viewer/fakes.hpp"
#include "tests/viewer/window/desktop.hpp"
#include "tests/viewer/working_folder.hpp"

namespace twinray::viewer {
namespace {

struct InteropLog {
    int alive = 0;
    int maps = 0;
    bool fails = false;
};

/// Maps the pixel buffer into host memory, and holds its user to CUDA's rules.
class MappedBuffer final : public SharedBuffer {
public:
    MappedBuffer(GLuint buffer, InteropLog& log) : buffer_(buffer), log_(log) { ++log_.alive; }
    ~MappedBuffer() override {
        EXPECT_TRUE(glIsBuffer(buffer_)) << "deleted before it was unregistered";
        EXPECT_FALSE(mapped_);
        --log_.alive;
    }

    Pixel* map() override {
        if (log_.fails) throw DeviceError("the mapping was lost");
        EXPECT_FALSE(std::exchange(mapped_, true));
        ++log_.maps;
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
        return static_cast<Pixel*>(glMapBuffer(GL_COPY_WRITE_BUFFER, GL_WRITE_ONLY));
    }

    void unmap() override {
        EXPECT_TRUE(std::exchange(mapped_, false));
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
        if (log_.fails) throw DeviceError("the mapping was lost");
    }

private:
    GLuint buffer_;
    InteropLog& log_;
    bool mapped_ = false;
};

class Presenting : public testing::Test {
protected:
    void start(bool interop) {
        const Settings settings = machine.settings_for({.size = size});
        if (interop) {
            machine.types[cuda].share_buffer = [this](unsigned buffer) {
                return std::make_unique<MappedBuffer>(buffer, log);
            };
        }
        loop.emplace(settings);
        ASSERT_TRUE(eventually([&] { return loop->step(); }));
        window = Desktop::xdotool({"search", "--name", "^chess - "});
    }

    /// Whether the X server comes to show this engine's picture, the right way up, and the overlay.
    [[nodiscard]] bool shows(FakeKind kind) {
        const Pixel colour = fake_colour(kind, Mode::plain);
        return eventually([&] {
            loop->step();
            const Image screen = desktop.screenshot(window);
            return screen.size == size && screen.at(size.width - 1, 0) == 0xFF000000 &&
                   screen.at(0, 1) == colour && screen.pixels.back() == colour &&
                   screen.at(40, 18) != colour;
        });
    }

    void resize(Size to) { loop->window().resize(size = to); }
    void tab() { loop->viewer().viewports.switch_engine(); }

    void expect_capture_matches_screen() {
        Presenter& presenter = loop->window().presenter();
        const Composition composition = loop->viewer().composition();
        const Image captured = presenter.capture(composition);
        presenter.present(composition);
        EXPECT_TRUE(eventually(
            [&] { return count_different_pixels(captured, desktop.screenshot(window)) == 0; }));
    }

    WorkingFolder folder;
    Desktop desktop;
    FakeMachine machine;
    InteropLog log;
    Size size{333, 251};
    std::optional<EventLoop> loop;
    std::string window;
};

TEST_F(Presenting, CudaWritesToThePixelBufferThroughSwitchesAndResizes) {
    start(true);
    ASSERT_TRUE(shows(cuda));
    resize({401, 300});
    ASSERT_TRUE(shows(cuda));
    expect_capture_matches_screen();
    tab();
    ASSERT_TRUE(shows(cpu));
    resize({290, 270});
    tab();
    ASSERT_TRUE(shows(cuda));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    EXPECT_GT(log.maps, 0);
    EXPECT_EQ(machine.cuda.reads, 0);
    EXPECT_LE(log.alive, 2);
    loop.reset();
    EXPECT_EQ(log.alive, 0);
}

TEST_F(Presenting, WithoutInteropCudaFramesAreCopied) {
    start(false);
    ASSERT_TRUE(shows(cuda));
    EXPECT_GT(machine.cuda.reads, 0);
    EXPECT_NE(SDL_GL_GetCurrentContext(), nullptr);
}

TEST_F(Presenting, BothPresentersEnlargeAPartIntoSquares) {
    for (const bool has_opengl : {true, false}) {
        loop.reset();
        machine.has_cuda = has_opengl;
        start(false);
        Presenter& presenter = loop->window().presenter();
        const auto frame = presenter.make_framebuffer({10, 10}, nullptr);
        const auto colour_at = [](int x, int y) { return pixel_of({20 * x, 20 * y, 0, 255}); };
        const ImageView pixels = frame->open();
        for (int i = 0; i < 100; ++i) pixels.row(i / 10)[i % 10] = colour_at(i % 10, i / 10);
        frame->close();
        const Image shown = presenter.capture(
            {{{frame.get(), {50, 30}, {32, 16}, Pane::Part{{3, 5}, {4, 2}}}}, {}});
        for (int i = 0; i < 32 * 16; ++i)
            ASSERT_EQ(shown.at(50 + i % 32, 30 + i / 32), colour_at(3 + i % 32 / 8, 5 + i / 32 / 8))
                << has_opengl;
    }
}

TEST_F(Presenting, WhenInteropFailsTheCpuCarriesOn) {
    start(true);
    ASSERT_TRUE(shows(cuda));
    log.fails = true;
    ASSERT_TRUE(shows(cpu));
    const EngineSelector& engines = loop->viewer().viewports.engines();
    EXPECT_EQ(engines.problem(engines.types().back()), "the mapping was lost");
    EXPECT_EQ(log.alive, 0);
}

TEST_F(Presenting, WithoutOpenGlBothEnginesUseTheWindowSurface) {
    setenv("SDL_OPENGL_LIBRARY", "/nonexistent/libGL.so", 1);
    start(true);
    unsetenv("SDL_OPENGL_LIBRARY");
    EXPECT_EQ(SDL_GL_GetCurrentContext(), nullptr);
    ASSERT_TRUE(shows(cuda));
    EXPECT_GT(machine.cuda.reads, 0);
    tab();
    EXPECT_TRUE(shows(cpu));
}

TEST_F(Presenting, WithoutCudaNoOpenGlIsUsed) {
    machine.has_cuda = false;
    start(false);
    ASSERT_TRUE(shows(cpu));
    resize({401, 300});
    ASSERT_TRUE(shows(cpu));
    expect_capture_matches_screen();
    EXPECT_EQ(SDL_GL_GetCurrentContext(), nullptr);
}

TEST_F(Presenting, TheOverlayAnswersDuringAFrameThatNeverEnds) {
    start(true);
    ASSERT_TRUE(shows(cuda));
    machine.cuda.stalled = true;
    loop->viewer().switches.overlay = false;
    EXPECT_TRUE(eventually([&] {
        loop->step();
        return desktop.screenshot(window).at(40, 18) == fake_colour(cuda, Mode::plain);
    }));
}

TEST_F(Presenting, RealInteropIsActiveOnAGpu) {
    if (!gpu::device_status().usable()) GTEST_SKIP() << gpu::device_status().problem;
    const Window real(size, true, {});
    const auto frame = real.presenter().make_framebuffer(size, gpu::share_buffer);
    if (!frame->is_shared()) GTEST_SKIP() << "this display's OpenGL is not on the CUDA device";
    EXPECT_NE(frame->open().pixels, nullptr);
    frame->close();
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace twinray::viewer
