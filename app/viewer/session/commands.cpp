// What the session does for each key.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "app/errors.hpp"
#include "app/output/png.hpp"
#include "app/output/terminal.hpp"
#include "app/viewer/session/session.hpp"
#include "app/viewer/work/browsing.hpp"
#include "core/builtin/builtin.hpp"
#include "cpu/processor.hpp"

namespace twinray::viewer {
namespace {

/// A click on a held action's button counts as holding its key for this long.
constexpr float click_seconds = 0.25F;

/// Whether an action leaves the window's work alone, so that it suits a timed run and its results.
bool is_passive(Action action) {
    return action == Action::toggle_help || action == Action::toggle_panel ||
           action == Action::toggle_overlay || action == Action::cancel || action == Action::quit;
}

}  // namespace

void Session::perform(Command command) {
    if (!is_passive(command.action) && refuse_while_timing()) return;
    const bool saves =
        command.action == Action::save_picture || command.action == Action::save_window;
    if (!is_passive(command.action) && !saves) results_.clear();
    try {
        dispatch(command);
    } catch (const std::exception& error) {
        notices_.post(Severity::error, message_of(error));
    }
}

void Session::dispatch(Command command) {
    using enum Action;
    switch (command.action) {
        case toggle_spin:
            if (flight_deck_.replaying()) flight_deck_.toggle_replay();
            pilot_.set_spinning(!pilot_.spinning());
            break;
        case reset_view: pilot_.reset(); break;
        case view_along: pilot_.view_along(command.value); break;
        case toggle_recording: record_or_save(); break;
        case toggle_replay:
            if (!flight_deck_.toggle_replay()) {
                notices_.post(Severity::news, fmt::format("Record a flight first, with {}",
                                                          key_for(Action::toggle_recording)));
            }
            break;

        case switch_engine: change_engine(); break;
        case toggle_race:
            flip(toggle_race);
            if (is_on(toggle_race)) pilot_.set_spinning(true);
            break;
        case step_threads: change_threads(command.value); break;
        case toggle_vsync:
            flip(toggle_vsync);
            presenter_.set_vsync(is_on(toggle_vsync));
            break;

        case set_mode: request_.mode = static_cast<Mode>(command.value); break;
        case switch_look: request_.look = is_on(switch_look) ? Look::classic : Look::studio; break;
        case toggle_floor: request_.floor = !request_.floor; break;
        case toggle_flat_normals: request_.flat_normals = !request_.flat_normals; break;

        case step_model: open_neighbour(command.value); break;
        case step_fractal: change_fractal_level(command.value); break;
        case cancel: stop_work(); break;

        case save_picture: save_png(false); break;
        case save_window: save_png(true); break;
        case quit: switches_.insert(quit); break;
        case toggle_graph:
        case toggle_help:
        case toggle_panel:
        case toggle_overlay:
        case toggle_full_screen: flip(command.action); break;

        default:
            if (is_held(command.action)) {
                pilot_.apply(command, click_seconds);
            } else if (stage_.shown()) {
                dispatch_on_model(command, *stage_.shown());
            }
    }
}

void Session::dispatch_on_model(Command command, const OpenModel& shown) {
    const Source& source = shown.source;
    if (command.action == Action::reload) {
        open({source.name, source.up, true});
    } else if (command.action == Action::switch_up_axis) {
        open({source.name, shown.model.up == UpAxis::y ? UpAxis::z : UpAxis::y, true});
    } else if (command.action == Action::timed_run) {
        require_writable_folder();
        switches_.insert(Action::timed_run);
    } else if (command.action == Action::print_view) {
        const std::string options =
            view_as_options(source.name, view(), source.up, settings_.environment_file);
        notices_.post(Severity::news, options);
        print(options + '\n');
    }
}

bool Session::is_on(Action action) const {
    switch (action) {
        case Action::toggle_spin: return pilot_.spinning();
        case Action::toggle_recording: return flight_deck_.recording();
        case Action::toggle_replay: return flight_deck_.replaying();
        case Action::switch_look: return request_.look == Look::studio;
        case Action::toggle_floor: return request_.floor;
        case Action::toggle_flat_normals: return request_.flat_normals;
        case Action::switch_up_axis: return stage_.shown() && stage_.shown()->model.up == UpAxis::z;
        default: return switches_.contains(action);
    }
}

void Session::flip(Action action) {
    if (switches_.erase(action) == 0) switches_.insert(action);
}

bool Session::refuse_while_timing() {
    if (timing()) notices_.post(Severity::news, "That has to wait for the timed run");
    return timing();
}

void Session::open(Source source) {
    stage_.open(std::move(source), kind_of(engine_));
}

void Session::change_engine() {
    const Seat other = engine_ == Seat::cpu ? Seat::cuda : Seat::cpu;
    stage_.retry(other);
    if (const std::string problem = stage_.problem(other); !problem.empty()) {
        notices_.post(Severity::news, "CUDA cannot run: " + problem);
        return;
    }
    engine_ = other;
    switches_.erase(Action::toggle_race);
}

/// Goes through the powers of two, so that a few presses span any machine.
void Session::change_threads(int step) {
    const auto threads = static_cast<unsigned>(request_.threads);
    const unsigned next = step > 0 ? std::bit_ceil(threads + 1) : std::bit_floor(threads - 1);
    const int most = std::max(settings_.request.threads, cpu::available_threads());
    request_.threads = std::clamp(static_cast<int>(next), 1, most);
    if (seats().front() == Seat::cuda) {
        notices_.post(Severity::news, fmt::format("CPU threads: {}", request_.threads));
    }
}

/// Steps on from the last model asked for, so that a broken file does not block the way.
void Session::open_neighbour(int step) {
    if (const auto next = neighbour_of(stage_.asked().name, step)) {
        open({*next, settings_.up});
    } else {
        notices_.post(Severity::news, "There is no other model in this folder");
    }
}

void Session::change_fractal_level(int step) {
    const bool on_show = stage_.shown() && !stage_.loading();
    const Source& from = on_show ? stage_.shown()->source : stage_.asked();
    const std::optional<int> level = fractal_level(from.name);
    if (!level) {
        open({fractal_name(default_fractal_level)});
    } else if (const int next = *level + step;
               next < min_fractal_level || next > max_fractal_level) {
        notices_.post(Severity::news, fmt::format("The fractal's levels are {} to {}",
                                                  min_fractal_level, max_fractal_level));
    } else {
        open({fractal_name(next), from.up, true});
    }
}

void Session::stop_work() {
    results_.clear();
    switches_.erase(Action::timed_run);
    if (timed_run_) timed_run_->cancel();
    if (stage_.cancel()) notices_.post(Severity::news, "Stopped loading");
}

void Session::record_or_save() {
    if (flight_deck_.recording()) {
        save_recording();
    } else {
        require_writable_folder();
        flight_deck_.start_recording();
    }
}

void Session::save_recording() {
    if (auto flight = flight_deck_.stop_recording()) {
        saver_.save(".path.json", [path = std::move(*flight)] { return encode_path(path); });
    }
}

void Session::save_png(bool with_overlay) {
    Composition shown = composition();
    if (shown.panes.empty()) throw std::runtime_error("there is no picture to save yet");
    if (!with_overlay) shown.layers.clear();
    saver_.save(".png", [image = presenter_.capture(shown)] { return encode_png(image); });
}

}  // namespace twinray::viewer
