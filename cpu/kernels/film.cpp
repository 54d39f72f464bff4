#include "core/film/passes.hpp"
#include "cpu/kernels.hpp"
#include "cpu/kernels/tiles.hpp"

namespace twinray::cpu {
namespace {

template <class Pass>
[[gnu::noinline]] TWINRAY_FLATTEN void run_on_rows(const Pass pass, int columns, int first,
                                                   int end) {
    const FlushDenormals flush;
    for (int y = first; y < end; ++y) {
        for (int x = 0; x < columns; x += width) pass.template run<Floats>({x, y});
    }
}

/// `std::visit` would leave functions here that other instruction sets share.
template <class... Passes>
void run_on_rows(const std::variant<Passes...>& pass, int columns, int first, int end) {
    const auto run_if_held = [&](const auto* held) {
        if (held != nullptr) run_on_rows(*held, columns, first, end);
    };
    (run_if_held(std::get_if<Passes>(&pass)), ...);
}

}  // namespace

template <>
TWINRAY_FLATTEN void Kernels<width>::run_film_pass(const FilmPass& pass, int columns, int first,
                                                   int end) {
    run_on_rows(pass.kind, columns, first, end);
}

}  // namespace twinray::cpu
