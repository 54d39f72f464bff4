#include "app/timing/provenance.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/version.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "app/output/command_text.hpp"
#include "cpu/processor.hpp"
#include "os/usage.hpp"

namespace twinray {
namespace {

template <class Items, class Spell>
std::string joined(const Items& items, std::string_view separator, Spell spell) {
    std::vector<std::string> words(items.size());
    std::transform(items.begin(), items.end(), words.begin(), spell);
    return fmt::to_string(fmt::join(words, separator));
}

std::string flight_as_options(const Flight& flight, const ViewChoice& view) {
    if (flight.path) return "--path=" + shell_word(flight.path_file.string());
    if (view.eye) return camera_as_options(view);
    return fmt::format("--distance {}", flight.distance);
}

std::string command_for(const Plan& plan, bool in_window) {
    std::set<int> threads;
    std::set<cpu::InstructionSet> sets;
    for (const Contender& contender : plan.contenders) {
        if (contender.threads > 0) threads.insert(contender.threads);
        if (contender.instructions) sets.insert(*contender.instructions);
    }
    if (threads.empty()) threads.insert(plan.request.threads);
    const char* forced_set = std::getenv("TWINRAY_ISA");
    return fmt::format(
        "{}twinray bench {} --engine {} --mode {} --size {} --threads {} --frames {} {} {}{}{}{}{}",
        forced_set != nullptr ? "TWINRAY_ISA=" + shell_word(forced_set) + " " : "",
        joined(plan.models, " ", model_word),
        joined(plan.engines(), ",", [](const EngineType* type) { return type->name; }),
        joined(plan.modes, ",", [](Mode mode) { return std::to_string(static_cast<int>(mode)); }),
        joined(plan.sizes, ",", size_text), fmt::join(threads, ","), plan.flight.frames,
        flight_as_options(plan.flight, plan.view),
        look_as_options(plan.request, plan.view, plan.inputs),
        plan.repeats > 1 ? fmt::format(" --repeat {}", plan.repeats) : "",
        sets.empty() ? "" : " --isa " + joined(sets, ",", cpu::name_of),
        in_window ? " --window" : "",
        plan.label.empty() ? "" : " --label=" + shell_word(plan.label));
}

Facts machine_facts() {
    const auto memory = static_cast<double>(os::installed_memory());
    return {{"cpu", cpu::processor_name()},
            {"cpu_threads", std::to_string(cpu::available_threads())},
            {"instruction_set", std::string(cpu::name_of(cpu::chosen_instruction_set()))},
            {"memory", fmt::format("{:.1f} GiB", memory / (1 << 30))},
            {"system", os::system_name()},
            {"gpu", std::string(unused_device)},
            {"gpu_driver", std::string(unused_device)}};
}

Facts version_facts() {
    return {{"twinray", std::string(program_version())},
            {"commit", source_commit()},
            {"compiler", TWINRAY_COMPILER},
            {"build_type", TWINRAY_BUILD_TYPE},
            {"tbb", TBB_runtime_version()},
            {"xsimd", TWINRAY_XSIMD_VERSION},
            {"assimp", TWINRAY_ASSIMP_VERSION}};
}

/// None for the saved pose with the file's own parts, which is what a file without them holds.
Facts pose_facts(const PoseChoice& pose) {
    Facts facts;
    if (pose.names_clip()) {
        facts["animation"] = pose.animation.value_or("the first clip") +
                             (pose.seconds ? fmt::format(" at {} s", *pose.seconds) : "");
    }
    std::vector<std::string> hidden = pose.parts.hide;
    if (!pose.parts.only.empty()) {
        hidden.push_back(fmt::format("all but {}", fmt::join(pose.parts.only, " and ")));
    }
    if (!hidden.empty()) facts["hidden_parts"] = fmt::to_string(fmt::join(hidden, ", "));
    return facts;
}

Facts setting_facts(const Plan& plan, bool in_window) {
    const Flight& flight = plan.flight;
    Facts facts{{"look", std::string(name_of(plan.request.look))},
                {"frames", std::to_string(flight.frames)},
                {"repeats", std::to_string(plan.repeats)},
                {"normals", plan.request.flat_normals ? "flat" : "smooth"},
                {"window", in_window ? "yes" : "no"}};
    facts.merge(pose_facts(plan.view.pose));
    if (!plan.inputs.variant.empty()) facts["variant"] = plan.inputs.variant;
    const std::string lighting = lighting_as_options(plan.request, plan.inputs.environment_file);
    if (!lighting.empty()) facts["lighting"] = lighting;
    if (flight.path) {
        facts["flight"] = "path " + flight.path_file.string();
    } else if (plan.view.eye) {
        const bool in_file = plan.view.coordinates == Coordinates::file;
        facts["flight"] = "orbit from " + camera_as_options(plan.view) +
                          (in_file ? " in the file's coordinates" : "");
    } else {
        facts["flight"] = fmt::format("standard orbit at distance {}", flight.distance);
    }
    return facts;
}

}  // namespace

std::string_view program_version() {
    return TWINRAY_VERSION;
}

Results describe_experiment(const Plan& plan, bool in_window) {
    Results results;
    results.label = plan.label;
    results.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    results.command = command_for(plan, in_window);
    results.machine = machine_facts();
    results.versions = version_facts();
    results.settings = setting_facts(plan, in_window);
    for (const EngineType* type : plan.engines()) {
        if (type->on_host()) continue;
        const DeviceStatus device = type->status();
        results.machine["gpu"] = device.name;
        results.machine["gpu_driver"] = device.driver_version;
        results.versions[std::string(type->name)] = device.runtime_version;
    }
    return results;
}

}  // namespace twinray
