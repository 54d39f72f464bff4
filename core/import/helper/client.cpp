#include "core/import/helper/client.hpp"

#include <tbb/global_control.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/cancel.hpp"
#include "core/import/error.hpp"
#include "core/import/helper/protocol.hpp"
#include "os/child_process.hpp"
#include "os/files.hpp"
#include "os/stack.hpp"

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
        if (message == Message::file) request.on_file(text);
        if (message != Message::progress) continue;
        float done = 0;
        receive(done);
        request.progress(text, furthest = std::max(furthest, done));
    }
    Imported imported;
    receive(imported);
    return imported;
}

[[noreturn]] void explain_silence(int status) {
    if (status == os::stack_overflow_status) fail("it is nested too deeply to be read");
    const int signal = -status;
    if (signal <= 0) fail("the importer ended without an answer");
    if (signal == SIGKILL) fail("the importer was killed, most likely because {}", out_of_memory);
    if (signal == SIGXCPU) fail("the importer was stuck on it, so it may be corrupt");
    fail("the importer crashed on it (SIG{}), so it may be corrupt", sigabbrev_np(signal));
}

Imported run_helper(const ImportRequest& request, const std::stop_token& stop) {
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
    explain_silence(helper.wait());
}

/// Whatever came of reading such a file, a model or a failure, is not to be trusted.
void refuse_if_rewritten(const std::vector<os::FileStamp>& files) {
    const auto file = std::ranges::find_if(files, &os::FileStamp::was_rewritten);
    if (file == files.end()) return;
    fail("{} was rewritten while it was being read: open it again",
         file == files.begin() ? "it" : "its file " + file->file().filename().string());
}

}  // namespace

Imported import_in_helper(const ImportRequest& request, const std::stop_token& stop) {
    std::vector<os::FileStamp> files{os::FileStamp(request.path)};
    ImportRequest watched = request;
    watched.on_file = [&](const std::filesystem::path& file) {
        files.emplace_back(file);
        if (request.on_file) request.on_file(file);
    };
    Imported imported;
    try {
        imported = run_helper(watched, stop);
    } catch (const std::runtime_error&) {
        throw_if_stopped(stop);
        refuse_if_rewritten(files);
        throw;
    }
    refuse_if_rewritten(files);
    return imported;
}

}  // namespace twinray::importer
