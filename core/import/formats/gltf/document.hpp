#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/draft.hpp"
#include "core/import/formats/gltf/json.hpp"
#include "core/import/io/text_encoding.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer::gltf {

/// A glTF 2 file's JSON and binary data, with meshopt compression undone.
class Document {
public:
    /// Returns nothing for a file of version 1, which is a different format in all but name.
    static std::unique_ptr<Document> open(const InputFile& input);

    Document(const InputFile& input, Json root, std::string_view binary_chunk);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Json& root() const { return root_; }
    [[nodiscard]] const MemoryBudget& budget() const { return budget_; }

    /// The entry of a top-level list, such as "meshes", that an index names.
    [[nodiscard]] const Json& entry(const char* list, const Json& index) const;
    /// The bytes of the buffer view that an index names.
    [[nodiscard]] std::string_view view(const Json& index) const;

private:
    std::string_view load_buffer(const Json& buffer, const InputFile& input,
                                 std::string_view chunk);
    [[nodiscard]] std::string_view slice(const Json& range) const;
    void load_views();

    Json root_;
    MemoryBudget budget_;
    std::vector<std::string_view> buffers_;
    std::vector<std::string_view> views_;
    /// What the views look into, besides the input.
    std::deque<std::string> decoded_;
    std::vector<os::MappedFile> files_;
};

}  // namespace twinray::importer::gltf
