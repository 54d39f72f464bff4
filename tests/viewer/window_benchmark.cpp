// What the window adds to a frame and to an engine switch, in the classic look and mode 9.
//
//     window_benchmark [MODEL [WIDTH HEIGHT]]

#include <fmt/core.h>

#include <cstdio>
#include <functional>

#include "app/support/clock.hpp"
#include "app/timing/summary.hpp"
#include "app/viewer/event_loop.hpp"
#include "core/cancel.hpp"

namespace {

using namespace twinray;
using namespace twinray::viewer;

constexpr int rounds = 5;

double mean_ms(const std::function<void()>& frame) {
    frame();
    int frames = 0;
    const Stopwatch watch;
    for (; frames < 5 || watch.seconds() < 0.4; ++frames) frame();
    return 1000 * watch.seconds() / frames;
}

void show_frame(EventLoop& loop) {
    do {
        // SDL turns Ctrl+C and termination requests into quitting.
        if (loop.viewer().switches.quit) throw Cancelled();
        loop.sleep();
    } while (!loop.step());
}

/// Compares the viewer's frames, overlay on, with a bare trace and a bare present. They take turns,
/// so that a drifting machine affects all three alike.
void measure_frames(EventLoop& loop, const EngineType& type,
                    const std::shared_ptr<const Scene>& scene) {
    const auto engine = type.make(scene, {});
    const FrameRequest request = overlay_state_of(loop.viewer()).view;
    Presenter& presenter = loop.window().presenter();
    SwapChain chain(presenter, type);
    std::vector<double> window_ms;
    std::vector<double> bench_ms;
    std::vector<double> present_ms;
    for (int round = 0; round < rounds; ++round) {
        window_ms.push_back(mean_ms([&] { show_frame(loop); }));
        bench_ms.push_back(mean_ms([&] { engine->draw(request, {}, {}); }));
        present_ms.push_back(mean_ms([&] {
            chain.open_back(request.size).complete(*engine);
            chain.flip();
            chain.close_front();
            presenter.present({{{chain.front(), {0, 0}, request.size}}, {}});
        }));
        show_frame(loop);
    }
    const double window = percentile(window_ms, 0.5);
    const double bench = percentile(bench_ms, 0.5);
    const double present = percentile(present_ms, 0.5);
    fmt::print("{}: window {:.3f} ms, bench {:.3f} ms, bare present {:.3f} ms; ", type.name, window,
               bench, present);
    fmt::print("(window - present) / bench = {:.2f}\n", (window - present) / bench);
}

double switch_ms(EventLoop& loop) {
    const Stopwatch watch;
    loop.viewer().viewports.switch_engine();
    if (!loop.step()) show_frame(loop);
    const double ms = 1000 * watch.seconds();
    for (int i = 0; i < 3; ++i) show_frame(loop);
    return ms;
}

}  // namespace

int main(int count, char** words) try {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    Settings settings;
    if (count > 1) settings.model = words[1];
    settings.size = count > 3 ? Size{std::stoi(words[2]), std::stoi(words[3])} : Size{1920, 1080};
    settings.engine = &engine_types().front();
    settings.view.eye = standard_camera(20).eye;
    const Model model = load_model(settings.model);
    EventLoop loop(settings);
    show_frame(loop);
    const bool both = EngineSelector().working().size() > 1;
    if (both) {
        for (OverlayState now; !now.model || now.device_bytes == 0; show_frame(loop)) {
            now = overlay_state_of(loop.viewer());
            if (!now.remarks.empty()) throw std::runtime_error(now.remarks.front());
        }
        fmt::print("The first Tab, which makes CUDA's buffers: {:.3f} ms\n", switch_ms(loop));
        switch_ms(loop);
    }
    for (const EngineType* type : EngineSelector().working()) {
        measure_frames(loop, *type, model.scene);
        if (both) switch_ms(loop);
    }
    if (!both) return 0;

    std::vector<double> to_cuda;
    std::vector<double> to_cpu;
    for (int round = 0; round < rounds; ++round) {
        to_cuda.push_back(switch_ms(loop));
        to_cpu.push_back(switch_ms(loop));
    }
    fmt::print("From Tab to a presented frame: {:.3f} ms to cuda, {:.3f} ms to cpu\n",
               percentile(to_cuda, 0.5), percentile(to_cpu, 0.5));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
