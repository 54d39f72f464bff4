#include "app/report/report.hpp"

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/output/terminal.hpp"
#include "os/files.hpp"

namespace twinray {

void report_command(const Arguments& arguments) {
    guard_outputs(arguments, {arguments.html, arguments.csv});
    std::vector<Results> sittings;
    sittings.reserve(arguments.inputs.size());
    for (const std::string& file : arguments.inputs) sittings.push_back(read_results(file));

    if (!arguments.html.empty()) os::write_file(arguments.html, report_html(sittings));
    if (!arguments.csv.empty()) os::write_file(arguments.csv, report_csv(sittings));
    if (arguments.html.empty() && arguments.csv.empty()) print(report_text(sittings));
}

}  // namespace twinray
