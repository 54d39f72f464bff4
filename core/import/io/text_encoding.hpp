#pragma once

#include <string>
#include <string_view>

namespace twinray::importer {

/// The bytes of a text file as UTF-8, without a byte-order mark. UTF-16 is converted into
/// `storage`. Anything else is viewed where it is: a converter would copy a scan's gigabytes, and
/// refuse the binary data that follows a PLY header.
std::string_view as_utf8(std::string_view bytes, std::string& storage);

/// The text with its ASCII letters in lower case, in any locale.
std::string lower_case(std::string_view text);

bool is_utf8(std::string_view text);

/// The same for every spelling of a file's name that Windows or macOS takes for the same.
std::string name_key(std::string_view name);

/// Whether some code page could spell a UTF-8 name as these bytes. All of them keep ASCII, and
/// spell any other character as a byte from 128 up, or as that and one from 64 up.
bool fits_code_page(std::string_view utf8, std::string_view bytes);

/// A name as one line of valid UTF-8, whatever its bytes were.
std::string printable(std::string_view name);

/// Undoes a URI's percent escapes. Text with a stray percent sign is not a URI, and stays as it is.
std::string percent_decoded(std::string_view uri);

/// The content of a `data:` URI.
std::string decode_data_uri(std::string_view uri);

}  // namespace twinray::importer
