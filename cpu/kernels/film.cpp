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

}  // namespace

template <>
TWINRAY_FLATTEN void Kernels<width>::run_film_pass(const FilmPass& pass, int columns, int first,
                                                   int end) {
    std::visit([&](const auto& kind) { run_on_rows(kind, columns, first, end); }, pass.kind);
}

}  // namespace twinray::cpu
