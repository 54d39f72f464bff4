#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

#include "core/frame/image.hpp"

namespace twinray::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A test in an empty folder of its own, in which it runs the real program as a user would.
class Workspace : public testing::Test {
public:
    Workspace();
    ~Workspace() override;

protected:
    /// Runs a shell script in the folder, with `twinray` on the PATH.
    [[nodiscard]] Outcome shell(const std::string& script) const;
    /// Expects the script to succeed, and returns its standard output.
    std::string succeed(const std::string& script) const;
    /// Expects the script to end with this status and one line that mentions `cause`.
    void expect_refusal(const std::string& script, int status, const std::string& cause) const;

    [[nodiscard]] std::filesystem::path path(const std::filesystem::path& name) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;
    [[nodiscard]] Image read_png(const std::filesystem::path& name) const;
    void write(const std::filesystem::path& name, const std::string& text) const;
    /// A tetrahedron as an OBJ file, with sides 2, 3 and 4 along the axes.
    void write_model(const std::filesystem::path& name) const;
    /// The names in a folder, hidden ones included.
    [[nodiscard]] std::set<std::string> files(const std::filesystem::path& folder = "") const;

private:
    std::filesystem::path root_;
};

/// A file of the repository.
std::filesystem::path source_file(const std::filesystem::path& name);

}  // namespace twinray::test
