#include "app/report/report.hpp"

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/output/terminal.hpp"
#include "os/files.hpp"

namespace twinray {

void report_command(const Arguments& arguments) {
    guard_outputs(arguments, {arguments.html, arguments.csv});
    std::vector<Results> sittings;
    if (!arguments.baseline.empty()) sittings.push_back(read_results(arguments.baseline));
    for (const std::string& file : arguments.inputs) sittings.push_back(read_results(file));
    Report report(sittings.data(), sittings.size());
    if (!arguments.baseline.empty()) report.compare_with_first();

    if (!arguments.figures.empty()) {
        prepare_figures_folder(arguments.figures);
        write_figures(report, arguments.figures);
    }
    if (!arguments.html.empty()) os::write_file(arguments.html, report_html(report));
    if (!arguments.csv.empty()) os::write_file(arguments.csv, report_csv(report));
    if (arguments.html.empty() && arguments.csv.empty() && arguments.figures.empty())
        print(report_text(report));
}

}  // namespace twinray
