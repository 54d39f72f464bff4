#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <deque>
#include <future>
#include <regex>

#include "app/output/files.hpp"
#include "app/output/png.hpp"
#include "app/output/recording.hpp"

namespace twinray {
namespace {

namespace fs = std::filesystem;

/// Bounds the memory of the frames that wait to be encoded.
constexpr std::size_t most_waiting_pixels = 64'000'000;

class Pictures final : public Recording {
public:
    Pictures(fs::path name, int first_frame) : name_(std::move(name)) {
        if (const auto first = numbered_name(name_, first_frame)) {
            std::error_code reported_below;
            fs::create_directories(first->parent_path(), reported_below);
        }
        require_writable(file_of(first_frame));
    }

    void add(int frame, Image image) override {
        const std::size_t threads =
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
        const std::size_t room = std::min(threads, most_waiting_pixels / image.size.area());
        writes_.push_back(
            std::async(std::launch::async, [file = file_of(frame), pixels = std::move(image)] {
                write_file(file, encode_png(pixels));
            }));
        wait_until_at_most(threads > 1 ? room : 0);
    }

    void finish() override { wait_until_at_most(0); }

private:
    [[nodiscard]] fs::path file_of(int frame) const {
        return numbered_name(name_, frame).value_or(name_);
    }

    void wait_until_at_most(std::size_t writes) {
        for (; writes_.size() > writes; writes_.pop_front()) writes_.front().get();
    }

    fs::path name_;
    std::deque<std::future<void>> writes_;
};

}  // namespace

std::optional<fs::path> numbered_name(const fs::path& pattern, int frame) {
    // A letter after the d, as in "50%done.png", makes it part of an ordinary name.
    static const std::regex placeholder("%(0[1-9])?d(?![a-z])");
    const std::string name = pattern.filename();
    std::smatch match;
    if (!std::regex_search(name, match, placeholder)) return std::nullopt;
    const int digits = match[1].matched ? std::stoi(match[1]) : 1;
    return pattern.parent_path() /
           fmt::format("{}{:0{}}{}", match.prefix().str(), frame, digits, match.suffix().str());
}

std::unique_ptr<Recording> record_pictures(const fs::path& name, int first_frame) {
    return std::make_unique<Pictures>(name, first_frame);
}

}  // namespace twinray
