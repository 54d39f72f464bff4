// Paint is a tree in hexadecimal digits, depth first from the last digit to the first. A digit's
// low two bits count the sides that are halved. Its high two are the corner that the pattern starts
// from or, in a leaf, the filament.

#include "core/import/formats/3mf/paint.hpp"

#include <charconv>

namespace twinray::importer::three_mf {
namespace {

using Corners = std::array<glm::dvec3, 3>;

class Digits {
public:
    explicit Digits(std::string_view text) : text_(text) {}

    unsigned next() {
        unsigned digit = 0;
        const char* end = text_.data() + text_.size();
        if (text_.empty() || std::from_chars(end - 1, end, digit, 16).ec != std::errc()) {
            fail("the paint on one of its triangles is corrupt");
        }
        text_.remove_suffix(1);
        return digit;
    }

private:
    std::string_view text_;
};

/// The slicers agree on filaments 3 to 16, and go on in their own ways.
unsigned read_high_filament(Digits& digits, bool is_prusa) {
    unsigned digit = digits.next();
    if (is_prusa && digit == 14) {
        const unsigned low = digits.next();
        return 17 + low + 16 * digits.next();
    }
    unsigned filament = 3;
    for (; !is_prusa && digit == 15; digit = digits.next()) filament += digit;
    return filament + digit;
}

/// Appends a triangle's children, the last of which comes first in the digits.
void split(const Corners& corners, unsigned sides, unsigned start, std::vector<Corners>& out) {
    const glm::dvec3 a = corners[start % 3];
    const glm::dvec3 b = corners[(start + 1) % 3];
    const glm::dvec3 c = corners[(start + 2) % 3];
    const glm::dvec3 ab = (a + b) / 2.0;
    const glm::dvec3 bc = (b + c) / 2.0;
    const glm::dvec3 ca = (c + a) / 2.0;
    if (sides == 1) out.insert(out.end(), {{a, b, bc}, {bc, c, a}});
    if (sides == 2) out.insert(out.end(), {{a, ab, ca}, {ab, b, ca}, {b, c, ca}});
    if (sides == 3) out.insert(out.end(), {{a, ab, ca}, {ab, b, bc}, {bc, c, ca}, {ab, bc, ca}});
}

}  // namespace

std::vector<PaintedPiece> painted_pieces(Element triangle, const Corners& corners) {
    const std::string_view prusa = triangle.attribute("slic3rpe:mmu_segmentation").value();
    const std::string_view code = prusa.empty() ? triangle.attribute("paint_color").value() : prusa;
    if (code.empty()) return {};
    Digits digits(code);
    std::vector<PaintedPiece> pieces;
    for (std::vector<Corners> waiting{corners}; !waiting.empty();) {
        const Corners piece = waiting.back();
        waiting.pop_back();
        const unsigned digit = digits.next();
        const unsigned sides = digit & 3;
        const unsigned high = digit >> 2;
        if (sides > 0) {
            split(piece, sides, high, waiting);
        } else {
            pieces.push_back({piece, high < 3 ? high : read_high_filament(digits, !prusa.empty())});
        }
    }
    return pieces;
}

}  // namespace twinray::importer::three_mf
