#include "core/import/process/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace twinray::importer {
namespace {

[[noreturn]] void fail_to_start(int error) {
    throw std::system_error(error, std::generic_category(), "the importer cannot start");
}

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    return ends;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

/// Page faults are much of the cost of a large import, so its allocator is asked for huge pages.
std::vector<std::string> child_environment() {
    std::vector<std::string> environment{
        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.arena_max=4"};
    for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
    return environment;
}

struct SpawnSettings {
    explicit SpawnSettings(int pipe_end) {
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, pipe_end, Subprocess::child_descriptor);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
            posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
        }
        // In a group of its own, the child does not take the terminal's Ctrl+C for a crash.
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
        sigset_t none;
        sigemptyset(&none);
        posix_spawnattr_setsigmask(&attributes, &none);
    }
    SpawnSettings(const SpawnSettings&) = delete;
    SpawnSettings& operator=(const SpawnSettings&) = delete;
    ~SpawnSettings() {
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
    }

    posix_spawn_file_actions_t files{};
    posix_spawnattr_t attributes{};
};

}  // namespace

Subprocess::Subprocess(std::vector<std::string> command_line)
    : Subprocess(command_line, open_pipe()) {}

Subprocess::Subprocess(std::vector<std::string>& command_line, std::array<int, 2> pipe_ends)
    : output_(pipe_ends[0]) {
    const Descriptor child_end(pipe_ends[1]);
    const SpawnSettings settings(child_end.get());
    std::vector<std::string> environment = child_environment();
    const int error =
        posix_spawn(&id_, "/proc/self/exe", &settings.files, &settings.attributes,
                    null_terminated(command_line).data(), null_terminated(environment).data());
    if (error != 0) fail_to_start(error);
}

Subprocess::~Subprocess() {
    if (id_ == 0) return;
    kill();
    wait_for_signal();
}

void Subprocess::kill() const {
    ::kill(id_, SIGKILL);
}

int Subprocess::wait_for_signal() {
    const pid_t id = std::exchange(id_, 0);
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace twinray::importer
