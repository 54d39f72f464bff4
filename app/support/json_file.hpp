#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace twinray {

using Json = nlohmann::ordered_json;

/// Parses one of the program's own files, checks that its format number is from 1 to
/// `newest_format` and hands it to `decode`. Whatever goes wrong is thrown as one line that names
/// the file and the `kind` of file that it should have been.
void read_json_file(const std::filesystem::path& file, std::string_view kind, int newest_format,
                    const std::function<void(const Json&)>& decode);

/// Indented, and ending in a newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& document);

}  // namespace twinray
