#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/builtin/patterns.hpp"
#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

constexpr float thickness = 0.16F;
constexpr glm::vec3 outer_low =
    glm::vec3(low_corner.x - thickness, -0.2F, low_corner.z - thickness);
constexpr glm::vec3 outer_high =
    glm::vec3(high_corner.x + thickness, high_corner.y, high_corner.z + thickness);
constexpr float height = high_corner.y;
constexpr float sill = 0.12F;
constexpr float lintel = 2.82F;

constexpr glm::vec3 white(0.84F, 0.82F, 0.78F);
constexpr glm::vec3 sage(0.36F, 0.45F, 0.39F);

/// A wall in its own space: it runs along x, and the room is at z > 0.
struct Wall {
    Transform place;
    float length;
    glm::vec3 colour;
    /// Where each begins and ends, in order.
    std::vector<glm::vec2> windows = {};
};

/// The sun and the studio's key light come from +X and +Z, so those walls have the windows.
std::array<Wall, 4> floor_plan() {
    const glm::vec3 size = high_corner - low_corner;
    const auto from = [](float x, float z, int quarter_turns) {
        return Transform{{x, 0, z}, about_y(quarter_turns * pi / 2)};
    };
    return {
        Wall{from(low_corner.x, low_corner.z, 0), size.x, sage},
        Wall{from(high_corner.x, low_corner.z, -1), size.z, white, {{0.5F, 2.0F}, {2.45F, 3.95F}}},
        Wall{from(high_corner.x, high_corner.z, 2), size.x, white, {{0.6F, 2.1F}, {2.7F, 4.2F}}},
        Wall{from(low_corner.x, high_corner.z, 1), size.z, white}};
}

/// What `make` gives for each wall, in place.
Mesh along_walls(Mesh (*make)(const Wall&)) {
    Mesh whole;
    for (const Wall& wall : floor_plan()) add(whole, make(wall), wall.place);
    return whole;
}

/// Raised panels above and below a rail.
Mesh panelling(float length) {
    constexpr int panels = 4;
    constexpr float margin = 0.13F;
    constexpr float rail = 0.95F;
    Mesh mesh = box({0, rail - 0.025F, 0}, {length, rail + 0.025F, 0.02F}, paint);
    const float pitch = (length - margin) / panels;
    for (int i = 0; i < panels; ++i) {
        for (const glm::vec2 y :
             {glm::vec2(0.26F, rail - margin), {rail + margin, height - 0.28F}}) {
            add(mesh,
                frame({margin + i * pitch, y.x, 0}, {(i + 1) * pitch, y.y, 0.014F}, 0.025F, paint));
        }
    }
    return mesh;
}

/// Each wall fills the corner at its start.
Mesh masonry(const Wall& wall) {
    Mesh mesh;
    const auto fill = [&](glm::vec2 low, glm::vec2 high) {
        add(mesh, box({low, -thickness}, {high, 0}, plaster));
    };
    float start = -thickness;
    for (const glm::vec2 window : wall.windows) {
        fill({start, 0}, {window.x, height});
        fill({window.x, 0}, {window.y, sill});
        fill({window.x, lintel}, {window.y, height});
        start = window.y;
    }
    fill({start, 0}, {wall.length, height});
    if (wall.windows.empty()) add(mesh, panelling(wall.length));
    mesh = tinted(mesh, wall.colour);
    add(mesh, tinted(box({0, 0, 0}, {wall.length, sill - 0.002F, 0.02F}, paint), white));
    add(mesh, tinted(box({0, height - 0.12F, 0}, {wall.length, height, 0.05F}, paint), white));
    return mesh;
}

Mesh glazing_bars(const Wall& wall) {
    constexpr int rows = 4;
    constexpr float back = -0.11F;
    constexpr float front = -0.07F;
    Mesh mesh;
    for (const glm::vec2 window : wall.windows) {
        const float middle = (window.x + window.y) / 2;
        for (const glm::vec2 leaf : {glm::vec2(window.x, middle), {middle, window.y}}) {
            add(mesh, frame({leaf.x, sill, back}, {leaf.y, lintel, front}, 0.045F, paint));
        }
        for (int row = 1; row < rows; ++row) {
            const float y = sill + (lintel - sill) * row / rows;
            add(mesh, box({window.x, y - 0.018F, back + 0.005F},
                          {window.y, y + 0.018F, front - 0.005F}, paint));
        }
    }
    return tinted(mesh, glm::vec3(0.03F));
}

constexpr float pole_height = lintel + 0.09F;
constexpr float pole_reach = 0.11F;

/// Drawn back, in folds that wander as they fall.
Mesh curtain(float middle) {
    constexpr int rows = 12;
    constexpr int columns = 60;
    std::vector<Ring> rings(rows + 1);
    for (int row = 0; row <= rows; ++row) {
        const float drop = 1 - static_cast<float>(row) / rows;
        for (int column = 0; column <= columns; ++column) {
            const float across = static_cast<float>(column) / columns - 0.5F;
            const float fold =
                8 * pi * across + 1.2F * drop * std::sin(9 * across + 3 * middle + 2 * drop);
            rings[row].emplace_back(middle + across * (0.3F + 0.08F * drop),
                                    0.02F + (pole_height - 0.035F) * (1 - drop),
                                    pole_reach + (0.025F + 0.025F * drop) * std::sin(fold));
        }
    }
    return tinted(loft(rings, {.material = cloth, .crease_degrees = 90, .closed = false}),
                  {0.8F, 0.74F, 0.63F});
}

Mesh drapery(const Wall& wall) {
    if (wall.windows.empty()) return {};
    Mesh mesh = rod({0.06F, pole_height, pole_reach}, {wall.length - 0.2F, pole_height, pole_reach},
                    glm::vec2(0.012F), brass);
    add(mesh, curtain(wall.windows.front().x - 0.17F));
    add(mesh, curtain((wall.windows.front().y + wall.windows.back().x) / 2));
    add(mesh, curtain(wall.windows.back().y + 0.17F));
    return mesh;
}

}  // namespace

/// Chevrons of oak, whose ends run under the walls.
Mesh parquet() {
    constexpr unsigned columns = 12;
    constexpr float step = 0.14F;
    constexpr float slant = 0.3F;
    constexpr float gap = 0.002F;
    const float width = (high_corner.x - low_corner.x) / columns;
    const auto rows = static_cast<unsigned>((outer_high.z - outer_low.z + slant) / step);
    Mesh mesh =
        tinted(box(outer_low, {outer_high.x, -gap, outer_high.z}, plaster), glm::vec3(0.08F));
    for (unsigned column = 0; column < columns; ++column) {
        const float left = low_corner.x + column * width;
        const glm::vec2 lead = column % 2 == 0 ? glm::vec2(0, slant) : glm::vec2(slant, 0);
        const glm::vec3 along = glm::normalize(glm::vec3(width, 0, lead.x - lead.y));
        const auto edge = [&](float z) {
            const glm::vec2 ends = glm::clamp(z - lead, outer_low.z, outer_high.z);
            return Ring{{left + gap / 2, 0, ends.x}, {left + width - gap / 2, 0, ends.y}};
        };
        for (unsigned row = 0; row < rows; ++row) {
            const float z = outer_low.z + row * step;
            const glm::vec3 cut = random_point(column, row);
            const Mesh plank =
                loft({edge(z + step - gap), edge(z)}, {.material = oak, .closed = false});
            add(mesh,
                tinted(mapped(plank, {2 * along.z, 0, -2 * along.x, cut.x}, {along * 0.7F, cut.y}),
                       glm::mix(glm::vec3(0.74F, 0.68F, 0.62F), glm::vec3(1), cut.z)));
        }
    }
    return mesh;
}

Mesh walls() {
    return along_walls(masonry);
}

Mesh window_frames() {
    return along_walls(glazing_bars);
}

Mesh curtains() {
    return along_walls(drapery);
}

Mesh ceiling() {
    return tinted(
        box({outer_low.x, height, outer_low.z}, outer_high + glm::vec3(0, thickness, 0), plaster),
        white);
}

/// Paving, and a wall that catches the sun for the windows to look out on.
Mesh terrace() {
    constexpr float end = 6.2F;
    Mesh mesh =
        tinted(box({outer_high.x, outer_low.y, outer_low.z - 1}, {end, 0, outer_high.z}, plaster),
               {0.62F, 0.58F, 0.5F});
    add(mesh, tinted(box({outer_high.x, 0, outer_low.z - 1}, {end, height + 1, low_corner.z - 1},
                         plaster),
                     white));
    return mesh;
}

}  // namespace twinray::builtin::room
