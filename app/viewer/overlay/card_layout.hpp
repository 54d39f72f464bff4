#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace twinray::viewer {

/// Shares the window out among the cards, first come first served, so that no two overlap.
class CardLayout {
public:
    struct Area {
        glm::vec2 low{0};
        glm::vec2 high{0};

        [[nodiscard]] glm::vec2 size() const { return high - low; }
    };

    /// Frees all of `whole`. Cards will stay `gap` apart.
    void clear(Area whole, float gap);
    /// Notes a card's size, for the next time that it is placed.
    void measure(const std::string& card, glm::vec2 size);
    /// Takes the free place in `room` that is nearest to `anchor`, which is in shares of the room's
    /// sides. Returns its top left corner, or nothing if the card fits nowhere.
    std::optional<glm::vec2> place(const std::string& card, Area room, glm::vec2 anchor);

    /// Whether every card since `clear` had the size that it was placed by.
    [[nodiscard]] bool settled() const { return settled_; }
    [[nodiscard]] Area whole() const { return whole_; }
    /// What is left below every card so far.
    [[nodiscard]] Area rest() const;

private:
    [[nodiscard]] bool is_free(Area area, Area room) const;

    Area whole_;
    float gap_ = 0;
    bool settled_ = true;
    /// Each with the gap around it.
    std::vector<Area> taken_;
    std::map<std::string, glm::vec2> sizes_;
};

}  // namespace twinray::viewer
