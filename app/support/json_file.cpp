#include "app/support/json_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cmath>
#include <fstream>
#include <system_error>

namespace twinray {
namespace {

/// The library's message without its "[json.exception.NAME] " prefix.
std::string_view cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    return message.substr(message.find(' ') + 1);
}

}  // namespace

void read_json_file(const std::filesystem::path& file, std::string_view kind, int newest_format,
                    const std::function<void(const Json&)>& decode) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::system_error(errno, std::generic_category(), file.string());
    const auto refusal = [&](std::string_view cause) {
        return std::runtime_error(
            fmt::format("{}: not a usable {}: {}", file.string(), kind, cause));
    };
    try {
        const Json document = Json::parse(stream);
        const Json& format = document.at("format");
        // JSON has one kind of number, so other programs may write 1 as 1.0.
        if (!format.is_number() || format < 1 || format != std::floor(format.get<double>())) {
            throw std::runtime_error(fmt::format(
                "its format, {:.40}, is not a whole number from 1 up", format.dump(-1, ' ', true)));
        }
        if (format > newest_format) {
            throw std::runtime_error(
                fmt::format("format {} needs a newer release of Twinray", format.dump()));
        }
        decode(document);
    } catch (const Json::exception& error) {
        throw refusal(cause_of(error));
    } catch (const std::runtime_error& error) {
        throw refusal(error.what());
    }
}

std::string json_text(const Json& document) {
    // ASCII alone, so that no name can steer a terminal.
    return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace twinray
