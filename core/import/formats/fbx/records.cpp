#include "core/import/formats/fbx/records.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <charconv>
#include <climits>

#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::fbx {
namespace {

constexpr std::size_t header_bytes = 27;
constexpr int deepest = 64;

bool is_binary(std::string_view file) {
    return file.starts_with("Kaydara FBX Binary");
}

/// Whether a binary file's offsets have 64 bits.
bool is_wide(std::string_view file) {
    constexpr std::uint32_t first_wide_version = 7500;
    return load<std::uint32_t>(&ByteReader(file).take(header_bytes)[header_bytes - 4]) >=
           first_wide_version;
}

struct ArrayHeader {
    std::uint32_t count;
    std::uint32_t deflated;
    std::uint32_t stored_bytes;
};

/// How many bytes follow a value's type letter.
std::size_t size_of(char type, ByteReader in) {
    if (type == 'C') return 1;
    if (type == 'Y') return 2;
    if (type == 'I' || type == 'F') return 4;
    if (type == 'L' || type == 'D') return 8;
    if (type == 'S' || type == 'R') return sizeof(std::uint32_t) + in.read<std::uint32_t>();
    return sizeof(ArrayHeader) + in.read<ArrayHeader>().stored_bytes;
}

template <class Number>
std::vector<double> unpack(ByteReader in) {
    const auto [count, deflated, stored_bytes] = in.read<ArrayHeader>();
    std::string_view stored = in.take(stored_bytes);
    constexpr std::size_t best_ratio = 1032;
    const std::size_t bytes = count * sizeof(Number);
    if (bytes > std::min<std::size_t>(best_ratio * stored.size(), INT_MAX))
        fail("an array is too long");
    std::string inflated(deflated != 0 ? bytes : 0, '\0');
    if (deflated != 0 && bytes > 0) {
        if (stbi_zlib_decode_buffer(inflated.data(), bytes, stored.data(), stored.size()) < 0)
            fail("an array is corrupt");
        stored = inflated;
    }
    ByteReader items(stored);
    std::vector<double> numbers(count);
    for (double& number : numbers) number = static_cast<double>(items.read<Number>());
    return numbers;
}

/// Reads records up to the null one, or to the offset `end`.
template <class Offset>
std::vector<Record> parse_binary(ByteReader& in, std::size_t file_size, std::size_t end,
                                 int depth) {
    if (depth > deepest) fail("its records nest too deeply");
    std::vector<Record> records;
    while (file_size - in.left() < end) {
        const auto [record_end, value_count, value_bytes] = in.read<std::array<Offset, 3>>();
        Record record{in.take(in.read<std::uint8_t>())};
        if (record_end == 0) break;
        for (ByteReader values(in.take(value_bytes)); values.left() > 0;) {
            const char type = values.read<char>();
            record.values.push_back({type, values.take(size_of(type, values))});
        }
        record.children = parse_binary<Offset>(in, file_size, record_end, depth + 1);
        records.push_back(std::move(record));
    }
    return records;
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : rest_(text) {}

    /// Reads records up to the closing brace.
    std::vector<Record> records(int depth = 0) {
        if (depth > deepest) fail("its records nest too deeply");
        std::vector<Record> list;
        for (std::string_view token = next(); !token.empty() && token != "}"; token = next()) {
            if (token.ends_with(':')) {
                list.push_back({token.substr(0, token.size() - 1)});
            } else if (list.empty()) {
                fail("a value stands outside any record");
            } else if (token == "{") {
                list.back().children = records(depth + 1);
            } else {
                list.back().values.push_back({.bytes = token.starts_with('*') ? array() : token});
            }
        }
        return list;
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_through(char last, std::size_t from = 0) {
        return take(std::min(rest_.find(last, from), rest_.size()) + 1);
    }

    std::string_view next() {
        constexpr std::string_view blanks = " \t\r\n,";
        for (take(rest_.find_first_not_of(blanks)); rest_.starts_with(';');
             take(rest_.find_first_not_of(blanks))) {
            take(rest_.find_first_of("\r\n"));
        }
        if (rest_.starts_with('"')) return take_through('"', 1);
        const std::size_t end = rest_.find_first_of(" \t\r\n,;{}:");
        return take(end == 0 || (end < rest_.size() && rest_[end] == ':') ? end + 1 : end);
    }

    /// The numbers in `*COUNT { a: NUMBERS }`.
    std::string_view array() {
        std::string_view body = take(rest_.find('}'));
        take(1);
        body.remove_prefix(std::min(body.find(':'), body.size() - 1) + 1);
        return body;
    }

    std::string_view rest_;
};

template <class Number>
void append(std::string& bytes, const Number& number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

bool holds_vertices(const Record& record) {
    return record.name == "Vertices" && record.values.size() == 1;
}

std::vector<double> mapped(const Value& array, CoordinateMap map) {
    std::vector<double> numbers = array.numbers();
    std::ranges::transform(numbers, numbers.begin(), map);
    return numbers;
}

/// Writes records and the null one after them. Vertices come out uncompressed.
template <class Offset>
void write_binary(const std::vector<Record>& records, CoordinateMap map, std::string& out) {
    using Header = std::array<Offset, 3>;
    for (const Record& record : records) {
        const std::size_t start = out.size();
        out.append(sizeof(Header), '\0')
            .append(1, static_cast<char>(record.name.size()))
            .append(record.name);
        const std::size_t values_start = out.size();
        if (holds_vertices(record)) {
            const std::vector<double> numbers = mapped(record.values[0], map);
            const auto count = static_cast<std::uint32_t>(numbers.size());
            append(out += 'd', ArrayHeader{count, 0, count * 8});
            for (const double number : numbers) append(out, number);
        } else {
            for (const Value& value : record.values) out.append(1, value.type).append(value.bytes);
        }
        const Offset value_bytes = out.size() - values_start;
        write_binary<Offset>(record.children, map, out);
        const Header header{static_cast<Offset>(out.size()),
                            static_cast<Offset>(record.values.size()), value_bytes};
        std::memcpy(&out[start], &header, sizeof header);
    }
    out.append(sizeof(Header) + 1, '\0');
}

std::string rewrite_text(std::string_view file, const Record& root, CoordinateMap map) {
    std::string out;
    const char* copied_to = file.data();
    for (const Record& object : root.child("Objects").children) {
        const Record& vertices = object.child("Vertices");
        if (!holds_vertices(vertices)) continue;
        const Value& array = vertices.values[0];
        out.append(copied_to, array.bytes.data());
        out += fmt::format(" {:.12f}\n", fmt::join(mapped(array, map), ","));
        copied_to = array.bytes.data() + array.bytes.size();
    }
    return out.append(copied_to, file.data() + file.size());
}

}  // namespace

std::int64_t Value::integer() const {
    if (type == 'L') return load<std::int64_t>(bytes.data());
    if (type == 'I') return load<std::int32_t>(bytes.data());
    std::int64_t value = 0;
    if (type == as_text) std::from_chars(bytes.data(), bytes.data() + bytes.size(), value);
    return value;
}

double Value::number() const {
    if (type == 'D') return load<double>(bytes.data());
    if (type == 'F') return load<float>(bytes.data());
    if (type == as_text) return TextScanner(bytes).try_number().value_or(0);
    return static_cast<double>(integer());
}

std::string_view Value::text() const {
    if (type == 'S') return bytes.substr(sizeof(std::uint32_t));
    return type == as_text && bytes.starts_with('"') ? bytes.substr(1, bytes.size() - 2) : "";
}

std::vector<double> Value::numbers() const {
    if (type == 'd') return unpack<double>(ByteReader(bytes));
    if (type == 'f') return unpack<float>(ByteReader(bytes));
    if (type == 'l') return unpack<std::int64_t>(ByteReader(bytes));
    if (type == 'i') return unpack<std::int32_t>(ByteReader(bytes));
    std::string list(type == as_text ? bytes : "");
    std::ranges::replace(list, ',', ' ');
    return read_numbers(list);
}

Value Record::value(std::size_t index) const {
    return index < values.size() ? values[index] : Value();
}

const Record& Record::child(std::string_view wanted) const {
    static const Record absent;
    const auto found = std::ranges::find(children, wanted, &Record::name);
    return found == children.end() ? absent : *found;
}

Record parse(std::string_view file) {
    if (!is_binary(file)) return {.children = TextParser(file).records()};
    ByteReader in(file);
    in.take(header_bytes);
    const auto read = is_wide(file) ? parse_binary<std::uint64_t> : parse_binary<std::uint32_t>;
    return {.children = read(in, file.size(), file.size(), 0)};
}

std::string rewrite(std::string_view file, CoordinateMap map) {
    const Record root = parse(file);
    if (!is_binary(file)) return rewrite_text(file, root, map);
    std::string out(file.substr(0, header_bytes));
    const auto write = is_wide(file) ? write_binary<std::uint64_t> : write_binary<std::uint32_t>;
    write(root.children, map, out);
    return out;
}

}  // namespace twinray::importer::fbx
