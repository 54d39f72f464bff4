#include "core/import/formats/assimp/rewrite.hpp"

#include <stb_image.h>

#include <algorithm>
#include <array>
#include <climits>
#include <pugixml.hpp>
#include <sstream>

#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer {
namespace {

/// Maps the last of every `period` numbers in a list that blanks or commas separate.
std::string map_list(std::string list, CoordinateMap map, char separator, int period = 1) {
    std::replace(list.begin(), list.end(), separator, ' ');
    std::string mapped;
    TextScanner numbers(list);
    for (int i = 1; numbers.find_word(); ++i) {
        if (i > 1) mapped += separator;
        const double value = numbers.number();
        // The last row of a 4x4 matrix holds no translation.
        const bool is_coordinate = i % period == 0 && (period == 1 || i < 16);
        mapped += fmt::format("{:.12f}", is_coordinate ? map(value) : value);
    }
    return mapped;
}

/// Whether an FBX property, from its name on, is one of a node's translations.
bool is_translation(std::string_view property) {
    constexpr std::array names{"Lcl Translation", "GeometricTranslation", "RotationOffset",
                               "RotationPivot",   "ScalingOffset",        "ScalingPivot"};
    return std::any_of(names.begin(), names.end(),
                       [&](const char* name) { return property.starts_with(name); });
}

std::string rewrite_text_fbx(std::string_view file, CoordinateMap map) {
    std::string out;
    const auto pass = [&](std::size_t count) {
        const std::string_view passed = file.substr(0, count);
        file.remove_prefix(passed.size());
        return std::string(passed);
    };
    while (!file.empty()) {
        const std::string_view line = file.substr(0, file.find('\n'));
        const std::string_view keyword = TextScanner(line).word();
        if (keyword == "Vertices:") {
            out += pass(file.find("a:") + 2) + ' ';
            out += map_list(pass(file.find('}')), map, ',');
        } else if (keyword == "P:" && is_translation(line.substr(line.find('"') + 1))) {
            const std::size_t numbers = line.rfind('"') + 1;
            out += pass(numbers) + ',';
            out += map_list(pass(line.size() - numbers), map, ',');
        } else {
            out += pass(line.size() + 1);
        }
    }
    return out;
}

template <class Value>
void append(std::string& bytes, Value value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void map_double(char* at, CoordinateMap map) {
    const double value = map(load<double>(at));
    std::memcpy(at, &value, sizeof value);
}

/// An array property of doubles, which comes out uncompressed.
std::string map_array(ByteReader array, CoordinateMap map) {
    array.take(1);
    const auto count = array.read<std::uint32_t>();
    const bool deflated = array.read<std::uint32_t>() != 0;
    const std::string_view stored = array.take(array.read<std::uint32_t>());
    constexpr std::size_t best_ratio = 1032;
    const std::size_t bytes = count * sizeof(double);
    if (bytes > std::min<std::size_t>(best_ratio * stored.size(), INT_MAX))
        fail("an array is too long");
    std::string values(stored);
    values.resize(bytes);
    if (deflated &&
        stbi_zlib_decode_buffer(values.data(), bytes, stored.data(), stored.size()) < 0) {
        fail("an array is corrupt");
    }
    for (std::size_t i = 0; i < bytes; i += sizeof(double)) map_double(&values[i], map);
    std::string property = "d";
    append(property, std::array<std::uint32_t, 3>{count, 0, static_cast<std::uint32_t>(bytes)});
    return property + values;
}

std::string map_properties(std::string_view record, std::string_view properties,
                           CoordinateMap map) {
    if (record == "Vertices" && properties.starts_with('d'))
        return map_array(ByteReader(properties), map);
    constexpr std::size_t before_name = 5;   // A type letter and a length.
    constexpr std::size_t double_bytes = 9;  // A type letter and a value.
    std::string mapped(properties);
    if (record == "P" && mapped.size() > 3 * double_bytes &&
        is_translation(properties.substr(before_name))) {
        for (const std::size_t back : {1, 2, 3}) {
            char* number = &mapped[mapped.size() - back * double_bytes];
            if (*number == 'D') map_double(number + 1, map);
        }
    }
    return mapped;
}

/// Copies a record and those within it, with new end offsets. False for the null record.
template <class Offset>
bool copy_record(ByteReader& in, std::size_t file_size, std::string& out, CoordinateMap map,
                 int depth = 0) {
    if (depth > 64) fail("its records nest too deeply");
    const auto [end, property_count, property_bytes] = in.read<std::array<Offset, 3>>();
    const std::string_view name = in.take(in.read<std::uint8_t>());
    const std::string properties = map_properties(name, in.take(property_bytes), map);
    const std::size_t start = out.size();
    append(out, std::array<Offset, 3>{0, property_count, static_cast<Offset>(properties.size())});
    out.append(1, static_cast<char>(name.size())).append(name).append(properties);
    if (end == 0) return false;
    while (file_size - in.left() < end) copy_record<Offset>(in, file_size, out, map, depth + 1);
    const Offset new_end = out.size();
    std::memcpy(&out[start], &new_end, sizeof new_end);
    return true;
}

}  // namespace

std::string rewrite_fbx(std::string_view file, CoordinateMap map) {
    if (!file.starts_with("Kaydara FBX Binary")) return rewrite_text_fbx(file, map);
    constexpr std::size_t header_bytes = 27;
    constexpr std::uint32_t first_64_bit_version = 7500;
    ByteReader in(file);
    std::string out(in.take(header_bytes));
    const bool is_wide = load<std::uint32_t>(&out[header_bytes - 4]) >= first_64_bit_version;
    const auto copy = is_wide ? copy_record<std::uint64_t> : copy_record<std::uint32_t>;
    while (in.left() > 0 && copy(in, file.size(), out, map, 0)) continue;
    return out.append(in.take(in.left()));
}

std::string rewrite_dae(std::string_view file, CoordinateMap map) {
    pugi::xml_document xml;
    if (!xml.load_buffer(file.data(), file.size())) fail("it is not valid XML");
    const auto rewrite = [&](const char* query, int period) {
        for (const auto& found : xml.select_nodes(query)) {
            auto text = found.node().text();
            text = map_list(text.get(), map, ' ', period).c_str();
        }
    };
    rewrite(
        "//mesh/source[concat('#', @id) = ../vertices/input[@semantic = "
        "'POSITION']/@source]/float_array",
        1);
    rewrite("//node/translate", 1);
    rewrite("//node/matrix", 4);
    std::ostringstream out;
    xml.save(out, "", pugi::format_raw);
    return std::move(out).str();
}

}  // namespace twinray::importer
