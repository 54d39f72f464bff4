#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

#include "core/import/io/file.hpp"

namespace twinray::importer {

/// This executable, started again with other arguments and a pipe back to us. Its standard streams
/// go nowhere. Destruction kills it and collects it.
class Subprocess {
public:
    /// Where the child finds its end of the pipe.
    static constexpr int child_descriptor = 3;

    explicit Subprocess(std::vector<std::string> command_line);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    [[nodiscard]] int output() const { return output_.get(); }

    /// Safe from any thread until `wait_for_signal` is called.
    void kill() const;

    /// Waits for the child's end. Returns the signal that caused it, or 0.
    int wait_for_signal();

private:
    Subprocess(std::vector<std::string>& command_line, std::array<int, 2> pipe_ends);

    Descriptor output_;
    pid_t id_ = 0;
};

}  // namespace twinray::importer
