#include "core/import/formats/gltf/document.hpp"

#include <meshoptimizer.h>
#include <tbb/parallel_for_each.h>

#include "core/import/formats/gltf/extensions.hpp"
#include "core/import/io/byte_reader.hpp"

namespace twinray::importer::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary = {};
};

Chunks split_chunks(std::string_view file) {
    if (!file.starts_with("glTF")) return {file};
    ByteReader reader(file);
    reader.take(12);  // The magic number, the version and the length.
    const auto next_chunk = [&] {
        const auto length = reader.read<std::uint32_t>();
        reader.take(4);  // The type: JSON comes first, and binary data second.
        return reader.take(length);
    };
    Chunks chunks{next_chunk()};
    if (reader.left() >= 8) chunks.binary = next_chunk();
    return chunks;
}

const Json& meshopt_of(const Json& object) {
    const Json& ratified = extension(object, "KHR_meshopt_compression");
    return ratified.is_null() ? extension(object, "EXT_meshopt_compression") : ratified;
}

/// One compressed buffer view. The library asserts on bad sizes, so they are checked here.
class MeshoptView {
public:
    MeshoptView(const Json& settings, std::string_view packed)
        : packed_(packed),
          count_(whole(settings.at("count"))),
          stride_(whole(settings.at("byteStride"))),
          mode_(settings.at("mode").get<std::string>()),
          filter_(value_or<std::string>(settings, "filter", "NONE")) {
        const bool holds_indices = mode_ == "TRIANGLES" || mode_ == "INDICES";
        const bool stride_fits = holds_indices ? (stride_ == 2 || stride_ == 4) && filter_ == "NONE"
                                               : stride_ > 0 && stride_ <= 256 && stride_ % 4 == 0;
        const bool filter_fits = filter_ == "NONE" || filter_ == "EXPONENTIAL" ||
                                 (filter_ == "OCTAHEDRAL" && stride_ <= 8) ||
                                 (filter_ == "QUATERNION" && stride_ == 8);
        constexpr std::size_t best_ratio = 1024;
        if (!stride_fits || !filter_fits || (mode_ == "TRIANGLES" && count_ % 3 != 0) ||
            size() > best_ratio * packed.size()) {
            fail("its meshopt settings are wrong, or newer than EXT_meshopt_compression");
        }
    }

    [[nodiscard]] std::size_t size() const { return count_ * stride_; }

    void decode(char* out) const {
        auto* codec = meshopt_decodeVertexBuffer;
        if (mode_ == "TRIANGLES") codec = meshopt_decodeIndexBuffer;
        if (mode_ == "INDICES") codec = meshopt_decodeIndexSequence;
        const auto* in = reinterpret_cast<const unsigned char*>(packed_.data());
        if (codec(out, count_, stride_, in, packed_.size()) != 0) {
            fail("its meshopt data is corrupt, or newer than this meshoptimizer library");
        }
        if (filter_ == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count_, stride_);
        if (filter_ == "QUATERNION") meshopt_decodeFilterQuat(out, count_, stride_);
        if (filter_ == "EXPONENTIAL") meshopt_decodeFilterExp(out, count_, stride_);
    }

private:
    std::string_view packed_;
    std::size_t count_;
    std::size_t stride_;
    std::string mode_;
    std::string filter_;
};

}  // namespace

std::unique_ptr<Document> Document::open(const InputFile& input) {
    if (input.bytes.starts_with("glTF\1")) return nullptr;
    const Chunks chunks = split_chunks(input.bytes);
    Json root = Json::parse(chunks.json);
    if (member(root, "meshes").is_object()) return nullptr;
    check_required_extensions(root);
    return std::make_unique<Document>(input, std::move(root), chunks.binary);
}

Document::Document(const InputFile& input, Json root, std::string_view binary_chunk)
    : root_(std::move(root)), budget_(input.budget) {
    for (const Json& buffer : member(root_, "buffers")) {
        buffers_.push_back(load_buffer(buffer, input, binary_chunk));
    }
    load_views();
}

const Json& Document::entry(const char* list, const Json& index) const {
    const Json& entries = member(root_, list);
    if (whole(index) >= entries.size()) {
        fail("it refers to number {} of its {}, but has {}", whole(index), list, entries.size());
    }
    return entries.at(whole(index));
}

std::string_view Document::view(const Json& index) const {
    if (whole(index) >= views_.size()) fail("it has no buffer view {}", whole(index));
    return views_[whole(index)];
}

std::string_view Document::load_buffer(const Json& buffer, const InputFile& input,
                                       std::string_view chunk) {
    if (value_or(meshopt_of(buffer), "fallback", false)) return {};
    if (!buffer.contains("uri")) return chunk;
    const auto& uri = buffer.at("uri").get_ref<const std::string&>();
    if (uri.starts_with("data:")) return decoded_.emplace_back(decode_data_uri(uri));
    const auto path = input.files.find(uri);
    if (!path) fail("its data file {} was not found", uri);
    return files_.emplace_back(*path).bytes();
}

std::string_view Document::slice(const Json& range) const {
    const std::size_t number = whole(range.at("buffer"));
    if (number >= buffers_.size()) fail("it has no buffer {}", number);
    ByteReader buffer(buffers_[number]);
    buffer.take(whole(range, "byteOffset", 0));
    return buffer.take(whole(range.at("byteLength")));
}

void Document::load_views() {
    std::vector<std::pair<MeshoptView, char*>> compressed;
    std::size_t decoded_bytes = 0;
    for (const Json& view : member(root_, "bufferViews")) {
        const Json& settings = meshopt_of(view);
        if (settings.is_null()) {
            views_.push_back(slice(view));
            continue;
        }
        const MeshoptView packed(settings, slice(settings));
        budget_.check_bytes(decoded_bytes += packed.size());
        std::string& storage = decoded_.emplace_back(packed.size(), '\0');
        views_.emplace_back(storage);
        compressed.emplace_back(packed, storage.data());
    }
    tbb::parallel_for_each(compressed, [](const auto& job) { job.first.decode(job.second); });
}

}  // namespace twinray::importer::gltf
