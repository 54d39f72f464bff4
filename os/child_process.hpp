#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "os/descriptor.hpp"

namespace twinray::os {

struct Pipe {
    Pipe();

    Descriptor reading_end;
    Descriptor writing_end;
};

/// Another program. It starts with default signal handling, in a process group of its own, so that
/// Ctrl+C reaches it only through us. Destruction kills it and collects it.
class ChildProcess {
public:
    /// `streams` become its descriptors 0, 1, 2 and so on; -1 is /dev/null. `settings` are added to
    /// its environment. Throws `std::system_error` if it cannot start.
    ChildProcess(std::vector<std::string> command, const std::vector<int>& streams,
                 std::vector<std::string> settings = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] int id() const { return id_; }

    /// Safe from any thread, at any time.
    void kill() const;

    /// Waits for its end. Returns its exit status, or minus the signal that ended it.
    [[nodiscard]] int wait() const;

private:
    int id_ = 0;
};

/// The folder of the running program.
std::filesystem::path program_folder();

/// For a helper program: it dies with its parent, goes first if memory runs out, and leaves no core
/// file.
void become_expendable();

}  // namespace twinray::os
