#include <optional>

#include "core/import/formats/readers.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {
namespace {

/// The keyword is [ST][C][N][4]OFF, and may be left out.
struct Keyword {
    explicit Keyword(TextScanner& scanner) {
        scanner.find_word();
        has_uvs = scanner.skip('S') && scanner.skip('T');
        has_colours = scanner.skip('C');
        has_normals = scanner.skip('N');
        has_weights = TextScanner(scanner).word().starts_with("4OFF") && scanner.skip('4');
        // Some data sets leave no space between the keyword and the counts.
        for (const char letter : {'O', 'F', 'F'}) scanner.skip(letter);
    }

    bool has_uvs = false;
    bool has_colours = false;
    bool has_normals = false;
    bool has_weights = false;
};

struct TextValues : TextScanner {
    void start_vertex() { find_word(); }
    /// A colour is whatever numbers are left on the line.
    static std::uint32_t face_channels() { return 4; }
    static void skip_numbers(int /*count*/) {}
    void end_record() { skip_line(); }
};

struct BinaryValues : ByteReader {
    using ByteReader::ByteReader;

    double number() { return read<float>(std::endian::big); }
    std::optional<double> try_number() { return number(); }
    glm::dvec3 three_numbers() { return {number(), number(), number()}; }
    std::uint32_t count() { return read<std::uint32_t>(std::endian::big); }
    static void start_vertex() {}
    std::uint32_t face_channels() { return count(); }
    void skip_numbers(int count) { take(count * sizeof(float)); }
    static void end_record() {}
};

/// Those of all the vertices, or of all the faces, which share one scale.
struct Colours {
    /// From as they were written to linear light.
    void decode() {
        for (auto& colour : all) {
            if (colour) colour = from_srgb(*colour, full_scale_for(largest));
        }
    }

    std::vector<std::optional<glm::vec3>> all;
    float largest = 0;
};

template <class Values>
class BodyReader {
public:
    BodyReader(const Keyword& keyword, Values values) : keyword_(keyword), values_(values) {}

    Draft read(const MemoryBudget& budget) && {
        const std::size_t vertices = values_.count();
        const std::size_t faces = values_.count();
        values_.skip_numbers(1);  // The count of edges.
        values_.end_record();
        constexpr std::size_t shortest_vertex = 6;
        if (vertices * shortest_vertex + faces > values_.left()) {
            fail("it is cut short: its header promises {} vertices and {} faces", vertices, faces);
        }
        budget.check(faces, vertices);
        for (std::size_t i = 0; i < vertices; ++i) read_vertex();
        for (std::size_t i = 0; i < faces; ++i) read_face();
        vertex_colours_.decode();
        face_colours_.decode();
        return make_draft();
    }

private:
    /// Three or four numbers are a colour. One alone is an index into a colour map that files do
    /// not hold.
    void read_colour(std::uint32_t most_channels, Colours& colours) {
        glm::vec4 colour(0);
        int channels = 0;
        for (; channels < static_cast<int>(std::min(most_channels, 4U)); ++channels) {
            const auto value = values_.try_number();
            if (!value) break;
            colour[channels] = static_cast<float>(*value);
        }
        colours.all.push_back(channels < 3 ? std::nullopt : std::optional<glm::vec3>(colour));
        if (channels >= 3)
            colours.largest = std::max({colours.largest, brightest(colour), colour.w});
    }

    void read_vertex() {
        values_.start_vertex();
        positions_.push_back(values_.three_numbers());
        if (keyword_.has_weights) positions_.back() /= values_.number();
        normals_.emplace_back(keyword_.has_normals ? values_.three_numbers() : glm::dvec3(0));
        read_colour(keyword_.has_colours ? 4 : 0, vertex_colours_);
        values_.skip_numbers(keyword_.has_uvs ? 2 : 0);
        values_.end_record();
    }

    void read_face() {
        for (auto left = face_sizes_.emplace_back(values_.count()); left > 0; --left) {
            check_index(corners_.emplace_back(values_.count()), positions_.size());
        }
        read_colour(values_.face_channels(), face_colours_);
        values_.end_record();
    }

    [[nodiscard]] Draft make_draft() const {
        Draft draft;
        PatchBuilder patch(true);
        auto corner = corners_.begin();
        for (std::size_t face = 0; face < face_sizes_.size(); ++face) {
            for (const auto end = corner + face_sizes_[face]; corner != end; ++corner) {
                const glm::vec3 own =
                    vertex_colours_.all[*corner].value_or(glm::vec3(default_grey));
                patch.add_corner(
                    positions_[*corner],
                    {.normal = normals_[*corner], .colour = face_colours_.all[face].value_or(own)});
            }
            patch.end_polygon();
            draft.lines += face_sizes_[face] == 2;
        }
        draft.geometries.push_back(patch.take());
        draft.materials = {plain_material(true)};
        draft.points = positions_.size();
        return draft;
    }

    Keyword keyword_;
    Values values_;
    std::vector<glm::dvec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<std::uint32_t> face_sizes_;
    std::vector<std::uint32_t> corners_;
    Colours vertex_colours_;
    Colours face_colours_;
};

}  // namespace

Draft read_off(const InputFile& input) {
    TextScanner scanner(input.bytes);
    const Keyword keyword(scanner);
    if (TextScanner(scanner).word() != "BINARY") {
        return BodyReader(keyword, TextValues{scanner}).read(input.budget);
    }
    ByteReader rest(input.bytes.substr(input.bytes.size() - scanner.left()));
    while (rest.read<char>() != '\n') continue;
    return BodyReader(keyword, BinaryValues(rest.take(rest.left()))).read(input.budget);
}

}  // namespace twinray::importer
