// Run by the build: writes the man page, the shell completion and the table for docs/commands.md
// into the current folder.

#include <cstdio>
#include <exception>

#include "app/cli/manual.hpp"
#include "app/timing/provenance.hpp"
#include "os/files.hpp"

int main() {
    using namespace twinray;
    try {
        os::write_file("twinray.1", cli::man_page(program_version()));
        os::write_file("twinray.bash", cli::bash_completion());
        os::write_file("options.md", cli::markdown_table());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
