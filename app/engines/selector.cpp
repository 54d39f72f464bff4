#include "app/engines/selector.hpp"

#include <fmt/core.h>

namespace twinray {

EngineSelector::EngineSelector(const EngineType* asked, EngineTable types) : types_(types) {
    if (asked != nullptr) select(*asked);
}

const EngineType& EngineSelector::current() const {
    if (preferred_ != nullptr) return *preferred_;
    const std::vector<const EngineType*> usable = working();
    return usable.empty() ? types_.front() : *usable.back();
}

std::vector<const EngineType*> EngineSelector::working() const {
    std::vector<const EngineType*> usable;
    for (const EngineType& type : types_) {
        if (problem(type).empty()) usable.push_back(&type);
    }
    return usable;
}

std::string EngineSelector::problem(const EngineType& type) const {
    const auto failure = failures_.find(&type);
    if (failure == failures_.end()) return type.status().problem;
    const DeviceError& error = failure->second;
    return error.what() + std::string(error.permanent ? "; restart Twinray to use it again" : "");
}

void EngineSelector::select(const EngineType& type) {
    if (failures_.contains(&type) && !failures_.at(&type).permanent) failures_.erase(&type);
    if (const std::string reason = problem(type); !reason.empty()) {
        throw DeviceError(fmt::format("{} cannot run: {}", type.label, reason));
    }
    preferred_ = &type;
}

std::string EngineSelector::fail(const EngineType& type, const DeviceError& error) {
    failures_.insert_or_assign(&type, error);
    if (preferred_ == &type) preferred_ = nullptr;
    preferred_ = &current();
    if (preferred_ == &type) return error.what();
    return fmt::format("{}; drawing with the {} engine instead", error.what(), preferred_->label);
}

void EngineSelector::forget_passing_failures() {
    std::erase_if(failures_, [](const auto& failure) { return !failure.second.permanent; });
}

}  // namespace twinray
