#include <algorithm>
#include <array>

#include "core/import/formats/ply/header.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

using namespace ply;

template <std::endian order>
struct BinaryValues : ByteReader {
    using ByteReader::ByteReader;

    [[gnu::always_inline]] double next(Type type) {
        switch (type) {
            case Type::int8: return read<std::int8_t>(order);
            case Type::uint8: return read<std::uint8_t>(order);
            case Type::int16: return read<std::int16_t>(order);
            case Type::uint16: return read<std::uint16_t>(order);
            case Type::int32: return read<std::int32_t>(order);
            case Type::uint32: return read<std::uint32_t>(order);
            case Type::int64: return static_cast<double>(read<std::int64_t>(order));
            case Type::uint64: return static_cast<double>(read<std::uint64_t>(order));
            case Type::float32: return read<float>(order);
            default: return read<double>(order);
        }
    }
    void end_record() {}
};

struct TextValues : TextScanner {
    using TextScanner::TextScanner;

    double next(Type) {
        find_word();
        return number();
    }
    void end_record() { skip_line(); }
};

/// Ends a triangle strip. It is -1 in the file.
constexpr std::uint32_t restart = ~0U;

std::uint32_t to_index(double value) {
    if (!(value >= -1 && value <= restart)) fail("{} is not a possible count or index", value);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

/// One vertex or face, by the roles of its properties.
struct Record {
    std::array<double, ignored + 1> numbers{};
    std::vector<std::uint32_t> indices;
    std::vector<float> uvs;

    template <class Values>
    void read(const Element& element, Values& values) {
        for (const Property& property : element.properties) {
            if (!property.count_type) {
                numbers[property.role] = values.next(property.type);
                continue;
            }
            if (property.role == corners) indices.clear();
            if (property.role == corner_uvs) uvs.clear();
            for (auto left = to_index(values.next(*property.count_type)); left > 0; --left) {
                const double value = values.next(property.type);
                if (property.role == corners) indices.push_back(to_index(value));
                if (property.role == corner_uvs) uvs.push_back(static_cast<float>(value));
            }
        }
        values.end_record();
    }

    [[nodiscard]] glm::dvec3 three_from(Role first) const {
        return {numbers[first], numbers[first + 1], numbers[first + 2]};
    }
};

/// Turns colours from as they were written into linear light.
void decode_colours(std::vector<VertexAttributes>& vertices, Type type) {
    float full_scale = type == Type::uint16 ? 65535 : 255;
    if (type >= Type::float32) {
        float largest = 0;
        for (const VertexAttributes& vertex : vertices)
            largest = std::max(largest, brightest(vertex.colour));
        full_scale = full_scale_for(largest);
    }
    for_each_index(vertices.size(), [&](std::size_t i) {
        vertices[i].colour = from_srgb(vertices[i].colour, full_scale);
    });
}

class BodyReader {
public:
    BodyReader(const InputFile& input, const Header& header) : input_(input), header_(header) {
        draft_.geometries.emplace_back();
        if (header.is_from_blender) draft_.stated_up = UpAxis::z;
    }

    template <class Values>
    Draft read(Values values) && {
        // Faces need their vertices, which a few files put last.
        std::vector<std::pair<const Element*, Values>> postponed;
        for (const Element& element : header_.elements) {
            const bool has_faces = element.find(corners) != nullptr &&
                                   (element.name == "face" || element.name == "tristrips");
            if (element.name == "vertex" && geometry().positions.empty()) {
                read_vertices(element, values);
            } else if (has_faces && !geometry().positions.empty()) {
                read_faces(element, values);
            } else {
                if (has_faces) postponed.emplace_back(&element, values);
                if (element.name == "edge") draft_.lines += element.count;
                for_each_record(element, values, [](const Record&) {});
            }
        }
        for (auto& [element, start] : postponed) read_faces(*element, start);
        add_materials();
        return std::move(draft_);
    }

private:
    Geometry& geometry() { return draft_.geometries.front(); }

    template <class Values, class Visit>
    void for_each_record(const Element& element, Values& values, const Visit& visit) {
        constexpr std::size_t records_per_report = 1 << 18;
        if (element.properties.empty()) return;
        Record record;
        for (std::size_t i = 1; i <= element.count; ++i) {
            record.read(element, values);
            visit(record);
            if (i % records_per_report != 0) continue;
            input_.progress(1 - static_cast<float>(values.left()) / input_.bytes.size());
        }
    }

    template <class Values>
    void read_vertices(const Element& element, Values& values) {
        if (element.find(x) == nullptr || element.find(y) == nullptr) {
            fail("its vertices have no x and y");
        }
        const Property* colour = element.find(red);
        const bool has_attributes = colour || element.find(nx) || element.find(u);
        has_colours_ = colour != nullptr;
        geometry().positions.reserve(element.count);
        geometry().attributes.reserve(has_attributes ? element.count : 0);
        for_each_record(element, values, [&](const Record& record) {
            geometry().positions.push_back(record.three_from(x));
            if (!has_attributes) return;
            geometry().attributes.push_back({record.three_from(nx),
                                             {record.numbers[u], record.numbers[v]},
                                             colour ? record.three_from(red) : glm::dvec3(1)});
        });
        if (colour) decode_colours(geometry().attributes, colour->type);
    }

    template <class Values>
    void read_faces(const Element& element, Values& values) {
        if (element.name == "tristrips") {
            for_each_record(element, values, [&](const Record& r) { add_strips(r.indices); });
        } else if (element.find(red) || element.find(corner_uvs)) {
            read_faces_with_attributes(element, values);
        } else {
            geometry().triangles.reserve(element.count);
            for_each_record(element, values, [&](const Record& record) {
                add_polygon(geometry(), record.indices, 0);
                draft_.lines += record.indices.size() == 2;
            });
        }
    }

    void add_strips(std::span<const std::uint32_t> indices) {
        while (!indices.empty()) {
            const std::size_t length =
                std::find(indices.begin(), indices.end(), restart) - indices.begin();
            input_.budget.check(geometry().triangles.size() + length / 2, 0);
            for (const auto corner : indices.first(length))
                check_index(corner, geometry().positions.size());
            add_strip(geometry().triangles, indices.first(length), 0);
            indices = indices.subspan(std::min(length + 1, indices.size()));
        }
    }

    template <class Values>
    void read_faces_with_attributes(const Element& element, Values& values) {
        auto& vertices = geometry().attributes;
        vertices.resize(geometry().positions.size());
        // Files with both kinds of colour have one of them painted, and the other left plain.
        const bool vertices_are_painted =
            std::any_of(vertices.begin(), vertices.end(),
                        [&](const auto& vertex) { return vertex.colour != vertices[0].colour; });
        const Property* colour = vertices_are_painted ? nullptr : element.find(red);
        has_colours_ |= colour != nullptr;

        PatchBuilder patch(true);
        for_each_record(element, values, [&](const Record& face) {
            for (std::size_t i = 0; i < face.indices.size(); ++i) {
                check_index(face.indices[i], vertices.size());
                VertexAttributes vertex = vertices[face.indices[i]];
                if (colour) vertex.colour = face.three_from(red);
                if (2 * i + 1 < face.uvs.size()) vertex.uv = {face.uvs[2 * i], face.uvs[2 * i + 1]};
                patch.add_corner(geometry().positions[face.indices[i]], vertex);
            }
            const std::uint32_t number = to_index(face.numbers[texture]);
            patch.end_polygon(std::min<std::size_t>(number, header_.texture_files.size()));
        });
        draft_.points = vertices.size();
        geometry() = patch.take();
        if (colour) decode_colours(geometry().attributes, colour->type);
    }

    /// One for each texture, then one without.
    void add_materials() {
        for (const std::string& file : header_.texture_files) {
            draft_.materials.push_back(
                {.base_colour = glm::vec3(1),
                 .base_texture = bottom_up_texture(draft_.images.add_file(file))});
        }
        draft_.materials.push_back(plain_material(has_colours_));
    }

    const InputFile& input_;
    const Header& header_;
    Draft draft_;
    bool has_colours_ = false;
};

bool holds_splats(const Header& header) {
    const auto has = [&](auto test) { return std::ranges::any_of(header.elements, test); };
    return has([](const Element& element) { return element.find(splat_rotation) != nullptr; }) &&
           !has([](const Element& element) { return element.find(corners) && element.count > 0; });
}

}  // namespace

Draft read_ply(const InputFile& input) {
    const Header header = read_header(input.bytes);
    if (holds_splats(header)) {
        fail("it is a Gaussian splat scene, which Twinray does not read: make a mesh of it");
    }
    for (const Element& element : header.elements) {
        if (element.name == "face" && element.count > 0) {
            if (element.find(corners) == nullptr)
                fail("its faces have no list named vertex_indices");
            input.budget.check(element.count, 0);
        }
        if (element.name == "vertex") input.budget.check(0, element.count);
    }
    BodyReader reader(input, header);
    if (!header.byte_order) return std::move(reader).read(TextValues(input.bytes, header.body));
    if (header.byte_order == std::endian::big) {
        return std::move(reader).read(BinaryValues<std::endian::big>(header.body));
    }
    return std::move(reader).read(BinaryValues<std::endian::little>(header.body));
}

}  // namespace twinray::importer
