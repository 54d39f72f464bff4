#pragma once

#include <nlohmann/json.hpp>

#include "tests/import/expectations.hpp"

namespace twinray::test {

using Json = nlohmann::json;

/// A GLB file of the box, to be changed by each test.
class Gltf : public testing::Test {
protected:
    Gltf() { open(box()); }

    void open(const Shape& shape) {
        const std::string file = to_glb(shape);
        const std::size_t chunk = file.find("BIN");
        json = Json::parse(file.substr(20, chunk - 24));
        binary = file.substr(chunk + 4);
    }

    /// Returns the index of a new buffer view.
    std::size_t add_view(const std::string& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes;
        return json["bufferViews"].size() - 1;
    }

    /// Returns the index of a new accessor of floats.
    template <class Vector>
    std::size_t add_floats(const std::vector<Vector>& values) {
        std::string bytes;
        for (const Vector& value : values) put(bytes, value);
        json["accessors"].push_back(
            {{"bufferView", add_view(bytes)},
             {"componentType", 5126},
             {"type", sizeof(Vector) == 4    ? "SCALAR"
                      : sizeof(Vector) == 64 ? "MAT4"
                                             : "VEC" + std::to_string(sizeof(Vector) / 4)},
             {"count", values.size()}});
        return json["accessors"].size() - 1;
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    [[nodiscard]] std::string file() const { return pack_glb(json.dump(), binary); }
    [[nodiscard]] Model load(const LoadOptions& options = {}) const {
        return load_bytes("m.glb", file(), options);
    }

    Material load_material(const char* description) {
        json["materials"] = {Json::parse(description)};
        primitive()["material"] = 0;
        return load().scene->materials.at(0);
    }

    Json json;
    std::string binary;
};

}  // namespace twinray::test
