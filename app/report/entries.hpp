#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/report/charts.hpp"
#include "app/report/report.hpp"
#include "app/timing/summary.hpp"

namespace twinray {

/// A summary as a report shows it. Its style is the same in all charts.
struct Entry {
    Summary summary;
    std::string sitting_name = {};
    chart::Style style = {};
    /// The label without the engine and its threads.
    std::string variant = {};
};

/// Everything that was measured on one model, in all sittings.
struct Subject {
    std::string name;
    std::size_t triangles = 0;
    /// A PNG in base 64; empty if no sitting has one.
    std::string picture = {};
    /// At least one.
    std::vector<Entry> entries = {};

    [[nodiscard]] const Entry& fastest() const;
};

/// Models from different sittings are one subject if their file names, variants, poses and triangle
/// counts match.
std::vector<Subject> subjects_of(const Report& report);

/// Numbers things in the order in which they first appear.
class Numbering {
public:
    std::size_t operator()(const std::string& key) {
        return numbers_.try_emplace(key, numbers_.size()).first->second;
    }

private:
    std::map<std::string, std::size_t> numbers_;
};

}  // namespace twinray
