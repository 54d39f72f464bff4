#include "app/timing/comparison.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "app/timing/picture_sample.hpp"

namespace twinray {
namespace {

bool has_several_instruction_sets(const Results& results) {
    std::set<std::string> sets;
    for (const Run& run : results.runs) sets.insert(instruction_set_of(run.configuration, results));
    sets.erase("");
    return sets.size() > 1;
}

using KeyedSummary = std::pair<Configuration, Summary>;

/// Each summary, after what another sitting's must equal to match it.
std::vector<KeyedSummary> keyed_summaries(const Results& results, bool by_instruction_set) {
    const Facts names = short_model_names(results);
    std::vector<KeyedSummary> keyed;
    for (Summary& summary : summarise(results)) {
        Configuration key = summary.configuration;
        key.model = names.at(key.model);
        key.instruction_set = by_instruction_set ? instruction_set_of(key, results) : "";
        keyed.emplace_back(std::move(key), std::move(summary));
    }
    return keyed;
}

Pictures compare_pictures(const RunPair& pair, const Results& after) {
    const auto a = decode_picture_sample(pair.before.repeats.front().picture_sample);
    const auto b = decode_picture_sample(pair.after.repeats.front().picture_sample);
    if (!a || !b) return Pictures::unchecked;
    const bool realistic = fact_or_blank(after.settings, "look") == "realistic";
    const int levels = realistic ? realistic_agreement_levels : agreement_levels;
    const PictureCheck check{.different_pixels = count_different_pixels(*a, *b, levels)};
    return agrees(check, picture_sample_size) ? Pictures::same : Pictures::different;
}

/// Pictures decide where there are any, since two spellings of a setting can mean the same.
bool did_same_work(const RunPair& pair, bool same_settings) {
    const Run& before = pair.before.repeats.front();
    const Run& after = pair.after.repeats.front();
    if (before.frame_ms.size() != after.frame_ms.size()) return false;
    if (pair.pictures != Pictures::unchecked) return pair.pictures == Pictures::same;
    return same_settings && before.triangles == after.triangles;
}

Verdict verdict_of(const SpeedUp& speed_up, std::size_t pairs) {
    if (!speed_up.interval) return Verdict::too_few_repeats;
    const double p_value = speed_up.interval->p_value;
    if (p_value >= 1 - confidence) return Verdict::within_noise;
    // Bonferroni's correction.
    const bool certain = p_value * static_cast<double>(pairs) < 1 - confidence;
    if (speed_up.ratio > 1) return certain ? Verdict::faster : Verdict::perhaps_faster;
    return certain ? Verdict::slower : Verdict::perhaps_slower;
}

}  // namespace

std::string_view name_of(Pictures pictures) {
    constexpr std::array names{"same", "differ", "unchecked"};
    return names.at(static_cast<std::size_t>(pictures));
}

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"faster",         "slower",           "perhaps faster",
                               "perhaps slower", "within the noise", "too few repeats to tell",
                               "different work"};
    return names.at(static_cast<std::size_t>(verdict));
}

Comparison compare(const Results& before, const Results& after) {
    const bool by_set = has_several_instruction_sets(before) || has_several_instruction_sets(after);
    const std::vector<KeyedSummary> earlier = keyed_summaries(before, by_set);
    std::map<Configuration, Summary> unmatched(earlier.begin(), earlier.end());
    Comparison comparison;
    for (auto& [key, summary] : keyed_summaries(after, by_set)) {
        if (auto match = unmatched.extract(key)) {
            comparison.pairs.push_back({std::move(match.mapped()), std::move(summary)});
        } else {
            comparison.only_after.push_back(summary.configuration);
        }
    }
    for (const auto& [key, summary] : unmatched)
        comparison.only_before.push_back(summary.configuration);

    const bool same_settings = differing_settings(before, after).empty();
    for (RunPair& pair : comparison.pairs) {
        pair.pictures = compare_pictures(pair, after);
        if (!did_same_work(pair, same_settings)) continue;
        const Measure time = [](const Statistics& figures) { return figures.mean_ms; };
        pair.speed_up =
            estimate_speed_up(each_repeat(pair.before, time), each_repeat(pair.after, time));
        pair.verdict = verdict_of(*pair.speed_up, comparison.pairs.size());
    }
    return comparison;
}

std::vector<std::string> differing_settings(const Results& a, const Results& b) {
    std::vector<std::string> names;
    for (std::string name : {"look", "flight", "frames", "normals", "animation", "hidden_parts",
                             "variant", "lighting"}) {
        if (fact_or_blank(a.settings, name) != fact_or_blank(b.settings, name))
            names.push_back(std::move(name));
    }
    return names;
}

}  // namespace twinray
