#pragma once

#include <array>
#include <cstddef>

#include "app/engines.hpp"

namespace twinray::viewer {

/// A place for an engine in the viewer. With no GPU, a second CPU engine on one core is the rival
/// in the race.
enum class Seat { cpu, cuda, one_core };

inline constexpr std::array all_seats{Seat::cpu, Seat::cuda, Seat::one_core};

constexpr EngineKind kind_of(Seat seat) {
    return seat == Seat::cuda ? EngineKind::cuda : EngineKind::cpu;
}

constexpr Seat seat_of(EngineKind kind) {
    return kind == EngineKind::cuda ? Seat::cuda : Seat::cpu;
}

template <class T>
struct PerSeat {
    std::array<T, all_seats.size()> values{};

    T& operator[](Seat seat) { return values[static_cast<std::size_t>(seat)]; }
    const T& operator[](Seat seat) const { return values[static_cast<std::size_t>(seat)]; }
};

}  // namespace twinray::viewer
