#include "app/viewer/viewer.hpp"

#include <fmt/core.h>

#include "app/deadline.hpp"
#include "app/viewer/event_loop.hpp"
#include "core/cancel.hpp"

namespace twinray {
namespace {

using namespace viewer;

bool asks_to_leave(const Event& event) {
    if (const auto* window = std::get_if<WindowEvent>(&event))
        return *window == WindowEvent::closed;
    const auto* press = std::get_if<KeyEvent>(&event);
    const Key* key = press != nullptr && press->down ? find_key(*press) : nullptr;
    return key != nullptr && key->command.action == Action::quit;
}

Readout readout_of(const std::optional<Configuration>& run) {
    Readout readout;
    readout.stopped_by = Action::quit;
    readout.work = Activity{
        run ? fmt::format("Timing {} · {} · mode {}", run->model, contender_name(*run), run->mode)
            : "Loading"};
    return readout;
}

/// Shows what the relay brings until the job is done or the user has had enough.
void show_runs(Window& window, RunRelay& relay, Wakeup& wakeup, const Job<void>& job) {
    Overlay overlay;
    std::optional<Configuration> run;
    for (bool repaint = true; !job.done(); repaint = false, wakeup.wait()) {
        for (const Event& event : window.poll()) {
            if (asks_to_leave(event)) return;
            repaint = repaint || std::holds_alternative<WindowEvent>(event);
        }
        const bool new_picture = relay.serve();
        if (run != relay.configuration()) {
            run = relay.configuration();
            window.resize(run->size);
            window.set_title(fmt::format("{} - {} - mode {}", run->model, run->engine, run->mode));
            repaint = true;
        }
        if (repaint) overlay.update(readout_of(run), window.presenter().size());
        if (repaint || new_picture) window.presenter().present({relay.panes(), overlay.layers()});
    }
}

}  // namespace

void run_viewer(const ViewerSettings& settings) {
    // Once everything is saved, a load or a build that is slow to stop is not worth waiting for.
    std::stop_source saved;
    const Deadline deadline(saved.get_token(),
                            [&] { return settings.stop.stop_requested() ? report_stop() : 0; });
    EventLoop loop(settings, {});
    loop.run();
    saved.request_stop();
    throw_if_stopped(settings.stop);
}

void run_in_window(Size first_size, bool with_cuda, const std::stop_token& stop,
                   const std::function<void(RunDisplay&, std::stop_token)>& work) {
    Window window(first_size, with_cuda ? BufferSharer(gpu::share_buffer) : nullptr, stop);
    Wakeup wakeup;
    RunRelay relay(window.presenter(), wakeup);
    Job<void> job([&](const std::stop_token& stop_work) {
        // However the job is cancelled, it must not go on waiting for this thread.
        const std::stop_callback release(stop_work, [&relay] { relay.close(); });
        work(relay, stop_work);
    });
    show_runs(window, relay, wakeup, job);
    job.cancel();
    job.get();
}

}  // namespace twinray
