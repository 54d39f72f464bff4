#include "app/viewer/timing/run_relay.hpp"

#include <utility>

#include "core/cancel.hpp"

namespace twinray::viewer {

void RunRelay::begin(const EngineType& type, const Configuration& configuration) {
    type_ = &type;
    asked_ = configuration;
    ask(Need::new_run);
}

void RunRelay::present(Engine& engine) {
    destination_.complete(engine);
    ask(Need::show_frame);
}

void RunRelay::ask(Need need) {
    std::unique_lock lock(mutex_);
    need_ = need;
    wakeup_.ring();
    answered_.wait(lock, [this] { return need_ == Need::nothing || closed_; });
    if (closed_) throw Cancelled();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool RunRelay::serve() {
    const std::scoped_lock lock(mutex_);
    if (need_ == Need::nothing || closed_) return false;
    try {
        if (need_ == Need::show_frame) {
            chain_->flip();
            chain_->close_front();
            need_ = Need::next_frame;
            wakeup_.ring();
            return true;
        }
        if (need_ == Need::new_run) {
            chain_.emplace(presenter_, *type_);
            shown_ = asked_;
        }
        destination_ = chain_->open_back(asked_.size);
    } catch (const std::exception&) {
        // The run records the failure, and the next run goes on.
        failure_ = std::current_exception();
        chain_.reset();
    }
    need_ = Need::nothing;
    answered_.notify_one();
    return false;
}

void RunRelay::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    answered_.notify_one();
}

std::vector<Pane> RunRelay::panes() const {
    if (!chain_ || chain_->front() == nullptr) return {};
    return {{chain_->front(), {0, 0}, presenter_.size()}};
}

}  // namespace twinray::viewer
