#pragma once

// Ways to show parts of pictures: the wipe's two sides, and the magnifier's lenses.

#include <span>
#include <vector>

#include "app/viewer/rendering/presenter.hpp"

namespace twinray::viewer {

/// Lays one mode over the left of the picture.
struct Wipe {
    Mode left_mode = Mode::plain;
    /// Of the picture's width.
    double share = 0.5;

    [[nodiscard]] int column_in(Size picture) const {
        return static_cast<int>(share * picture.width);
    }
};

/// A square that shows a few pixels of a picture, enlarged.
struct Lens {
    static constexpr int zoom = 8;

    glm::ivec2 position;
    Size size;
};

/// The columns of a pane that lie left of one. Its frame must not be scaled.
Pane left_part(const Pane& whole, int column);

/// Lenses in a row, as nearly centred on a point as the window allows.
std::vector<Lens> lenses_at(glm::ivec2 point, std::size_t count, Size window);

/// What a lens shows of a pane, around a point in that pane.
Pane magnified(const Pane& whole, glm::ivec2 point, const Lens& lens);

}  // namespace twinray::viewer
