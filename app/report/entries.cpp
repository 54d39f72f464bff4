#include "app/report/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/output/command_text.hpp"
#include "app/output/terminal.hpp"

namespace twinray {
namespace {

// Distinct for the common kinds of colour blindness. Greens are kept for GPUs.
constexpr std::array<std::string_view, 8> cpu_colours{"#e08a1e", "#2b6cb8", "#b04a8f", "#56b4e9",
                                                      "#c8442c", "#6b55b5", "#8c6d4f", "#55606e"};
constexpr std::array<std::string_view, 4> gpu_colours{"#1a9e6e", "#7fa80f", "#0b5f55", "#5fc9b0"};

bool has_several_sizes(const std::vector<Subject>& subjects) {
    for (const Subject& subject : subjects) {
        for (const Entry& entry : subject.entries) {
            const Size first = subjects.front().entries.front().summary.configuration.size;
            if (entry.summary.configuration.size != first) return true;
        }
    }
    return false;
}

/// A colour and a marker for each contender of each sitting, and dashes for each mode and size.
void choose_styles(std::vector<Subject>& subjects) {
    const bool name_sizes = has_several_sizes(subjects);
    Numbering cpus;
    Numbering gpus;
    Numbering contenders;
    Numbering variants;
    for (Subject& subject : subjects) {
        for (Entry& entry : subject.entries) {
            const Configuration& run = entry.summary.configuration;
            const std::string prefix = entry.sitting_name.empty() ? "" : entry.sitting_name + ": ";
            const std::string contender = prefix + contender_name(run);
            const std::string variant =
                fmt::format("mode {}{}", run.mode, name_sizes ? ", " + size_text(run.size) : "");
            entry.variant = fmt::format("{}{}{}{}", prefix, run.instruction_set,
                                        run.instruction_set.empty() ? "" : ", ", variant);
            entry.style = {fmt::format("{}, {}", contender, variant),
                           run.threads > 0 ? cpu_colours.at(cpus(contender) % cpu_colours.size())
                                           : gpu_colours.at(gpus(contender) % gpu_colours.size()),
                           variants(variant), contenders(contender)};
        }
    }
}

}  // namespace

const Entry& Subject::fastest() const {
    return *std::ranges::max_element(entries, {},
                                     [](const Entry& e) { return e.summary.statistics.fps; });
}

std::vector<Subject> subjects_of(const Report& report) {
    std::vector<Subject> subjects;
    Numbering numbers;
    for (std::size_t sitting = 0; sitting < report.sittings.size(); ++sitting) {
        const Results& results = report.sittings[sitting];
        const Facts names = short_model_names(results);
        const std::string sitting_name = report.name_of(sitting);
        for (Summary& summary : summarise(results)) {
            const std::string model = summary.configuration.model;
            const std::string name = names.at(model) + subject_suffix(results);
            const std::size_t triangles = summary.repeats.front().triangles;
            const std::size_t number = numbers(fmt::format("{} {}", triangles, name));
            if (number == subjects.size()) subjects.push_back({name, triangles});
            Subject& subject = subjects[number];
            if (subject.picture.empty())
                subject.picture = fact_or_blank(results.pictures, printable(model));
            subject.entries.push_back({std::move(summary), sitting_name});
        }
    }
    choose_styles(subjects);
    return subjects;
}

}  // namespace twinray
