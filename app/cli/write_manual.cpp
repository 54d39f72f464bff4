// Run by the build: writes the man page, the shell completion and the table for docs/commands.md
// into the current folder.

#include <cstdio>
#include <exception>

#include "app/cli/manual.hpp"
#include "app/output/files.hpp"
#include "app/timing/provenance.hpp"

int main() {
    using namespace twinray;
    try {
        write_file("twinray.1", cli::man_page(program_version()));
        write_file("twinray.bash", cli::bash_completion());
        write_file("options.md", cli::markdown_table());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
