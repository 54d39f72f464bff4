#include "app/cli/arguments.hpp"

#include <fmt/core.h>

#include "app/cli/manual.hpp"
#include "app/cli/options.hpp"
#include "app/support/errors.hpp"
#include "core/builtin/builtin.hpp"

namespace twinray {
namespace {

/// Removes the word that names the command, if there is one.
const cli::CommandInfo& take_command(std::vector<std::string>& words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    for (const cli::CommandInfo& info : cli::commands().subspan(1)) {
        if (words.empty() || words.front() != info.word) continue;
        words.erase(words.begin());
        return info;
    }
    return cli::commands().front();
}

void check_inputs(const cli::CommandInfo& info, const std::vector<std::string>& inputs) {
    if (inputs.size() < info.fewest_inputs) throw UsageError("usage: " + cli::synopsis(info));
    if (inputs.size() > 1 && !info.takes_many_inputs) {
        throw UsageError(
            fmt::format("expected one model, but got '{}' and '{}'", inputs[0], inputs[1]));
    }
    for (const std::string& input : inputs) {
        refuse_if(input.empty(), "a file name is empty");
        try {
            fractal_level(input);
        } catch (const std::runtime_error& error) {
            throw UsageError(error.what());
        }
    }
}

void check_view(const Arguments& a) {
    const ViewChoice& view = a.view;
    view.check();
    refuse_if(view.eye && a.distance, "--eye and --distance cannot both place the camera");
    refuse_if(view.camera && (a.distance || !a.path.empty()),
              "--camera excludes --distance and --path");
    refuse_if(a.background && a.transparent, "--background and --transparent exclude each other");
    refuse_if(
        !a.path.empty() && (view.eye || a.distance || view.light),
        "--path moves the camera and the light, so it excludes --eye, --distance and --light");
    refuse_if(view.pose.seconds && !view.pose.names_clip(), "--time needs an animation");
    refuse_if(a.environment_turn && a.environment.empty(), "--env-turn needs --env");
}

}  // namespace

Arguments parse_arguments(std::vector<std::string> words) {
    const cli::CommandInfo& info = take_command(words);
    Arguments arguments;
    arguments.command = info.command;
    cli::apply_words(std::move(words), arguments);
    if (arguments.help || arguments.version) return arguments;
    check_inputs(info, arguments.inputs);
    check_view(arguments);
    return arguments;
}

}  // namespace twinray
