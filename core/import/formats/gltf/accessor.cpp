#include "core/import/formats/gltf/accessor.hpp"

namespace twinray::importer::gltf {
namespace {

int component_count(const std::string& shape) {
    if (shape == "SCALAR") return 1;
    if (shape == "VEC2" || shape == "VEC3" || shape == "VEC4") return shape.back() - '0';
    if (shape == "MAT4") return 16;
    fail("it cannot use data of type {}", shape);
}

}  // namespace

Accessor::Accessor(const Document& document, const Json& index) {
    const Json& description = document.entry("accessors", index);
    count_ = whole(description.at("count"));
    components_ = component_count(description.at("type").get<std::string>());
    normalised_ = value_or(description, "normalized", false);
    read_type(description);
    if (description.contains("bufferView")) {
        look_into(document, description);
    } else {
        document.budget().check(0, count_);
        own(std::string(count_ * element_bytes(), '\0'));
    }
    if (description.contains("sparse")) apply_sparse(document, description.at("sparse"));
}

Accessor::Accessor(std::string bytes, Type type, int components, bool normalised)
    : type_(type), components_(components), normalised_(normalised) {
    count_ = bytes.size() / element_bytes();
    own(std::move(bytes));
}

void Accessor::fail_on_index(double value, std::size_t limit) {
    fail("it uses index {} in a list of {}", value, limit);
}

std::size_t Accessor::element_bytes() const {
    return components_ * (type_ <= Type::uint8 ? 1 : type_ <= Type::uint16 ? 2 : 4);
}

void Accessor::read_type(const Json& description) {
    const std::size_t code = whole(description.at("componentType"));
    if (code < std::size_t(Type::int8) || code > std::size_t(Type::float32)) {
        fail("component type {} is unknown", code);
    }
    type_ = static_cast<Type>(code);
}

void Accessor::look_into(const Document& document, const Json& description) {
    const Json& view = description.at("bufferView");
    stride_ =
        std::max(whole(document.entry("bufferViews", view), "byteStride", 0), element_bytes());
    constexpr std::size_t widest_stride = 4096;
    if (stride_ > widest_stride) fail("a stride of {} bytes is not possible", stride_);
    ByteReader bytes(document.view(view));
    bytes.take(whole(description, "byteOffset", 0));
    if (count_ > 0) start_ = bytes.take((count_ - 1) * stride_ + element_bytes()).data();
}

void Accessor::own(std::string bytes) {
    storage_ = std::make_shared<const std::string>(std::move(bytes));
    start_ = storage_->data();
    stride_ = element_bytes();
}

void Accessor::apply_sparse(const Document& document, const Json& sparse) {
    Accessor places;
    Accessor values = *this;
    places.count_ = values.count_ = whole(sparse.at("count"));
    places.read_type(sparse.at("indices"));
    places.look_into(document, sparse.at("indices"));
    values.look_into(document, sparse.at("values"));

    const std::size_t bytes = element_bytes();
    std::string dense;
    for (std::size_t i = 0; i < count_; ++i) dense.append(start_ + i * stride_, bytes);
    for (std::size_t i = 0; i < places.size(); ++i) {
        dense.replace(places.index(i, count_) * bytes, bytes, values.start_ + i * values.stride_,
                      bytes);
    }
    own(std::move(dense));
}

Accessor Accessors::of(const Json& owner, const std::string& key) const {
    if (!owner.contains(key)) return {};
    const std::scoped_lock lock(mutex_);
    return known_.try_emplace(whole(owner.at(key)), document_, owner.at(key)).first->second;
}

}  // namespace twinray::importer::gltf
