#include "core/import/process/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>

#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/process/pipe.hpp"
#include "core/import/process/spawn.hpp"

namespace twinray::importer {
namespace {

/// The child's command line is this name, the path, the up axis, the memory and the threads.
constexpr const char* child_name = "twinray-import";
constexpr int child_argument_count = 5;
constexpr auto thread_limit = tbb::global_control::max_allowed_parallelism;

std::vector<std::string> command_line_for(const Request& request) {
    const char* up = request.up == UpAxis::y ? "y" : request.up == UpAxis::z ? "z" : "";
    return {child_name, request.path, up, std::to_string(request.budget.bytes),
            std::to_string(tbb::global_control::active_value(thread_limit))};
}

Request request_from(char** arguments) {
    Request request{.path = arguments[1], .budget = {std::stoul(arguments[3])}};
    if (*arguments[2] != '\0') request.up = *arguments[2] == 'z' ? UpAxis::z : UpAxis::y;
    return request;
}

void become_expendable() {
    prctl(PR_SET_NAME, child_name);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // The first to go if memory runs out.
    prctl(PR_SET_DUMPABLE, 0);                          // No core file.
}

[[noreturn]] void serve(char** arguments) {
    become_expendable();
    Sender parent(Subprocess::child_descriptor);
    const auto refuse = [&](std::string_view cause) {
        parent.value(Message::failure);
        parent.array(cause);
    };
    try {
        const Request request = request_from(arguments);
        const tbb::global_control threads(thread_limit, std::stoul(arguments[4]));
        constexpr std::size_t for_thread_stacks = std::size_t{1} << 30;
        const auto memory = ScopedLimit::memory(std::max(request.budget.bytes, for_thread_stacks));
        std::mutex one_at_a_time;
        Imported imported = import_file(request, [&](std::string_view stage, float done) {
            const std::scoped_lock lock(one_at_a_time);
            parent.value(Message::progress);
            parent.array(stage);
            parent.value(done);
        });
        parent.value(Message::result);
        transfer(parent, imported);
        _exit(0);
    } catch (const std::bad_alloc&) {
        refuse(out_of_memory);
    } catch (const std::exception& error) {
        refuse(error.what());
    }
    _exit(1);
}

/// The C library passes constructors the arguments of `main`. This one comes before the program's
/// other static initialisers, so the importer's own globals must all be constants.
[[gnu::constructor(101)]] void serve_if_child(int count, char** arguments) {
    if (count == child_argument_count && std::strcmp(arguments[0], child_name) == 0) {
        serve(arguments);
    }
}

Imported listen(Receiver child, const Progress& progress) {
    Message message{};
    std::string text;
    float furthest = 0;
    for (child.value(message); message == Message::progress; child.value(message)) {
        float done = 0;
        child.array(text);
        child.value(done);
        progress(text, furthest = std::max(furthest, done));
    }
    if (message == Message::failure) {
        child.array(text);
        fail("{}", text);
    }
    Imported imported;
    transfer(child, imported);
    return imported;
}

}  // namespace

Imported import_in_child(const Request& request, const Progress& progress,
                         const std::stop_token& stop) {
    Subprocess child(command_line_for(request));
    try {
        const std::stop_callback on_stop(stop, [&] { child.kill(); });
        return listen(Receiver(child.output()), progress);
    } catch (const PipeClosed&) {
        throw_if_stopped(stop);
    }
    switch (const int signal = child.wait_for_signal()) {
        case SIGKILL: fail("the importer was killed, most likely because {}", out_of_memory);
        case SIGXCPU: fail("it is corrupt: the importer was stuck on it");
        case 0: fail("the importer ended without an answer");
        default: fail("it is corrupt: the importer crashed on it (SIG{})", sigabbrev_np(signal));
    }
}

}  // namespace twinray::importer
