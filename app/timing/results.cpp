#include "app/timing/results.hpp"

#include <algorithm>

#include "app/output/terminal.hpp"
#include "app/support/json_file.hpp"
#include "app/timing/picture_sample.hpp"
#include "app/timing/summary.hpp"

namespace twinray {
namespace {

/// Later releases may add members under the same number, but never change or drop one.
constexpr int result_format = 1;

Json encode(const Configuration& configuration) {
    Json json{{"model", printable(configuration.model)},
              {"engine", configuration.engine},
              {"mode", configuration.mode},
              {"width", configuration.size.width},
              {"height", configuration.size.height},
              {"threads", configuration.threads}};
    if (!configuration.instruction_set.empty())
        json["instruction_set"] = configuration.instruction_set;
    return json;
}

Json encode(const Run& run, const Summary& summary) {
    const Statistics statistics = statistics_of({&run, 1});
    Json json = encode(run.configuration);
    json["repeat"] = run.repeat;
    json["triangles"] = run.triangles;
    json["frames"] = run.frame_ms.size();
    json["seconds"] = statistics.seconds;
    json["fps"] = statistics.fps;
    json["median_ms"] = statistics.median_ms;
    json["p1_ms"] = statistics.p1_ms;
    json["p99_ms"] = statistics.p99_ms;
    if (statistics.present_ms) json["mean_present_ms"] = *statistics.present_ms;
    json["rays"] = run.rays;
    json["rays_per_second"] = statistics.rays_per_second;
    json["launches"] = run.launches;
    json["longest_launch_ms"] = run.longest_launch_ms;
    json["load_seconds"] = run.load_seconds;
    json["build_seconds"] = run.build_seconds;
    if (run.quick_build_seconds) json["quick_build_seconds"] = *run.quick_build_seconds;
    json["warm_up_seconds"] = run.warm_up_seconds;
    json["peak_memory_bytes"] = run.peak_memory_bytes;
    json["peak_device_memory_bytes"] = run.peak_device_memory_bytes;
    json["cpu_percent"] = run.cpu_percent;
    json["other_load_percent"] = run.other_load_percent;
    if (run.check) {
        json["compared_frames"] = run.check->frames;
        json["different_pixels"] = run.check->different_pixels;
        json["pictures_agree"] = agrees(*run.check, run.configuration.size);
    }
    if (summary.speed_up) json["speed_up"] = *summary.speed_up;
    if (summary.spread) json["spread_percent"] = 100 * *summary.spread;
    json["warnings"] = summary.warnings;
    if (!run.picture_sample.empty()) json["picture_sample"] = run.picture_sample;
    json["frame_ms"] = run.frame_ms;
    if (!run.present_ms.empty()) json["present_ms"] = run.present_ms;
    return json;
}

/// A member that counts or measures something. One that may be absent is then 0.
template <class Number>
Number amount(const Json& object, const char* name, bool required = true) {
    if (!required && !object.contains(name)) return 0;
    constexpr double most = std::min(static_cast<double>(std::numeric_limits<Number>::max()), 1e18);
    const double value = object.at(name);
    if (value < 0 || value > most) throw std::runtime_error(name + std::string(" is out of range"));
    return static_cast<Number>(value);
}

Configuration decode_configuration(const Json& json) {
    return {json.at("model"),
            json.at("engine"),
            amount<int>(json, "mode"),
            Size{amount<int>(json, "width"), amount<int>(json, "height")},
            amount<int>(json, "threads"),
            json.value("instruction_set", "")};
}

Run decode_run(const Json& json) {
    Run run{
        .configuration = decode_configuration(json),
        .triangles = amount<std::size_t>(json, "triangles"),
        .frame_ms = json.at("frame_ms"),
        .present_ms = json.value("present_ms", std::vector<double>()),
        .rays = amount<std::uint64_t>(json, "rays", false),
        .launches = amount<int>(json, "launches", false),
        .longest_launch_ms = amount<double>(json, "longest_launch_ms", false),
        .load_seconds = amount<double>(json, "load_seconds"),
        .build_seconds = amount<double>(json, "build_seconds"),
        .warm_up_seconds = amount<double>(json, "warm_up_seconds", false),
        .peak_memory_bytes = amount<std::size_t>(json, "peak_memory_bytes"),
        .peak_device_memory_bytes = amount<std::size_t>(json, "peak_device_memory_bytes", false),
        .cpu_percent = amount<double>(json, "cpu_percent"),
        .other_load_percent = amount<double>(json, "other_load_percent", false),
        .picture_sample = json.value("picture_sample", "")};
    if (!run.picture_sample.empty() && !decode_picture_sample(run.picture_sample))
        throw std::runtime_error("a picture_sample is damaged");
    const auto is_time = [](double ms) { return ms >= 1e-9 && ms <= 1e12; };
    if (run.frame_ms.empty() || !std::ranges::all_of(run.frame_ms, is_time)) {
        throw std::runtime_error("frame_ms must list times above 0");
    }
    if (json.contains("quick_build_seconds"))
        run.quick_build_seconds = amount<double>(json, "quick_build_seconds");
    if (json.contains("different_pixels")) {
        run.check = {amount<int>(json, "compared_frames"),
                     amount<std::size_t>(json, "different_pixels")};
    }
    return run;
}

Facts decode_facts(const Json& document, const char* name) {
    Facts facts;
    if (!document.contains(name)) return facts;
    for (const auto& fact : document.at(name).items()) {
        // Only a string or a number is a fact that this release can show.
        if (fact.value().is_string()) facts[fact.key()] = fact.value();
        if (fact.value().is_number()) facts[fact.key()] = fact.value().dump();
    }
    return facts;
}

}  // namespace

Results Results::since(ResultCounts earlier) const {
    Results news;
    news.machine = machine;
    for (std::size_t i = earlier.runs; i < runs.size(); ++i) {
        const std::string& model = news.runs.emplace_back(runs[i]).configuration.model;
        if (i > 0 && runs[i - 1].configuration.model == model) continue;
        if (const auto picture = pictures.find(printable(model)); picture != pictures.end())
            news.pictures.insert(*picture);
    }
    news.failures.assign(failures.begin() + std::ptrdiff_t(earlier.failures), failures.end());
    return news;
}

void Results::catch_up_with(const Results& later) {
    if (runs.empty() && failures.empty()) {
        *this = later;
        return;
    }
    Results news = later.since(counts());
    runs.insert(runs.end(), news.runs.begin(), news.runs.end());
    failures.insert(failures.end(), news.failures.begin(), news.failures.end());
    pictures.merge(news.pictures);
}

std::string encode_results(const Results& results) {
    std::map<Configuration, Summary> summaries;
    for (Summary& summary : summarise(results)) {
        const Configuration configuration = summary.configuration;
        summaries.emplace(configuration, std::move(summary));
    }
    Json runs = Json::array();
    for (const Run& run : results.runs)
        runs.push_back(encode(run, summaries.at(run.configuration)));
    Json failures = Json::array();
    for (const Failure& failure : results.failures) {
        failures.push_back(encode(failure.configuration));
        failures.back()["error"] = failure.error;
    }
    return json_text({{"format", result_format},
                      {"label", printable(results.label)},
                      {"date", results.date},
                      {"command", results.command},
                      {"machine", results.machine},
                      {"versions", results.versions},
                      {"settings", results.settings},
                      {"interrupted", results.interrupted},
                      {"runs", runs},
                      {"failures", failures},
                      {"pictures", results.pictures}});
}

Results read_results(const std::filesystem::path& file) {
    Results results;
    read_json_file(file, "result file", result_format, [&](const Json& document) {
        results.file = file;
        results.label = document.value("label", "");
        results.date = document.value("date", "");
        results.command = document.value("command", "");
        results.machine = decode_facts(document, "machine");
        results.versions = decode_facts(document, "versions");
        results.settings = decode_facts(document, "settings");
        results.pictures = decode_facts(document, "pictures");
        results.interrupted = document.value("interrupted", false);
        std::map<Configuration, int> repeats;
        for (const Json& json : document.at("runs")) {
            Run& run = results.runs.emplace_back(decode_run(json));
            run.repeat = ++repeats[run.configuration];
        }
        if (!document.contains("failures")) return;
        for (const Json& failure : document.at("failures")) {
            results.failures.push_back({decode_configuration(failure), failure.at("error")});
        }
    });
    return results;
}

}  // namespace twinray
