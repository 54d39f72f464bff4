#include "core/frame/image.hpp"

#include <cstdlib>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace twinray {

std::size_t count_different_pixels(const Image& a, const Image& b, int levels) {
    if (a.size != b.size) throw std::invalid_argument("cannot compare pictures of different sizes");
    const auto differ = [levels](Pixel p, Pixel q) -> std::size_t {
        for (; p != q; p >>= 8, q >>= 8) {
            if (std::abs(static_cast<int>(p & 255) - static_cast<int>(q & 255)) > levels) return 1;
        }
        return 0;
    };
    return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), std::size_t{0},
                                 std::plus<>(), differ);
}

}  // namespace twinray
