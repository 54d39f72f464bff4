#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twinray::importer::ply {

enum class Type { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

/// What a property means. The first ones are numbers that a record has one of.
enum Role {
    x,
    y,
    z,
    nx,
    ny,
    nz,
    u,
    v,
    red,
    green,
    blue,
    texture,
    splat_rotation,
    ignored,
    corners,
    corner_uvs
};

struct Property {
    Role role = ignored;
    Type type = Type::float32;
    /// Set for a list.
    std::optional<Type> count_type;
};

struct Element {
    std::string name;
    std::size_t count = 0;
    std::vector<Property> properties;

    [[nodiscard]] const Property* find(Role role) const;
};

struct Header {
    /// Not set for text.
    std::optional<std::endian> byte_order;
    std::vector<Element> elements;
    std::vector<std::string> texture_files;
    bool is_from_blender = false;
    /// The rest of the file.
    std::string_view body;
};

/// Throws if the header is malformed, or promises more than the file can hold.
Header read_header(std::string_view file);

}  // namespace twinray::importer::ply
