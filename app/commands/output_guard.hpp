#pragma once

#include <map>

#include "app/cli/arguments.hpp"
#include "os/files.hpp"

namespace twinray {

/// Keeps a command's outputs from replacing anything that it reads, by any name or link.
class OutputGuard {
public:
    /// Throws unless every output can be written without harm to an input, a model or another
    /// output. Empty names are passed over.
    OutputGuard(const Arguments& arguments, const std::vector<std::filesystem::path>& outputs);

    /// Whether some output would replace a file that Twinray did not write as such.
    [[nodiscard]] bool replaces_foreign_file() const;

    /// Throws `UsageError` if an output would replace a file that a model refers to.
    void protect(const std::filesystem::path& file) const;

private:
    std::map<os::FileId, std::filesystem::path> replaced_;
};

}  // namespace twinray
