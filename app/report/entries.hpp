#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/report/charts.hpp"
#include "app/timing/summary.hpp"

namespace twinray {

/// A summary as the page's charts show it. Its style is the same in all of them.
struct Entry {
    Summary summary;
    std::size_t sitting = 0;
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
    std::vector<Entry> entries = {};
};

/// Models from different sittings are one subject if their file names, variants, poses and triangle
/// counts match.
std::vector<Subject> subjects_of(std::span<const Results> sittings);

/// "A", "B" and so on; empty if there is only one.
std::string sitting_name(std::size_t sitting, std::size_t sittings);

/// The figures that compare engines and modes on one model.
std::string subject_plots(const Subject& subject);

/// The figures that compare models, or nothing if there is only one.
std::string scaling_plots(std::vector<Subject> subjects);

}  // namespace twinray
