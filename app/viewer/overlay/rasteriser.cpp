#include "app/viewer/overlay/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace twinray::viewer {
namespace {

/// Red, green, blue and straight alpha, from 0 to 255.
using Colour = glm::vec4;

/// The pixels from `low` up to, but not including, `high`.
struct Box {
    glm::ivec2 low;
    glm::ivec2 high;
};

struct Vertex {
    glm::vec2 position;
    glm::vec2 uv;
    Colour colour;
};

Vertex to_vertex(const ImDrawVert& v) {
    return {{v.pos.x, v.pos.y},
            {v.uv.x, v.uv.y},
            {(v.col >> IM_COL32_R_SHIFT) & 255, (v.col >> IM_COL32_G_SHIFT) & 255,
             (v.col >> IM_COL32_B_SHIFT) & 255, (v.col >> IM_COL32_A_SHIFT) & 255}};
}

Pixel pack(Colour colour) {
    const glm::ivec4 c(colour + 0.5F);
    return pixel_of(c);
}

/// Porter and Duff's "over", for straight alpha.
Pixel over(Colour top, Pixel pixel) {
    if (top.w < 0.5F) return pixel;
    const Colour under = channels_of(pixel);
    const float alpha = top.w + under.w * (1 - top.w / 255);
    Colour result = glm::mix(under, top, top.w / alpha);
    result.w = alpha;
    return pack(result);
}

float sample(const Coverage& atlas, glm::vec2 uv) {
    const glm::vec2 size(atlas.size.width, atlas.size.height);
    const glm::vec2 at = glm::clamp(uv * size - 0.5F, glm::vec2(0), size - 1.001F);
    const glm::ivec2 first(at);
    const glm::vec2 share = at - glm::vec2(first);
    const auto along_row = [&](int y) {
        const std::uint8_t* texel = atlas.texels + y * atlas.size.width + first.x;
        return glm::mix<float, float>(texel[0], texel[1], share.x);
    };
    return glm::mix(along_row(first.y), along_row(first.y + 1), share.y) / 255;
}

/// The first pixel whose centre is not before a coordinate, kept between two bounds.
int pixel_from(float coordinate, int low, int high) {
    return static_cast<int>(std::clamp(std::ceil(coordinate - 0.5F), static_cast<float>(low),
                                       static_cast<float>(high)));
}

/// Calls `fill(y, first, end)` for each run of pixel centres in a triangle. Neighbours compute a
/// shared edge alike, so no pixel is blended twice or missed.
template <class Fill>
void scan(std::array<glm::vec2, 3> corners, const Box& clip, Fill fill) {
    std::ranges::sort(corners, {}, [](glm::vec2 corner) { return corner.y; });
    const auto [top, middle, bottom] = corners;
    const int end = pixel_from(bottom.y, clip.low.y, clip.high.y);
    for (int y = pixel_from(top.y, clip.low.y, clip.high.y); y < end; ++y) {
        const float centre = static_cast<float>(y) + 0.5F;
        const auto crossing = [&](glm::vec2 from, glm::vec2 to) {
            const float x = from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
            return pixel_from(x, clip.low.x, clip.high.x);
        };
        const int one = crossing(top, bottom);
        const int other = centre < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        fill(y, std::min(one, other), std::max(one, other));
    }
}

float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

void draw_triangle(const Vertex& a, const Vertex& b, const Vertex& c, const Coverage& atlas,
                   const Box& clip, Layer& layer) {
    const glm::vec2 ab = b.position - a.position;
    const glm::vec2 ac = c.position - a.position;
    const float area = cross(ab, ac);
    if (area == 0) return;
    const bool textured = a.uv != b.uv || a.uv != c.uv;
    const bool plain = !textured && a.colour == b.colour && a.colour == c.colour;
    const ImageView pixels = layer.image.target();

    // Most pixels are a card's background, which has one colour and nothing under it.
    Pixel last_under = 0;
    Pixel last_result = over(a.colour, 0);
    const auto shade = [&](int x, int y, Pixel under) {
        if (plain) {
            if (under != last_under) last_result = over(a.colour, last_under = under);
            return last_result;
        }
        const glm::vec2 offset = glm::vec2(x, y) + 0.5F - a.position;
        const float s = cross(offset, ac) / area;
        const float t = cross(ab, offset) / area;
        Colour colour = a.colour + (b.colour - a.colour) * s + (c.colour - a.colour) * t;
        if (textured) colour.w *= sample(atlas, a.uv + (b.uv - a.uv) * s + (c.uv - a.uv) * t);
        return over(glm::clamp(colour, 0.0F, 255.0F), under);
    };
    scan({a.position, b.position, c.position}, clip, [&](int y, int first, int end) {
        Pixel* row = pixels.row(y - layer.position.y);
        for (int x = first; x < end; ++x) {
            Pixel& pixel = row[x - layer.position.x];
            pixel = shade(x, y, pixel);
        }
    });
}

Box intersect(const Box& box, glm::vec2 low, glm::vec2 high) {
    const glm::vec2 least(box.low);
    const glm::vec2 most(box.high);
    const glm::vec2 first = glm::clamp(glm::floor(low), least, most);
    return {first, glm::clamp(glm::ceil(high), first, most)};
}

}  // namespace

Layer rasterise(const ImDrawList& list, const Coverage& atlas, Size display) {
    const Box screen{{0, 0}, {display.width, display.height}};
    glm::vec2 low(screen.high);
    glm::vec2 high(screen.low);
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        low = glm::min(low, to_vertex(vertex).position);
        high = glm::max(high, to_vertex(vertex).position);
    }
    const Box bounds = intersect(screen, low, high);
    Layer layer{bounds.low, Image({bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y})};

    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& rect = command.ClipRect;
        const Box clip = intersect(bounds, {rect.x, rect.y}, {rect.z, rect.w});
        const auto vertex = [&](unsigned i) {
            const unsigned index = list.IdxBuffer.Data[command.IdxOffset + i];
            return to_vertex(list.VtxBuffer.Data[command.VtxOffset + index]);
        };
        for (unsigned i = 0; i < command.ElemCount; i += 3) {
            draw_triangle(vertex(i), vertex(i + 1), vertex(i + 2), atlas, clip, layer);
        }
    }
    return layer;
}

}  // namespace twinray::viewer
