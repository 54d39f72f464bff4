#include "core/import/formats/gltf/accessor.hpp"

#include <draco/compression/decode.h>

namespace twinray::importer::gltf {
namespace {

Accessor::Type type_of(const draco::PointAttribute& attribute) {
    switch (attribute.data_type()) {
        case draco::DT_INT8: return Accessor::Type::int8;
        case draco::DT_UINT8: return Accessor::Type::uint8;
        case draco::DT_INT16: return Accessor::Type::int16;
        case draco::DT_UINT16: return Accessor::Type::uint16;
        case draco::DT_INT32: return Accessor::Type::int32;
        case draco::DT_UINT32: return Accessor::Type::uint32;
        case draco::DT_FLOAT32: return Accessor::Type::float32;
        default: fail("its Draco data has a type that glTF does not allow");
    }
}

Accessor unpack(const draco::PointAttribute& attribute, std::uint32_t points, bool normalised) {
    const std::size_t stride = attribute.byte_stride();
    std::string bytes(points * stride, '\0');
    for (std::uint32_t i = 0; i < points; ++i) {
        attribute.GetMappedValue(draco::PointIndex(i), &bytes[i * stride]);
    }
    return {std::move(bytes), type_of(attribute), attribute.num_components(), normalised};
}

}  // namespace

Arrays decode_draco(const Document& document, const Json& primitive, const Json& settings) {
    const std::string_view packed = document.view(settings.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) fail("its Draco data is corrupt ({})", decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();
    document.budget().check(mesh.num_faces(), mesh.num_points());

    Arrays arrays;
    for (const auto& item : settings.at("attributes").items()) {
        const auto* attribute = mesh.GetAttributeByUniqueId(whole(item.value()));
        if (attribute == nullptr) fail("its Draco data has no {}", item.key());
        const Json& accessor =
            document.entry("accessors", primitive.at("attributes").at(item.key()));
        arrays[item.key()] =
            unpack(*attribute, mesh.num_points(), value_or(accessor, "normalized", false));
    }
    std::string indices;
    for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
        indices.append(reinterpret_cast<const char*>(&mesh.face(i)), sizeof(draco::Mesh::Face));
    }
    arrays["indices"] = Accessor(std::move(indices), Accessor::Type::uint32, 1, false);
    return arrays;
}

}  // namespace twinray::importer::gltf
