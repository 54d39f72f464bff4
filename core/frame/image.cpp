#include "core/frame/image.hpp"

#include <functional>
#include <numeric>
#include <stdexcept>

#include "core/lanes/lanes.hpp"

namespace twinray {

std::size_t count_different_pixels(const Image& a, const Image& b, int levels) {
    if (a.size != b.size) throw std::invalid_argument("cannot compare pictures of different sizes");
    const auto differ = [levels](Pixel p, Pixel q) -> std::size_t {
        return p != q && Lanes<float>::any_byte_further_than(p, q, levels) ? 1 : 0;
    };
    return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), std::size_t{0},
                                 std::plus<>(), differ);
}

}  // namespace twinray
