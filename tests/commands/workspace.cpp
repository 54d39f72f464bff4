#include "tests/commands/workspace.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <sstream>

#include "app/output/command_text.hpp"

namespace twinray::test {

namespace fs = std::filesystem;

Workspace::Workspace() {
    std::string name = fs::temp_directory_path() / "twinray-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    root_ = name;
    fs::create_directory(path(""));
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

Outcome Workspace::shell(const std::string& script) const {
    const std::string command =
        fmt::format("cd {} && PATH={}:$PATH TMPDIR=$PWD bash -c {} </dev/null >../out 2>../err",
                    shell_word(path("").string()), shell_word(PROGRAM_FOLDER), shell_word(script));
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string Workspace::succeed(const std::string& script) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
    return outcome.out;
}

void Workspace::expect_refusal(const std::string& script, int status,
                               const std::string& cause) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, status) << script;
    EXPECT_EQ(outcome.out, "") << script;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << script;
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
}

fs::path Workspace::path(const fs::path& name) const {
    return root_ / "work" / name;
}

std::string Workspace::read(const fs::path& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name), std::ios::binary).rdbuf();
    return text.str();
}

Image Workspace::read_png(const fs::path& name) const {
    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(path(name).c_str(), &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (!bytes) throw std::runtime_error(name.string() + " is not a picture");
    Image image(size);
    const stbi_uc* rgba = bytes.get();
    for (Pixel& pixel : image.pixels) {
        pixel = Pixel{rgba[3]} << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
        rgba += 4;
    }
    return image;
}

void Workspace::write(const fs::path& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
}

void Workspace::write_model(const fs::path& name) const {
    write(name, "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
}

std::set<std::string> Workspace::files(const fs::path& folder) const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(path(folder))) {
        names.insert(entry.path().filename());
    }
    return names;
}

fs::path source_file(const fs::path& name) {
    return SOURCE_FOLDER / name;
}

}  // namespace twinray::test
