#include "core/import/helper/client.hpp"

#include <tbb/global_control.h>

#include <csignal>
#include <cstring>

#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/helper/protocol.hpp"
#include "os/child_process.hpp"

namespace twinray::importer {
namespace {

/// Page faults are much of the cost of a large import, so its allocator is asked for huge pages.
constexpr const char* allocator = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.arena_max=4";

std::vector<std::string> command_for(const ImportRequest& request) {
    const std::size_t threads =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return {os::program_folder() / "twinray-import", request.path,
            std::to_string(request.budget.bytes), std::to_string(threads), request.variant};
}

Imported listen(Receiver receive, const ImportRequest& request) {
    Message message{};
    std::string text;
    float furthest = 0;
    for (receive(message); message != Message::result; receive(message)) {
        receive(text);
        if (message == Message::failure) fail("{}", text);
        if (message == Message::file && request.on_file) request.on_file(text);
        if (message != Message::progress) continue;
        float done = 0;
        receive(done);
        request.progress(text, furthest = std::max(furthest, done));
    }
    Imported imported;
    receive(imported);
    return imported;
}

}  // namespace

Imported import_in_helper(const ImportRequest& request, const std::stop_token& stop) {
    os::Pipe pipe;
    const os::ChildProcess helper(command_for(request), {-1, -1, -1, pipe.writing_end.get()},
                                  {allocator});
    pipe.writing_end = os::Descriptor();
    try {
        const std::stop_callback on_stop(stop, [&] { helper.kill(); });
        return listen(Receiver(pipe.reading_end.get()), request);
    } catch (const PipeClosed&) {
        throw_if_stopped(stop);
    }
    const int signal = -helper.wait();
    if (signal <= 0) fail("the importer ended without an answer");
    if (signal == SIGKILL) fail("the importer was killed, most likely because {}", out_of_memory);
    if (signal == SIGXCPU) fail("it is corrupt: the importer was stuck on it");
    fail("it is corrupt: the importer crashed on it (SIG{})", sigabbrev_np(signal));
}

}  // namespace twinray::importer
