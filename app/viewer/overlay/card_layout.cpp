#include "app/viewer/overlay/card_layout.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <utility>

namespace twinray::viewer {

void CardLayout::clear(Area whole, float gap) {
    whole_ = whole;
    gap_ = gap;
    taken_.clear();
    settled_ = true;
}

void CardLayout::measure(const std::string& card, glm::vec2 size) {
    if (std::exchange(sizes_[card], size) != size) settled_ = false;
}

std::optional<glm::vec2> CardLayout::place(const std::string& card, Area room, glm::vec2 anchor) {
    const glm::vec2 size = sizes_[card];
    const glm::vec2 wanted = glm::floor(room.low + (room.size() - size) * anchor);
    // Along each axis, the nearest place is either the wanted one or against another card.
    std::vector<glm::vec2> stops{wanted};
    for (const Area& other : taken_) stops.insert(stops.end(), {other.low - size, other.high});

    std::optional<glm::vec2> best;
    for (const glm::vec2 column : stops) {
        for (const glm::vec2 row : stops) {
            const glm::vec2 corner(column.x, row.y);
            const bool nearer =
                !best || glm::distance(corner, wanted) < glm::distance(*best, wanted);
            if (nearer && is_free({corner, corner + size}, room)) best = corner;
        }
    }
    if (best) taken_.push_back({*best - gap_, *best + size + gap_});
    return best;
}

CardLayout::Area CardLayout::rest() const {
    Area area = whole_;
    for (const Area& other : taken_) area.low.y = std::max(area.low.y, other.high.y);
    return area;
}

bool CardLayout::is_free(Area area, Area room) const {
    const auto meets = [&area](const Area& other) {
        return all(lessThan(area.low, other.high)) && all(lessThan(other.low, area.high));
    };
    return all(lessThanEqual(room.low, area.low)) && all(lessThanEqual(area.high, room.high)) &&
           std::ranges::none_of(taken_, meets);
}

}  // namespace twinray::viewer
