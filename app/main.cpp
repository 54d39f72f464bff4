#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <mutex>

#include "app/cli/manual.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "app/timing/provenance.hpp"
#include "core/cancel.hpp"
#include "cpu/processor.hpp"
#include "os/usage.hpp"

namespace twinray {
namespace {

enum ExitStatus { success = 0, failure = 1, wrong_command_line = 2 };

/// oneTBB's own limit is the number of cores, whatever the quota and whatever was asked for.
std::size_t thread_limit(const Arguments& arguments) {
    int limit = cpu::available_threads();
    if (arguments.command == Command::render) return first_or(arguments.threads, limit);
    for (const int threads : arguments.threads) limit = std::max(limit, threads);
    for (const Contender& side : arguments.sides) limit = std::max(limit, side.threads);
    return limit;
}

void report_stop() {
    tell("stopped");
}

/// oneTBB's threads start each other, so no caller can catch the failure of one to start.
[[noreturn]] void report_uncaught() {
    static std::mutex only_once;
    only_once.lock();
    try {
        if (const auto error = std::current_exception()) std::rethrow_exception(error);
    } catch (const std::exception& error) {
        tell(message_of(error));
        std::_Exit(failure);
    }
    std::abort();
}

void run(const Arguments& arguments, os::Shutdown& shutdown) {
    if (arguments.help) return print(cli::help_text(arguments.command));
    if (arguments.version) return print(fmt::format("twinray {}\n", program_version()));
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      thread_limit(arguments));
    switch (arguments.command) {
        case Command::view: return view_command(arguments, shutdown);
        case Command::render: return render_command(arguments, shutdown.token());
        case Command::bench: return bench_command(arguments, shutdown);
        case Command::report: return report_command(arguments);
        case Command::info: return info_command(arguments, shutdown.token());
    }
}

}  // namespace
}  // namespace twinray

int main(int argc, char** argv) {
    using namespace twinray;
    try {
        os::Shutdown shutdown(report_stop);
        std::set_terminate(report_uncaught);
        os::program_bytes();
        run(parse_arguments({argv + 1, argv + argc}), shutdown);
        return success;
    } catch (const UsageError& error) {
        tell(error.what());
        return wrong_command_line;
    } catch (const Cancelled&) {
        report_stop();
        return os::stopped_status;
    } catch (const std::exception& error) {
        tell(message_of(error));
        return failure;
    }
}
