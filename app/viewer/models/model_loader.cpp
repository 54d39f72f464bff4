#include "app/viewer/models/model_loader.hpp"

#include <fmt/core.h>

#include "app/support/clock.hpp"

namespace twinray::viewer {
namespace {

/// The part of the progress bar that reading gets; the rest stands for building the BVH.
constexpr float reading_share = 0.8F;

}  // namespace

ModelLoader::ModelLoader(const Settings& settings) : settings_(settings) {
    restart();
}

void ModelLoader::restart() {
    if (settings_.benchmark) return;
    open({.name = settings_.model,
          .up = settings_.up,
          .variant = settings_.variant,
          .start = settings_.view},
         EngineSelector(settings_.engine, settings_.engines));
    first_load_ = true;
}

void ModelLoader::open(ModelSource source, EngineSelector engines) {
    first_load_ = false;
    asked_ = std::move(source);
    files_.accept();
    progress_ = std::make_shared<Synchronized<Activity>>();
    engines.forget_passing_failures();
    load_.start([this, wanted = asked_, engines = std::move(engines),
                 progress = progress_](const std::stop_token& stop) mutable {
        const auto report = [&](std::string_view step, float done) {
            progress->set({std::string(step), done * reading_share});
        };
        FileWatcher files;
        files.add(wanted.name);
        const Stopwatch watch;
        OpenModel opened{wanted,
                         settings_.load_model(
                             wanted.name, {.up = wanted.up,
                                           .animated = true,
                                           .variant = wanted.variant,
                                           .progress = report,
                                           .stop = stop,
                                           .on_file = [&](const auto& file) { files.add(file); }}),
                         watch.seconds()};
        report("building the tree", 1);
        FirstEngine first;
        first.engine = engines.with_fallback(
            [&](const EngineType& type) { return type.make(opened.model.scene, stop); },
            [&](auto& type, auto& error, const auto&) {
                first.failures.emplace_back(&type, error);
            });
        first.type = &engines.current();
        return Loaded{std::move(opened), std::move(first), std::move(files)};
    });
}

bool ModelLoader::cancel() {
    return load_.abandon();
}

std::optional<FirstEngine> ModelLoader::update() {
    auto loaded = load_.take();
    if (!loaded) return std::nullopt;
    shown_ = std::move(loaded->opened);
    files_ = std::move(loaded->files);
    return std::move(loaded->first);
}

std::optional<Activity> ModelLoader::loading() const {
    if (!load_.pending()) return std::nullopt;
    const auto [step, done] = progress_->get();
    const std::string name = std::filesystem::path(asked_.name).filename();
    return Activity{fmt::format("Opening {}{}{}", name, step.empty() ? "" : ": ", step),
                    done.value_or(0)};
}

}  // namespace twinray::viewer
