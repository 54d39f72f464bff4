#include "core/import/formats/readers.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/byte_reader.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

constexpr std::uint32_t magic_with_normals = 0xDEADC0DE;
constexpr std::uint32_t magic_with_colours = 0xDEADBEEF;

/// Records of one or two 12-byte fields, after their count.
class Records {
public:
    Records(ByteReader& reader, bool has_second_field)
        : count_(reader.read<std::uint32_t>()),
          stride_(has_second_field ? 24 : 12),
          bytes_(reader.take(count_ * stride_)) {}

    [[nodiscard]] std::size_t size() const { return count_; }

    template <class Field>
    [[nodiscard]] Field get(std::size_t record, std::size_t field) const {
        return load<Field>(&bytes_[record * stride_ + field * sizeof(Field)]);
    }

private:
    std::size_t count_;
    std::size_t stride_;
    std::string_view bytes_;
};

}  // namespace

Draft read_tri(const InputFile& input) {
    ByteReader reader(input.bytes);
    const auto magic = ByteReader(reader).read<std::uint32_t>();
    const bool has_normals = magic == magic_with_normals;
    const bool has_colours = has_normals || magic == magic_with_colours;
    if (has_colours) reader.take(sizeof magic);

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::size_t triangle_count = 0;
    PatchBuilder patch(has_colours);
    while (reader.left() > 0) {
        const Records vertices(reader, has_normals);
        const Records triangles(reader, has_colours);
        input.budget.check(triangle_count += triangles.size(), positions.size() + vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            positions.push_back(vertices.get<glm::vec3>(i, 0));
            normals.push_back(has_normals ? vertices.get<glm::vec3>(i, 1) : glm::vec3(0));
        }
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const auto colour =
                has_colours ? from_srgb(triangles.get<glm::vec3>(i, 1)) : glm::vec3(1);
            for (const std::uint32_t corner : triangles.get<std::array<std::uint32_t, 3>>(i, 0)) {
                check_index(corner, positions.size());
                patch.add_corner(positions[corner], {.normal = normals[corner], .colour = colour});
            }
            patch.end_polygon();
        }
    }
    Draft draft;
    draft.geometries.push_back(patch.take());
    draft.materials = {plain_material(has_colours)};
    draft.points = positions.size();
    return draft;
}

}  // namespace twinray::importer
