#include "app/output/heat_legend.hpp"

#include <fmt/core.h>
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <vector>

#include "app/output/fonts.hpp"

namespace twinray {
namespace {

constexpr Pixel card_colour = 0xFF111318;
constexpr Pixel text_colour = 0xFFF0F2F6;

Pixel mixed(Pixel from, Pixel to, float share) {
    return pixel_of(glm::mix(glm::vec4(channels_of(from)), glm::vec4(channels_of(to)), share) +
                    0.5F);
}

/// Writes ASCII text that lies well inside a picture.
class Pen {
public:
    explicit Pen(int height) {
        stbtt_InitFont(&font_, regular_font().data(), 0);
        scale_ = stbtt_ScaleForPixelHeight(&font_, static_cast<float>(height));
    }

    /// `anchor` is the share of the text's width that lies left of the point on its baseline.
    void write(Image& picture, std::string_view text, glm::ivec2 at, float anchor) const {
        auto x = static_cast<float>(at.x);
        for (const char letter : text) x -= anchor * advance(letter);
        for (const char letter : text) {
            draw(picture, letter, x, at.y);
            x += advance(letter);
        }
    }

private:
    [[nodiscard]] float advance(char letter) const {
        int units = 0;
        stbtt_GetCodepointHMetrics(&font_, letter, &units, nullptr);
        return scale_ * static_cast<float>(units);
    }

    void draw(Image& picture, char letter, float x, int baseline) const {
        const float shift = x - std::floor(x);
        glm::ivec2 low;
        glm::ivec2 high;
        stbtt_GetCodepointBitmapBoxSubpixel(&font_, letter, scale_, scale_, shift, 0, &low.x,
                                            &low.y, &high.x, &high.y);
        const Size size{high.x - low.x, high.y - low.y};
        std::vector<unsigned char> coverage(size.area());
        stbtt_MakeCodepointBitmapSubpixel(&font_, coverage.data(), size.width, size.height,
                                          size.width, scale_, scale_, shift, 0, letter);
        for (int y = 0; y < size.height; ++y) {
            Pixel* row = picture.target().row(baseline + low.y + y) + static_cast<int>(x) + low.x;
            for (int i = 0; i < size.width; ++i)
                row[i] = mixed(row[i], text_colour,
                               static_cast<float>(coverage[y * size.width + i]) / 255);
        }
    }

    stbtt_fontinfo font_{};
    float scale_ = 0;
};

}  // namespace

std::array<std::string, heat_stops.size()> heat_legend_labels() {
    std::array<std::string, heat_stops.size()> labels;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const double share = static_cast<double>(i) / (labels.size() - 1);
        labels.at(i) =
            fmt::format("{:.0f}", heat_fewest_tests *
                                      std::pow(double{heat_most_tests} / heat_fewest_tests, share));
    }
    return labels;
}

Pixel heat_colour(float share) {
    const float place = std::clamp(share, 0.0F, 1.0F) * (heat_stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), heat_stops.size() - 2);
    return mixed(heat_stops.at(stop), heat_stops.at(stop + 1), place - static_cast<float>(stop));
}

void add_heat_legend(Image& picture) {
    // The height of the text, in which all else is measured.
    const int em = std::max(std::min(picture.size.height / 42, picture.size.width / 68), 11);
    const Size card{16 * em, 9 * em / 2};
    if (2 * card.width > picture.size.width || 2 * card.height > picture.size.height) return;
    const glm::ivec2 corner(em, picture.size.height - em - card.height);
    const int left = corner.x + em;
    const int length = card.width - 2 * em;
    for (int y = 0; y < card.height; ++y) {
        Pixel* row = picture.target().row(corner.y + y);
        std::fill_n(row + corner.x, card.width, card_colour);
        if (y < 9 * em / 5 || y >= 14 * em / 5) continue;
        for (int x = 0; x < length; ++x)
            row[left + x] = heat_colour(static_cast<float>(x) / static_cast<float>(length - 1));
    }
    const Pen pen(em);
    pen.write(picture, heat_legend_title, {left + length / 2, corner.y + 4 * em / 3}, 0.5F);
    const auto labels = heat_legend_labels();
    const int last = static_cast<int>(labels.size()) - 1;
    for (int i = 0; i <= last; ++i) {
        pen.write(picture, labels.at(i), {left + length * i / last, corner.y + 4 * em},
                  static_cast<float>(i) / static_cast<float>(last));
    }
}

}  // namespace twinray
