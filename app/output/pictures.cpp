#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <regex>

#include "app/output/exr.hpp"
#include "app/output/frame_writer.hpp"
#include "app/output/jpeg.hpp"
#include "app/output/png.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

namespace fs = std::filesystem;

/// Bounds the memory of the frames that wait to be encoded.
constexpr std::size_t most_waiting_bytes = 256'000'000;

/// A copy of an engine's frame, which any thread may turn into a file's bytes.
struct CapturedFrame {
    std::size_t bytes;
    std::function<std::string()> encode;
};

CapturedFrame capture(const Engine& engine, Size size, Mode mode, PictureFormat format) {
    if (format == PictureFormat::exr) {
        std::vector<glm::vec4> light(size.area());
        engine.read_linear(light);
        return {size.area() * sizeof(glm::vec4),
                [pixels = std::move(light), size] { return encode_exr(pixels, size); }};
    }

    return {size.area() * sizeof(Pixel), [pixels = read_picture(engine, size, mode), format] {
                return format == PictureFormat::jpeg ? encode_jpeg(pixels) : encode_png(pixels);
            }};
}

class PictureWriter final : public FrameWriter {
public:
    PictureWriter(fs::path name, Size size, PictureFormat format)
        : name_(std::move(name)), size_(size), format_(format) {}

    void add(int frame, const Engine& engine, Mode mode) override {
        CapturedFrame captured = capture(engine, size_, mode, format_);
        const std::size_t threads =
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
        const std::size_t room = std::min(threads, most_waiting_bytes / captured.bytes);
        writes_.push_back(std::async(std::launch::async,
                                     [file = file_of(frame), encode = std::move(captured.encode)] {
                                         os::write_file(file, encode());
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
    Size size_;
    PictureFormat format_;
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

std::unique_ptr<FrameWriter> make_picture_writer(const fs::path& name, Size size,
                                                 PictureFormat format) {
    return std::make_unique<PictureWriter>(name, size, format);
}

}  // namespace twinray
