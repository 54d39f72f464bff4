#pragma once

// The syntax of FBX 7, binary or text: a tree of named records, each with a list of values.

#include <cstdint>
#include <string>
#include <vector>

#include "core/import/formats/assimp/assimp.hpp"

namespace twinray::importer::fbx {

/// A view of one value in the file. Asked for as the wrong kind, it is zero or empty.
struct Value {
    static constexpr char as_text = 'T';

    /// A binary file's letter for it, or `as_text`.
    char type = as_text;
    std::string_view bytes = {};

    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::vector<double> numbers() const;
};

struct Record {
    std::string_view name = {};
    std::vector<Value> values = {};
    std::vector<Record> children = {};

    /// Both are empty if there is none.
    [[nodiscard]] Value value(std::size_t index) const;
    [[nodiscard]] const Record& child(std::string_view wanted) const;
};

/// A record without a name that holds the file's. It looks into the bytes.
Record parse(std::string_view file);

/// A `Rewriter` for the vertices of meshes and blend shapes.
std::string rewrite(std::string_view file, CoordinateMap map);

}  // namespace twinray::importer::fbx
