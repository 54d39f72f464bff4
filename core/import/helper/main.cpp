// twinray-import PATH MEMORY THREADS VARIANT: reads one model and writes it to standard output, for
// `import_in_helper`.

#include <tbb/global_control.h>

#include <mutex>

#include "core/import/error.hpp"
#include "core/import/helper/protocol.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/child_process.hpp"
#include "os/limits.hpp"
#include "os/stack.hpp"

namespace {

using namespace twinray;
using namespace twinray::importer;

/// Libraries may print, so the pipe is not standard output.
constexpr int pipe_descriptor = 3;

template <class... Values>
void send(Values&&... values) {
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    Sender{pipe_descriptor}(values...);
}

/// Also reports what is thrown on one of oneTBB's threads, such as a failure to start another.
[[noreturn]] void refuse() {
    try {
        if (const auto error = std::current_exception()) std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        send(Message::failure, std::string(out_of_memory));
    } catch (const std::exception& error) {
        send(Message::failure, printable(error.what()));
    }
    std::_Exit(1);
}

}  // namespace

int main(int count, char** words) try {
    if (count != 5) {
        std::fputs("twinray-import is started by twinray, to read a model\n", stderr);
        return 2;
    }
    os::become_expendable();
    os::use_deep_stack();
    std::set_terminate(refuse);
    ImportRequest request{
        .path = words[1],
        .budget = {std::stoul(words[2])},
        .progress = [](std::string_view stage,
                       float done) { send(Message::progress, std::string(stage), done); },
        .on_file = [](const std::filesystem::path& file) { send(Message::file, file.string()); },
        .variant = words[4]};
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      std::stoul(words[3]));
    constexpr std::size_t for_thread_stacks = std::size_t{1} << 30;
    const auto memory = os::ScopedLimit::memory(std::max(request.budget.bytes, for_thread_stacks));
    Imported imported = import_file(request);
    send(Message::result, imported);
    std::_Exit(0);  // Freeing a large model would only keep the parent waiting.
} catch (...) {
    refuse();
}
