#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <functional>
#include <system_error>

#include "app/output/files.hpp"
#include "app/output/recording.hpp"
#include "app/settings.hpp"
#include "core/cancel.hpp"

namespace twinray {
namespace {

/// A program that reads what is written to it. It is killed if it is not waited for.
class PipedProgram {
public:
    explicit PipedProgram(std::vector<std::string> words) {
        std::vector<char*> argv(words.size() + 1);
        std::transform(words.begin(), words.end(), argv.begin(), [](auto& w) { return w.data(); });
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
        input_.reset(fdopen(ends[1], "w"));
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        const int error = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
        if (error == 0) return;
        throw std::system_error(error, std::generic_category(),
                                "a video needs ffmpeg, which could not be started");
    }

    ~PipedProgram() {
        kill();
        waitpid(id_, nullptr, 0);
    }

    PipedProgram(const PipedProgram&) = delete;
    PipedProgram& operator=(const PipedProgram&) = delete;

    [[nodiscard]] bool write(const std::vector<Pixel>& pixels) {
        return std::fwrite(pixels.data(), sizeof(Pixel), pixels.size(), input_.get()) ==
               pixels.size();
    }

    /// Ends its input, waits, and tells whether it succeeded.
    [[nodiscard]] bool finish() {
        input_.reset();
        siginfo_t end{};
        // It stays a zombie until the destructor, so that `kill` can never reach another process.
        waitid(P_PID, id_, &end, WEXITED | WNOWAIT);
        return end.si_code == CLD_EXITED && end.si_status == 0;
    }

    void kill() const { ::kill(id_, SIGKILL); }

private:
    Stream input_;
    pid_t id_ = 0;
};

std::vector<std::string> ffmpeg_command(const std::filesystem::path& file, Size size, int rate) {
    // Players expect even sides and BT.709 colour at half resolution.
    const std::string filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709";
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-xerror", "-y",
            "-f", "rawvideo", "-pixel_format", "bgr0", "-video_size", size_text(size),
            "-framerate", std::to_string(rate), "-i", "pipe:0",
            "-vf", filters, "-pix_fmt", "yuv420p", "-colorspace", "bt709",
            "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-crf", "18",
            "file:" + file.string()};
    // clang-format on
}

class Video final : public Recording {
public:
    Video(const std::filesystem::path& file, Size size, int frame_rate, const std::stop_token& stop)
        : name_(file),
          pending_(file),
          ffmpeg_(ffmpeg_command(pending_.path(), size, frame_rate)),
          stop_(stop),
          on_stop_(stop, [this] { ffmpeg_.kill(); }) {}

    void add(int /*frame*/, Image image) override { require(ffmpeg_.write(image.pixels)); }

    void finish() override {
        require(ffmpeg_.finish());
        pending_.commit();
    }

private:
    void require(bool success) const {
        throw_if_stopped(stop_);
        if (!success) throw std::runtime_error("ffmpeg could not write " + name_);
    }

    std::string name_;
    PendingFile pending_;
    PipedProgram ffmpeg_;
    std::stop_token stop_;
    std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace

std::unique_ptr<Recording> record_video(const std::filesystem::path& file, Size size,
                                        int frame_rate, const std::stop_token& stop) {
    require_writable(file);
    return std::make_unique<Video>(file, size, frame_rate, stop);
}

}  // namespace twinray
