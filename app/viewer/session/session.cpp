#include "app/viewer/session/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/errors.hpp"
#include "app/report/report.hpp"
#include "app/viewer/work/browsing.hpp"
#include "cpu/processor.hpp"

namespace twinray::viewer {
namespace {

template <class... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace

Session::Session(const ViewerSettings& settings, Stage& stage, Presenter& presenter, Wakeup& wakeup)
    : settings_(settings),
      stage_(stage),
      presenter_(presenter),
      wakeup_(wakeup),
      request_(settings.request),
      engine_(seat_of(settings.engine.value_or(EngineKind::cuda))),
      pilot_([this](const Probe& ray) { return pick(ray); }),
      flight_deck_(settings.path),
      track_(presenter, wakeup, settings.target_fps) {
    if (request_.threads == 0) request_.threads = cpu::available_threads();
    if (settings.race) switches_.insert(Action::toggle_race);
    pilot_.place_light(request_.light);
    if (settings.camera) {
        pilot_.place(*settings.camera);
        pilot_.set_spinning(false);
    }
}

void Session::advance(Time now) {
    const Seconds elapsed = now - std::exchange(now_, now);
    if (model_traced_ && !timing()) pilot_.advance(static_cast<float>(elapsed.count()));
}

void Session::handle(const Event& event) {
    std::visit(Overloaded{[this](const KeyEvent& key) {
                              if (const auto command = pilot_.handle(key)) perform(*command);
                          },
                          [this](const DropEvent& drop) {
                              if (!refuse_while_timing()) open({model_in(drop.path), settings_.up});
                          },
                          [this](WindowEvent window) { handle_window(window); },
                          [this](const auto& mouse) { pilot_.handle(mouse); }},
               event);
}

void Session::handle_window(WindowEvent event) {
    switch (event) {
        case WindowEvent::hidden: visible_ = false; break;
        case WindowEvent::shown: visible_ = true; break;
        case WindowEvent::focus_lost: pilot_.release_all(); break;
        case WindowEvent::closed: perform({Action::quit}); break;
        case WindowEvent::repaint: break;
    }
}

bool Session::update() {
    const bool new_model = stage_.update(notices_);
    saver_.update(notices_);
    if (!stage_.problem(engine_).empty()) {
        engine_ = stage_.engine(Seat::cuda) ? Seat::cuda : Seat::cpu;
    }
    bool fresh = false;
    if (const auto& shown = stage_.shown()) {
        pilot_.fit(shown->model.scene->outline, pane_size(presenter_.size(), seats().size()));
        if (new_model) take_new_model();
        flight_deck_.update(pilot_, now_);
        fresh = timing() ? update_timed_run() : update_track();
    }
    notices_.expire(now_);
    return fresh;
}

void Session::take_new_model() {
    track_.pause();
    model_traced_ = false;
    if (!std::exchange(has_had_model_, true)) {
        if (!settings_.camera) pilot_.face_model(settings_.distance);
        notices_.post(Severity::news,
                      fmt::format("Press {} for help", key_for(Action::toggle_help)));
    } else if (!stage_.shown()->source.keeps_view) {
        pilot_.reset();
    }
}

bool Session::update_track() {
    std::vector<Runner> runners;
    for (const Seat seat : seats()) {
        stage_.prepare(seat);
        if (visible_) runners.push_back({seat, stage_.engine(seat)});
    }
    // The other engine is built after the first frame, so that only a switch ever waits for it.
    if (model_traced_ && !stage_.busy()) {
        stage_.prepare(Seat::cpu);
        stage_.prepare(Seat::cuda);
    }
    try {
        const bool fresh = track_.update(runners, view(), now_);
        model_traced_ = model_traced_ || fresh;
        return fresh;
    } catch (const gpu::Error& error) {
        cuda_failed(error.what());
        return true;
    }
}

void Session::cuda_failed(const std::string& reason) {
    track_.clear(Seat::cuda);
    stage_.fail(Seat::cuda, reason, notices_);
    engine_ = Seat::cpu;
    stage_.prepare(Seat::cpu);
}

bool Session::update_timed_run() {
    if (timed_run_) {
        if (!timed_run_->done()) return timed_run_->relay().serve();
        take_results();
        timed_run_.reset();
        wakeup_.ring();
        return true;
    }
    // The run starts only when it has the machine to itself.
    track_.pause();
    if (!track_.busy() && !stage_.busy() && !saver_.busy()) {
        FrameRequest whole_window = view();
        whole_window.size = presenter_.size();
        timed_run_.emplace(*stage_.shown(), whole_window, settings_.environment_file, presenter_,
                           wakeup_);
        switches_.erase(Action::timed_run);
    }
    return false;
}

void Session::take_results() {
    try {
        const Results results = timed_run_->results();
        for (const auto& [configuration, error] : results.failures) {
            notices_.post(Severity::error,
                          fmt::format("The {} run failed: {}", configuration.engine, error));
        }
        results_ = summarise(results);
        if (!results.runs.empty()) {
            saver_.save(".json", [results] { return encode_results(results); });
            saver_.save(".html", [results] { return report_html({&results, 1}); });
        }
    } catch (const std::exception& error) {
        notices_.post(Severity::error, message_of(error));
    }
}

void Session::finish() {
    track_.pause();
    stage_.cancel();
    save_recording();
    if (timed_run_) {
        timed_run_->cancel();
        take_results();
    }
    saver_.update(notices_, true);
}

std::optional<float> Session::pick(const Probe& ray) {
    // The CPU answers at once, where CUDA would queue behind a slow frame.
    const auto& engine = stage_.engine(stage_.engine(Seat::cpu) ? Seat::cpu : Seat::cuda);
    if (!engine || timing()) return std::nullopt;
    try {
        const std::optional<ProbeHit> hit = engine->cast({&ray, 1}).front();
        return hit ? std::optional(hit->distance) : std::nullopt;
    } catch (const gpu::Error& error) {
        cuda_failed(error.what());
        return std::nullopt;
    }
}

std::vector<Seat> Session::seats() const {
    if (!is_on(Action::toggle_race)) return {engine_};
    if (stage_.problem(Seat::cuda).empty()) return {Seat::cpu, Seat::cuda};
    return {Seat::one_core, Seat::cpu};
}

FrameRequest Session::view() const {
    FrameRequest request = request_;
    request.camera = pilot_.camera();
    request.light = pilot_.light();
    request.size = pane_size(presenter_.size(), seats().size());
    return request;
}

Composition Session::composition() const {
    std::vector<Pane> panes = timed_run_ ? timed_run_->relay().panes() : std::vector<Pane>{};
    return {panes.empty() ? track_.panes() : std::move(panes), layers_};
}

bool Session::busy() const {
    const bool flying = visible_ && (flight_deck_.recording() || flight_deck_.replaying());
    return track_.busy() || stage_.busy() || saver_.busy() || timing() || flying;
}

}  // namespace twinray::viewer
