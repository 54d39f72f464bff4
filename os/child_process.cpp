#include "os/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace twinray::os {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

}  // namespace

Pipe::Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    reading_end = Descriptor(ends[0]);
    writing_end = Descriptor(ends[1]);
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::vector<int>& streams,
                           std::vector<std::string> settings) {
    for (char** entry = environ; *entry != nullptr; ++entry) settings.emplace_back(*entry);
    const std::vector<char*> arguments = null_terminated(command);
    const std::vector<char*> environment = null_terminated(settings);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int place = 0; const int stream : streams) {
        if (stream < 0) posix_spawn_file_actions_addopen(&files, place++, "/dev/null", O_RDWR, 0);
        if (stream >= 0) posix_spawn_file_actions_adddup2(&files, stream, place++);
    }
    sigset_t none;
    sigemptyset(&none);
    sigset_t defaults = none;
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) sigaddset(&defaults, number);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    const int error =
        posix_spawnp(&id_, arguments[0], &files, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
}

ChildProcess::~ChildProcess() {
    kill();
    waitpid(id_, nullptr, 0);
}

void ChildProcess::kill() const {
    ::kill(id_, SIGKILL);
}

int ChildProcess::wait() const {
    siginfo_t end{};
    // It stays a zombie until the destructor, so that `kill` can never reach another process.
    while (waitid(P_PID, id_, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    return end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
}

std::filesystem::path program_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

void become_expendable() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    prctl(PR_SET_DUMPABLE, 0);
}

}  // namespace twinray::os
