#include "core/import/formats/ply/header.hpp"

#include <algorithm>
#include <array>

#include "core/import/error.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::ply {
namespace {

struct TypeNames {
    std::string_view old_name;
    std::string_view new_name;
    std::size_t bytes;
};

/// In the order of `Type`.
constexpr std::array<TypeNames, 10> types{{{"char", "int8", 1},
                                           {"uchar", "uint8", 1},
                                           {"short", "int16", 2},
                                           {"ushort", "uint16", 2},
                                           {"int", "int32", 4},
                                           {"uint", "uint32", 4},
                                           {"long", "int64", 8},
                                           {"ulong", "uint64", 8},
                                           {"float", "float32", 4},
                                           {"double", "float64", 8}}};

/// The names that writers use for each role, in the order of `Role`.
constexpr std::array<std::array<std::string_view, 4>, 16> role_names{{
    {"x"},
    {"y"},
    {"z"},
    {"nx", "normal_x"},
    {"ny", "normal_y"},
    {"nz", "normal_z"},
    {"u", "s", "texture_u", "texture_s"},
    {"v", "t", "texture_v", "texture_t"},
    {"red", "r", "diffuse_red"},
    {"green", "g", "diffuse_green"},
    {"blue", "b", "diffuse_blue"},
    {"texnumber"},
    {"rot_0", "packed_rotation"},
    {},
    {"vertex_indices", "vertex_index"},
    {"texcoord"},
}};

void read_comment(TextScanner& scanner, Header& header) {
    const std::string first = lower_case(scanner.word());
    const std::string_view rest = scanner.rest_of_line();
    if (first == "texturefile") header.texture_files.emplace_back(rest);
    header.is_from_blender |= first == "created" && rest.find(" Blender ") != rest.npos;
}

Type read_type(TextScanner& scanner) {
    const std::string name = lower_case(TextScanner(scanner).word());
    const auto* type = std::find_if(types.begin(), types.end(), [&](const TypeNames& t) {
        return t.old_name == name || t.new_name == name;
    });
    if (type == types.end()) scanner.expected("a PLY type");
    scanner.word();
    return static_cast<Type>(type - types.begin());
}

Property read_property(TextScanner& scanner) {
    Property property;
    if (lower_case(TextScanner(scanner).word()) == "list") {
        scanner.word();
        property.count_type = read_type(scanner);
    }
    property.type = read_type(scanner);
    const std::string name = lower_case(scanner.word());
    if (name.empty()) scanner.expected("a property's name");
    for (int role = x; role <= corner_uvs; ++role) {
        const auto& names = role_names[role];
        const bool named = std::find(names.begin(), names.end(), name) != names.end();
        if (named && property.count_type.has_value() == (role > ignored))
            property.role = Role(role);
    }
    return property;
}

std::optional<std::endian> read_byte_order(TextScanner& scanner) {
    const std::string format = lower_case(TextScanner(scanner).word());
    if (format == "binary_little_endian") return std::endian::little;
    if (format == "binary_big_endian") return std::endian::big;
    if (format != "ascii") scanner.expected("a PLY format");
    return std::nullopt;
}

void check_promises(const Header& header) {
    std::size_t left = header.body.size() + 1;  // Text may lack its last line break.
    for (const Element& element : header.elements) {
        std::size_t least = 0;
        for (const Property& property : element.properties) {
            const auto first_type = static_cast<int>(property.count_type.value_or(property.type));
            least += header.byte_order ? types[first_type].bytes : 2;
        }
        if (least * element.count > left) {
            fail("it is cut short: its header promises {} of '{}', and it has room for {}",
                 element.count, element.name, left / least);
        }
        left -= least * element.count;
    }
}

}  // namespace

const Property* Element::find(Role role) const {
    const auto found = std::find_if(properties.begin(), properties.end(),
                                    [&](const Property& p) { return p.role == role; });
    return found == properties.end() ? nullptr : &*found;
}

Header read_header(std::string_view file) {
    TextScanner scanner(file);
    if (!scanner.find_word() || lower_case(scanner.word()) != "ply") fail("it is not a PLY file");
    const bool lone_carriage_returns = scanner.skip('\r') && !scanner.skip('\n');
    Header header;
    for (std::string keyword; keyword != "end_header"; scanner.skip_line()) {
        if (!scanner.find_word()) fail("it is cut short: its header has no end");
        keyword = lower_case(scanner.word());
        if (keyword == "format") {
            header.byte_order = read_byte_order(scanner);
        } else if (keyword == "element") {
            header.elements.push_back({lower_case(scanner.word()), scanner.count(), {}});
        } else if (keyword == "property") {
            if (header.elements.empty())
                scanner.fail_on_line("a property comes before any element");
            header.elements.back().properties.push_back(read_property(scanner));
        } else if (keyword == "comment") {
            read_comment(scanner, header);
        }
    }
    // Exactly one line break: binary data may well begin with a byte that looks like another.
    scanner.skip('\r');
    if (!lone_carriage_returns) scanner.skip('\n');
    header.body = file.substr(file.size() - scanner.left());
    check_promises(header);
    return header;
}

}  // namespace twinray::importer::ply
