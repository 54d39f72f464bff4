#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <deque>
#include <future>
#include <regex>

#include "app/output/frame_writer.hpp"
#include "app/output/png.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

namespace fs = std::filesystem;

/// Bounds the memory of the frames that wait to be encoded.
constexpr std::size_t most_waiting_pixels = 64'000'000;

class PictureWriter final : public FrameWriter {
public:
    explicit PictureWriter(fs::path name) : name_(std::move(name)) {}

    void add(int frame, Image image) override {
        const std::size_t threads =
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
        const std::size_t room = std::min(threads, most_waiting_pixels / image.size.area());
        writes_.push_back(
            std::async(std::launch::async, [file = file_of(frame), pixels = std::move(image)] {
                os::write_file(file, encode_png(pixels));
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

std::unique_ptr<FrameWriter> make_picture_writer(const fs::path& name) {
    return std::make_unique<PictureWriter>(name);
}

}  // namespace twinray
