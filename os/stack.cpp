#include "os/stack.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>

namespace twinray::os {
namespace {

/// Linux maps nothing within this distance of the top of the main thread's stack.
constexpr std::uintptr_t reserved_bytes = 128 << 20;

/// A signal handler takes no arguments of ours.
std::uintptr_t stack_top(const void* on_first_call = nullptr) {
    static const auto top = reinterpret_cast<std::uintptr_t>(on_first_call);
    return top;
}

/// Returning from any other fault repeats it, with the default action back in place.
void on_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
    if (stack_top() - reinterpret_cast<std::uintptr_t>(fault->si_addr) < reserved_bytes) {
        _exit(stack_overflow_status);
    }
    if (fault->si_code <= 0) std::raise(SIGSEGV);  // Sent by a process, so it would not repeat.
}

}  // namespace

void use_deep_stack() {
    stack_top(__builtin_frame_address(0));
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min<rlim_t>(reserved_bytes * 3 / 4, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);

    static std::array<char, 1 << 16> handler_stack;
    const stack_t alternative{handler_stack.data(), 0, handler_stack.size()};
    sigaltstack(&alternative, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace twinray::os
