#pragma once

#include <memory>
#include <mutex>

#include "core/import/formats/gltf/document.hpp"
#include "core/import/io/byte_reader.hpp"

namespace twinray::importer::gltf {

/// A typed array of a glTF file, quantised or not, whose bounds have been checked.
class Accessor {
public:
    /// OpenGL's numbers for the types.
    enum class Type { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

    /// An empty one.
    Accessor() = default;
    /// The document's accessor of this index, with its sparse values filled in.
    Accessor(const Document& document, const Json& index);
    /// One for tightly packed values that have been decompressed.
    Accessor(std::string bytes, Type type, int components, bool normalised);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] int components() const { return components_; }

    /// Component k of element i; zero past the element's last.
    [[nodiscard]] double get(std::size_t i, int k = 0) const {
        if (k >= components_) return 0;
        const char* element = start_ + i * stride_;
        switch (type_) {
            case Type::float32: return load<float>(element + 4 * k);
            case Type::uint32: return load<std::uint32_t>(element + 4 * k);
            case Type::int32: return load<std::int32_t>(element + 4 * k);
            case Type::uint16: return scaled(load<std::uint16_t>(element + 2 * k));
            case Type::int16: return scaled(load<std::int16_t>(element + 2 * k));
            case Type::uint8: return scaled(load<std::uint8_t>(element + k));
            default: return scaled(load<std::int8_t>(element + k));
        }
    }

    [[nodiscard]] glm::dvec3 vec3(std::size_t i) const { return {get(i), get(i, 1), get(i, 2)}; }

    /// Component k of element i, which has to be less than `limit`.
    [[nodiscard]] std::uint32_t index(std::size_t i, std::size_t limit, int k = 0) const {
        const double value = get(i, k);
        if (!(value >= 0 && value < static_cast<std::int64_t>(limit))) fail_on_index(value, limit);
        return static_cast<std::uint32_t>(value);
    }

private:
    template <class Integer>
    [[nodiscard]] double scaled(Integer value) const {
        if (!normalised_) return value;
        return std::max(static_cast<double>(value) / std::numeric_limits<Integer>::max(), -1.0);
    }

    [[noreturn]] static void fail_on_index(double value, std::size_t limit);
    [[nodiscard]] std::size_t element_bytes() const;
    void read_type(const Json& description);
    void look_into(const Document& document, const Json& description);
    void own(std::string bytes);
    void apply_sparse(const Document& document, const Json& sparse);

    const char* start_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
    Type type_ = Type::float32;
    int components_ = 1;
    bool normalised_ = false;
    std::shared_ptr<const std::string> storage_;
};

/// A document's accessors, for any thread. One that many primitives share is unpacked only once.
class Accessors {
public:
    explicit Accessors(const Document& document) : document_(document) {}

    /// The one that an object's member names; empty if there is no such member.
    [[nodiscard]] Accessor of(const Json& owner, const std::string& key) const;

private:
    const Document& document_;
    mutable std::mutex mutex_;
    mutable std::map<std::size_t, Accessor> known_;
};

/// A primitive's arrays by their glTF names, such as "POSITION". The indices are "indices".
using Arrays = std::map<std::string, Accessor, std::less<>>;

/// The arrays in a primitive's KHR_draco_mesh_compression extension.
Arrays decode_draco(const Document& document, const Json& primitive, const Json& settings);

}  // namespace twinray::importer::gltf
