#include "app/commands/output_guard.hpp"

#include <algorithm>
#include <set>

#include "app/support/errors.hpp"
#include "os/mapped_file.hpp"

namespace twinray {

namespace fs = std::filesystem;

OutputGuard::OutputGuard(const Arguments& arguments, const std::vector<fs::path>& outputs) {
    std::set<fs::path> names;
    for (const fs::path& output : outputs) {
        if (output.empty() || os::is_stream(output)) continue;
        std::error_code reported_on_writing;
        const fs::path name = fs::weakly_canonical(fs::absolute(output), reported_on_writing);
        if (!name.empty() && !names.insert(name).second) {
            throw UsageError(output.string() + " is named twice");
        }
        const auto id = os::identify(output);
        if (!id) continue;
        replaced_.emplace(*id, output);
        // As in `bench --json model.obj`, where the output's name was forgotten.
        if (is_model_file(output)) {
            throw UsageError(output.string() + " is a model, and is not replaced with output");
        }
    }
    std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
    inputs.insert(inputs.end(), {arguments.path, arguments.environment, arguments.baseline});
    for (const fs::path& input : inputs) {
        if (const auto id = os::identify(input); id && replaced_.contains(*id)) {
            throw UsageError(replaced_.at(*id).string() + " is named twice");
        }
    }
    for (const auto& [id, output] : replaced_) {
        // As in `report --html *.json`.
        if (output != arguments.json && output.extension() == ".json") {
            throw UsageError(output.string() + " is JSON, and is not replaced with other output");
        }
    }
}

bool OutputGuard::replaces_foreign_file() const {
    return std::ranges::any_of(replaced_, [](const auto& entry) {
        const os::MappedFile file(entry.second);
        const std::string_view start = file.bytes();
        return !start.empty() && !start.starts_with("{\n  \"format\": ") &&
               !start.starts_with("model,triangles,") && !start.starts_with("<!DOCTYPE html>");
    });
}

void OutputGuard::protect(const fs::path& file) const {
    if (const auto id = os::identify(file); id && replaced_.contains(*id)) {
        throw UsageError(replaced_.at(*id).string() +
                         " belongs to the model, and is not replaced with output");
    }
}

}  // namespace twinray
