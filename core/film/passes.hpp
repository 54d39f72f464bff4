#pragma once

#include <cstddef>
#include <span>
#include <variant>

#include "core/film/denoise.hpp"
#include "core/film/develop.hpp"
#include "core/film/history.hpp"
#include "core/film/overpaint.hpp"

namespace twinray {

/// Work on every pixel of a film. `run<F>(p)` does it for the run of pixels that starts at `p`, and
/// depends on nothing that the same pass changes for another run.
struct FilmPass {
    std::variant<Demodulate, Reproject, Accumulate, EstimateNoise, WaveletFilter, Develop,
                 Overpaint>
        kind;
};

/// What a film needs of its engine. Work is done in the order in which it is asked for.
class FilmDevice {
public:
    /// The blocks of memory that a film keeps.
    enum Store { layers, shifts, last_positions, selection, stores };

    virtual ~FilmDevice() = default;

    /// Aligned to 64 bytes. The contents stay unless the block has to grow.
    virtual void* reserve(Store store, std::size_t bytes) = 0;
    /// To the engine's memory, from there or from the host's.
    virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
    virtual void run(const FilmPass& pass, Size size) = 0;
};

}  // namespace twinray
