#pragma once

#include <bit>
#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

/// Shapes, and writers that save them in each format.
namespace twinray::test {

struct Shape {
    std::vector<glm::dvec3> positions;
    std::vector<glm::uvec3> triangles;
};

/// From `corner` to `corner + sides`, facing outward.
Shape box(glm::dvec3 sides = {1.5, 2.5, 3.5}, glm::dvec3 corner = {0, 0, 0});

/// Closed and smooth, with about this many triangles.
Shape torus(std::size_t triangles);

std::string to_obj(const Shape& shape);
std::string to_off(const Shape& shape);
std::string to_text_stl(const Shape& shape);
std::string to_binary_stl(const Shape& shape);
std::string to_glb(const Shape& shape);
std::string to_dae(const Shape& shape, std::string_view up_axis = "Y_UP");
/// Text, unless it has a byte order.
std::string to_ply(const Shape& shape, std::optional<std::endian> order, bool doubles = false);

/// A GLB file's bytes.
std::string pack_glb(std::string json, const std::string& binary);

/// Appends a value's bytes.
template <class Value>
void put(std::string& bytes, const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// A temporary folder that is removed with its content.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Makes the folders that `name` needs, and returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

}  // namespace twinray::test
