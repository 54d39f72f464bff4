#include "tests/viewer/window/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "app/output/png.hpp"
#include "os/files.hpp"
#include "tests/viewer/fakes.hpp"

#ifdef __SANITIZE_ADDRESS__
/// Keeps OpenGL drivers loaded, or what their globals point to would count as leaked.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

namespace twinray::viewer {

Process::Process(const std::vector<std::string>& command, const std::string& log) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!log.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot run " + command[0]);
}

Process::~Process() {
    if (status_) return;
    kill(id_, SIGTERM);
    exit_status();
}

int Process::exit_status() {
    if (status_) return *status_;
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) {
        kill(id_, SIGKILL);
        waitpid(id_, &status, 0);
    }
    return status_.emplace(WIFEXITED(status) ? WEXITSTATUS(status) : -1);
}

double Process::cpu_seconds() const {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        throw std::runtime_error("the program has ended");
    }
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

std::vector<const EngineType*> each_engine_type() {
    std::vector<const EngineType*> types;
    for (const EngineType& type : engine_types()) types.push_back(&type);
    return types;
}

bool Desktop::go_away() {
    if (!server_) return false;
    connection_.reset();
    server_.reset();
    return true;
}

std::string text_of(const std::string& file) {
    std::ifstream stream(file);
    return {std::istreambuf_iterator<char>(stream), {}};
}

Desktop::Desktop() : connection_(nullptr, XCloseDisplay) {
    if (std::getenv("TWINRAY_TEST_USE_DISPLAY") == nullptr) {
        // It picks a free display, and ends with its last client even if this program crashes.
        server_.emplace(std::vector<std::string>{"sh", "-c",
                                                 "exec Xvfb -displayfd 3 -screen 0 1400x900x24 "
                                                 "-nolisten tcp -terminate 3>display"},
                        "xvfb.log");
        if (!eventually([] { return text_of("display").ends_with('\n'); })) {
            throw std::runtime_error("Xvfb did not start: " + text_of("xvfb.log"));
        }
        setenv("DISPLAY", (":" + std::to_string(std::stoi(text_of("display")))).c_str(), 1);
    }
    setenv("SDL_VIDEODRIVER", "x11", 1);
    // Nothing can be written there, which keeps test models off the user's recent files.
    setenv("XDG_STATE_HOME", "/dev/null", 1);
    XInitThreads();
    connection_.reset(XOpenDisplay(nullptr));
    if (!connection_) throw std::runtime_error("cannot open the display");
}

std::string Desktop::xdotool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    if (Process(arguments, "xdotool.log").exit_status() != 0) return "";
    const std::string printed = text_of("xdotool.log");
    return printed.substr(0, printed.find('\n'));
}

Image Desktop::screenshot(const std::string& window) const {
    const ::Window id = std::stoul(window);
    const XErrorHandler previous = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XWindowAttributes shape{};
    XImage* grabbed =
        XGetWindowAttributes(connection_.get(), id, &shape) == 0
            ? nullptr
            : XGetImage(connection_.get(), id, 0, 0, shape.width, shape.height, AllPlanes, ZPixmap);
    XSetErrorHandler(previous);
    if (grabbed == nullptr) return {};
    Image image({shape.width, shape.height});
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            image.target().row(y)[x] = 0xFF000000 | XGetPixel(grabbed, x, y);
        }
    }
    XDestroyImage(grabbed);
    return image;
}

void Desktop::keep_screenshot(const std::string& window, const std::string& name) const {
    const char* folder = std::getenv("TWINRAY_TEST_SCREENSHOTS");
    if (folder == nullptr) return;
    std::filesystem::create_directories(folder);
    os::write_file(std::filesystem::path(folder) / (name + ".png"), encode_png(screenshot(window)));
}

}  // namespace twinray::viewer
