#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>

#include "app/cli/manual.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/deadline.hpp"
#include "app/errors.hpp"
#include "app/interrupt.hpp"
#include "app/output/terminal.hpp"
#include "app/timing/provenance.hpp"
#include "app/timing/resources.hpp"
#include "core/cancel.hpp"
#include "cpu/processor.hpp"

namespace twinray {
namespace {

enum ExitStatus { success = 0, failure = 1, wrong_command_line = 2 };

/// oneTBB's own limit is the number of cores, whatever the quota and whatever was asked for.
std::size_t thread_limit(const Arguments& arguments) {
    int limit = cpu::available_threads();
    if (arguments.command == Command::render) return first_or(arguments.threads, limit);
    for (const int threads : arguments.threads) limit = std::max(limit, threads);
    return limit;
}

void run(const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.help) return print(cli::help_text(arguments.command));
    if (arguments.version) return print(fmt::format("twinray {}\n", program_version()));
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      thread_limit(arguments));
    switch (arguments.command) {
        case Command::view: return view_command(arguments, stop);
        case Command::render: return render_command(arguments, stop);
        case Command::bench: return bench_command(arguments, stop);
        case Command::report: return report_command(arguments, stop);
        case Command::info: return info_command(arguments, stop);
    }
}

}  // namespace
}  // namespace twinray

int main(int argc, char** argv) {
    using namespace twinray;
    try {
        const Interrupt interrupt;
        program_bytes();
        run(parse_arguments({argv + 1, argv + argc}), interrupt.token());
        return success;
    } catch (const UsageError& error) {
        tell(error.what());
        return wrong_command_line;
    } catch (const Cancelled&) {
        return report_stop();
    } catch (const std::exception& error) {
        tell(message_of(error));
        return failure;
    }
}
