#include "app/viewer/work/stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/errors.hpp"
#include "app/stopwatch.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

/// The part of the progress bar that reading gets; the rest stands for building the tree.
constexpr float reading_share = 0.8F;

}  // namespace

Stage::Stage(Backends backends, Source first, std::optional<EngineKind> engine)
    : backends_(std::move(backends)) {
    open(std::move(first), engine);
    first_load_ = true;
}

void Stage::open(Source source, std::optional<EngineKind> engine) {
    cancel();
    asked_ = std::move(source);
    progress_ = std::make_shared<Guarded<Activity>>();
    load_.emplace(
        [this, wanted = asked_, engine, progress = progress_](const std::stop_token& stop) {
            return load(wanted, engine, *progress, stop);
        });
}

Stage::Delivery Stage::load(const Source& source, std::optional<EngineKind> engine,
                            Guarded<Activity>& progress, const std::stop_token& stop) const {
    const auto report = [&](std::string_view step, float done) {
        progress.set({std::string(step), done * reading_share});
    };
    const Stopwatch watch;
    Model model = backends_.load_model(source.name, {source.up, report, stop});
    const std::shared_ptr<const Scene> scene = model.scene;
    Delivery delivery{OpenModel{source, std::move(model), watch.seconds()}};

    report("building the tree", 1);
    if (engine != EngineKind::cpu && backends_.cuda_status().usable()) {
        try {
            delivery.engine = backends_.make_engine(EngineKind::cuda, scene, stop);
            delivery.seat = Seat::cuda;
            return delivery;
        } catch (const gpu::Error& error) {
            delivery.cuda_failure = error.what();
        }
    }
    delivery.engine = backends_.make_engine(EngineKind::cpu, scene, stop);
    return delivery;
}

bool Stage::cancel() {
    const bool was_loading = load_.has_value();
    abandon(load_);
    first_load_ = false;
    return was_loading;
}

void Stage::prepare(Seat seat) {
    Place& place = seats_[seat];
    if (!shown_ || place.engine || place.build || !problem(seat).empty()) return;
    place.build.emplace([this, seat, scene = shown_->model.scene](const std::stop_token& stop) {
        return Delivery{.engine = backends_.make_engine(kind_of(seat), scene, stop)};
    });
}

void Stage::fail(Seat seat, const std::string& reason, Notices& notices) {
    seats_[seat].engine.reset();
    seats_[seat].failure = reason;
    notices.post(Severity::error,
                 seat == Seat::cuda ? fmt::format("CUDA failed, so the CPU carries on: {}", reason)
                                    : fmt::format("The CPU engine cannot start: {}", reason));
}

bool Stage::update(Notices& notices) {
    std::erase_if(abandoned_, [](const Job<Delivery>& job) { return job.done(); });
    for (const Seat seat : all_seats) {
        Place& place = seats_[seat];
        if (!place.build || !place.build->done()) continue;
        try {
            place.engine = std::exchange(place.build, std::nullopt)->get().engine;
        } catch (const std::exception& error) {
            fail(seat, message_of(error), notices);
        }
    }
    if (!load_ || !load_->done()) return false;
    try {
        show(std::exchange(load_, std::nullopt)->get(), notices);
        return true;
    } catch (const std::exception& error) {
        if (first_load_) throw;
        notices.post(Severity::error, message_of(error));
        return false;
    }
}

void Stage::show(Delivery delivery, Notices& notices) {
    for (Place& place : seats_.values) {
        abandon(place.build);
        place = {};
    }
    shown_ = std::move(delivery.model);
    seats_[delivery.seat].engine = std::move(delivery.engine);
    notices.withdraw_problems();
    notices.post_warnings(shown_->model.warnings);
    if (!delivery.cuda_failure.empty()) fail(Seat::cuda, delivery.cuda_failure, notices);
}

void Stage::abandon(std::optional<Job<Delivery>>& job) {
    if (!job) return;
    job->cancel();
    abandoned_.push_back(*std::exchange(job, std::nullopt));
}

const std::shared_ptr<Engine>& Stage::engine(Seat seat) const {
    return seats_[seat].engine;
}

std::string Stage::problem(Seat seat) const {
    const Place& place = seats_[seat];
    const bool ask_cuda = seat == Seat::cuda && !place.engine && place.failure.empty();
    return ask_cuda ? backends_.cuda_status().problem : place.failure;
}

std::optional<Activity> Stage::loading() const {
    if (!load_) return std::nullopt;
    const auto [step, done] = progress_->get();
    const std::string name = std::filesystem::path(asked_.name).filename();
    return Activity{fmt::format("Opening {}{}{}", name, step.empty() ? "" : ": ", step),
                    done.value_or(0)};
}

bool Stage::busy() const {
    return load_ || !abandoned_.empty() ||
           std::ranges::any_of(seats_.values, [](const Place& place) { return !!place.build; });
}

}  // namespace twinray::viewer
