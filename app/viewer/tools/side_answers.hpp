#pragma once

#include <map>

#include "app/viewer/viewer.hpp"

namespace twinray::viewer {

/// Keeps an answer from each engine on show, and asks again when it no longer holds.
template <class Answer>
class SideAnswers {
public:
    /// Whether an answer about one frame holds for another.
    using StillHolds = bool (*)(const FrameRequest&, const FrameRequest&);

    /// No engine is asked again sooner than `interval` after it has answered.
    SideAnswers(typename PendingAnswer<Answer>::Question question, StillHolds still_holds,
                Seconds interval)
        : question_(std::move(question)), still_holds_(still_holds), interval_(interval) {}

    /// Returns whether some answer is new.
    bool update(Viewer& viewer) {
        const std::vector<std::size_t> active = viewer.viewports.active();
        bool fresh = std::erase_if(sides_, [&](const auto& side) {
                         return std::ranges::count(active, side.first) == 0;
                     }) > 0;
        for (const std::size_t viewport : active)
            fresh |= update(viewer, viewport, sides_[viewport]);
        return fresh;
    }

    /// Whether some question has yet to be asked or answered.
    [[nodiscard]] bool waiting() const {
        return std::ranges::any_of(sides_, [](const auto& side) { return side.second.is_stale; });
    }

    /// Null until that viewport's engine has answered.
    [[nodiscard]] const Answer* of(std::size_t viewport) const {
        const auto side = sides_.find(viewport);
        return side != sides_.end() && side->second.answer ? &*side->second.answer : nullptr;
    }

private:
    struct Side {
        std::weak_ptr<Engine> engine;
        PendingAnswer<Answer> pending;
        FrameRequest asked;
        std::optional<Answer> answer;
        FrameRequest answered;
        Time answered_at;
        bool is_stale = true;
    };

    bool update(Viewer& viewer, std::size_t viewport, Side& side) {
        const std::shared_ptr<Engine>& engine = viewer.viewports.at(viewport).engine();
        bool fresh = side.engine.lock() != engine;
        if (fresh) (side = Side()).engine = engine;
        if (auto answer = side.pending.take()) {
            side.answer = std::move(answer);
            side.answered = side.asked;
            side.answered_at = viewer.now();
            fresh = true;
        }
        FrameRequest view = viewer.view();
        view.threads = viewer.viewports.contender_at(viewport, view.threads).threads;
        side.is_stale = !side.answer || !still_holds_(side.answered, view);
        const bool is_due = !side.answer || viewer.now() - side.answered_at >= interval_;
        if (engine && side.is_stale && is_due && !side.pending.pending())
            viewer.viewports.ask(viewport, side.pending.ask(side.asked = view, question_));
        return fresh;
    }

    typename PendingAnswer<Answer>::Question question_;
    StillHolds still_holds_;
    Seconds interval_;
    std::map<std::size_t, Side> sides_;
};

}  // namespace twinray::viewer
