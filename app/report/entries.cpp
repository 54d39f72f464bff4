#include "app/report/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "app/output/command_text.hpp"
#include "app/output/terminal.hpp"

namespace twinray {
namespace {

// Distinct for the common kinds of colour blindness. Greens are kept for GPUs.
constexpr std::array<std::string_view, 8> cpu_colours{"#e08a1e", "#2b6cb8", "#b04a8f", "#56b4e9",
                                                      "#c8442c", "#6b55b5", "#8c6d4f", "#55606e"};
constexpr std::array<std::string_view, 4> gpu_colours{"#1a9e6e", "#7fa80f", "#0b5f55", "#5fc9b0"};

/// Numbers things in the order in which they first appear.
class Numbering {
public:
    std::size_t operator()(const std::string& key) {
        return numbers_.try_emplace(key, numbers_.size()).first->second;
    }

private:
    std::map<std::string, std::size_t> numbers_;
};

/// The file's name without its folder, unless another model of the sitting has the same.
std::string short_name(const std::string& model, const Results& results) {
    const std::filesystem::path name = std::filesystem::path(model).filename();
    const bool shared = std::any_of(results.runs.begin(), results.runs.end(), [&](const Run& run) {
        const std::string& other = run.configuration.model;
        return other != model && std::filesystem::path(other).filename() == name;
    });
    return shared ? model : name.string();
}

Subject& find_or_add(std::vector<Subject>& subjects, const std::string& name,
                     std::size_t triangles) {
    for (Subject& subject : subjects) {
        if (subject.name == name && subject.triangles == triangles) return subject;
    }
    return subjects.emplace_back(Subject{name, triangles});
}

bool has_several_sizes(const std::vector<Subject>& subjects) {
    for (const Subject& subject : subjects) {
        for (const Entry& entry : subject.entries) {
            const Size first = subjects.front().entries.front().summary.configuration.size;
            if (entry.summary.configuration.size != first) return true;
        }
    }
    return false;
}

/// A colour for each engine of each sitting, and a dash pattern for each mode and size.
void choose_styles(std::vector<Subject>& subjects, std::size_t sittings) {
    const bool name_sizes = has_several_sizes(subjects);
    Numbering cpus;
    Numbering gpus;
    Numbering variants;
    for (Subject& subject : subjects) {
        for (Entry& entry : subject.entries) {
            const Configuration& run = entry.summary.configuration;
            const std::string prefix =
                sittings > 1 ? sitting_name(entry.sitting, sittings) + ": " : "";
            const std::string contender = prefix + contender_name(run);
            const std::string variant =
                fmt::format("mode {}{}", run.mode, name_sizes ? ", " + size_text(run.size) : "");
            entry.variant = prefix + variant;
            entry.style = {fmt::format("{}, {}", contender, variant),
                           run.threads > 0 ? cpu_colours.at(cpus(contender) % cpu_colours.size())
                                           : gpu_colours.at(gpus(contender) % gpu_colours.size()),
                           static_cast<int>(variants(variant))};
        }
    }
}

}  // namespace

std::vector<Subject> subjects_of(std::span<const Results> sittings) {
    std::vector<Subject> subjects;
    for (std::size_t sitting = 0; sitting < sittings.size(); ++sitting) {
        const Results& results = sittings[sitting];
        for (const Summary& summary : summarise(results)) {
            const std::string& model = summary.configuration.model;
            Subject& subject =
                find_or_add(subjects, short_name(model, results) + subject_suffix(results),
                            summary.repeats.front().triangles);
            if (subject.picture.empty())
                subject.picture = fact_or_blank(results.pictures, printable(model));
            subject.entries.push_back({summary, sitting});
        }
    }
    choose_styles(subjects, sittings.size());
    return subjects;
}

std::string sitting_name(std::size_t sitting, std::size_t sittings) {
    constexpr std::size_t letters = 26;
    if (sittings == 1) return "";
    if (sittings > letters) return std::to_string(sitting + 1);
    return {static_cast<char>('A' + sitting)};
}

}  // namespace twinray
