#include <algorithm>
#include <atomic>
#include <glm/gtc/type_precision.hpp>

#include "core/import/formats/groups.hpp"
#include "core/import/formats/parts.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/parallel.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"

// Facet normals are not read: they are often zero or wrong, and never smooth.

namespace twinray::importer {
namespace {

constexpr std::size_t comment_bytes = 80;
constexpr std::size_t header_bytes = 84;
constexpr std::size_t facet_bytes = 50;

bool has_promised_size(std::string_view bytes) {
    return bytes.size() >= header_bytes &&
           bytes.size() - header_bytes == load<std::uint32_t>(&bytes[comment_bytes]) * facet_bytes;
}

/// Binary files may start with "solid" too, but their count and first facet are not text.
bool is_text(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, header_bytes + facet_bytes);
    const std::string keyword = lower_case(TextScanner(start).rest_of_line());
    const bool has_control_codes = std::any_of(start.begin(), start.end(), [](unsigned char c) {
        return c < '\t' || (c > '\r' && c < 26);
    });
    if (!has_control_codes) return true;
    // Some writers pad a text file's name with zeros.
    return keyword.starts_with("solid") && bytes.substr(0, 512).find("outer loop") != bytes.npos;
}

/// The two rival uses of a facet's spare 16 bits: five bits a channel, and a flag.
class FacetColours {
public:
    explicit FacetColours(std::string_view comment) {
        constexpr std::string_view key = "COLOR=";
        const std::size_t at = comment.find(key);
        is_magics_ = at != std::string_view::npos && at + key.size() + 3 <= comment.size();
        // MeshLab writes Magics's header, always with this colour, but VisCAM's flag.
        const bool is_meshlab = comment.starts_with("COLOR=\x7F\x7F\x7F MATERIAL=");
        flag_of_own_ = !is_magics_ || is_meshlab;
        if (flag_of_own_) return;
        const glm::vec3 whole = load<glm::u8vec3>(&comment[at + key.size()]);
        if (brightest(whole) > 0) otherwise_ = from_srgb(whole, 255);
    }

    [[nodiscard]] bool has_own(std::uint16_t bits) const {
        const bool flag = (bits & 0x8000) != 0;
        return flag == flag_of_own_ && bits != 0;
    }

    [[nodiscard]] glm::vec3 of(std::uint16_t bits) const {
        if (!has_own(bits)) return otherwise_;
        const glm::vec3 c(bits & 31, (bits >> 5) & 31, (bits >> 10) & 31);
        return from_srgb(glm::round((is_magics_ ? c : glm::vec3(c.z, c.y, c.x)) * 255.0F / 31.0F),
                         255);
    }

private:
    bool is_magics_ = false;
    bool flag_of_own_ = true;
    glm::vec3 otherwise_{default_grey};
};

Geometry read_facets(std::string_view facets, const FacetColours& colours) {
    const auto spare_bits = [&](std::size_t at) { return load<std::uint16_t>(&facets[at + 48]); };
    bool coloured = colours.of(0) != glm::vec3(default_grey);
    for (std::size_t at = 0; at < facets.size(); at += facet_bytes) {
        coloured |= colours.has_own(spare_bits(at));
    }
    PatchBuilder patch(coloured);
    VertexAttributes attributes;
    for (std::size_t at = 0; at < facets.size(); at += facet_bytes) {
        if (coloured) attributes.colour = colours.of(spare_bits(at));
        for (const std::size_t corner : {12, 24, 36}) {
            patch.add_corner(load<glm::vec3>(&facets[at + corner]), attributes);
        }
        patch.end_polygon(coloured ? 1 : 0);
    }
    return patch.take();
}

Geometry read_binary(const InputFile& input) {
    ByteReader reader(input.bytes);
    const FacetColours colours(reader.take(comment_bytes));
    std::size_t count = reader.read<std::uint32_t>();
    const std::size_t present = reader.left() / facet_bytes;
    if (count > present) {
        fail("it is cut short or not STL: its header promises {} triangles, and it holds {}", count,
             present);
    }
    // A writer that cannot seek back leaves the count at zero.
    if (count == 0) count = present;
    input.budget.check(count, 0);

    constexpr std::size_t part_bytes = facet_bytes << 16;
    const std::string_view facets = reader.take(count * facet_bytes);
    std::vector<Geometry> parts(block_count(facets.size(), part_bytes));
    read_parts(input, parts.size(), [&](std::size_t i) {
        parts[i] = read_facets(facets.substr(i * part_bytes, part_bytes), colours);
    });
    return join(std::move(parts));
}

/// Reads the facets that end in `part`, which starts between two facets.
GroupedGeometry read_text_part(const InputFile& input, std::string_view part) {
    TextScanner scanner(input.bytes, part);
    PatchBuilder patch(false);
    std::vector<GroupStart> solids;
    bool in_facet = false;
    while (scanner.find_word()) {
        const std::string keyword = lower_case(scanner.word());
        if (keyword == "vertex") {
            patch.add_corner(scanner.three_numbers());
        } else if (keyword == "facet" || keyword == "endfacet") {
            patch.end_polygon();
            in_facet = keyword == "facet";
        } else if (keyword == "solid" || keyword == "endsolid") {
            // The name may be any word. A line too long for a name holds the whole file.
            constexpr std::size_t longest_name = 512;
            const bool has_name = TextScanner(scanner).rest_of_line().size() < longest_name;
            const std::string_view name = has_name ? scanner.rest_of_line() : "";
            if (keyword == "solid")
                solids.push_back({GroupStart::Kind::solid, name, patch.triangles()});
        }
    }
    if (in_facet) scanner.fail_on_line("the file is cut short");
    return {patch.take(), std::move(solids)};
}

void read_text(const InputFile& input, Draft& draft) {
    constexpr std::size_t part_bytes = 1 << 22;
    constexpr std::string_view facet_end = "endfacet";
    std::vector<std::string_view> texts;
    for (std::string_view rest = input.bytes; !rest.empty();) {
        const std::size_t cut = std::min(rest.find(facet_end, part_bytes), rest.size());
        texts.push_back(rest.substr(0, cut + facet_end.size()));
        rest.remove_prefix(texts.back().size());
    }
    std::vector<GroupedGeometry> parts(texts.size());
    std::atomic<std::size_t> triangles = 0;
    read_parts(input, parts.size(), [&](std::size_t i) {
        parts[i] = read_text_part(input, texts[i]);
        input.budget.check(triangles += parts[i].geometry.triangles.size(), 0);
    });
    const auto tail = input.bytes.substr(input.bytes.size() - std::min(input.bytes.size(), 4096UL));
    if (lower_case(tail).find("endsolid") == std::string::npos) {
        if (triangles == 0) fail("it is cut short or not STL");
        draft.warnings.emplace_back("the file has no 'endsolid', so it may be cut short");
    }
    add_grouped(std::move(parts), input, draft);
}

}  // namespace

Draft read_stl(const InputFile& input) {
    Draft draft;
    std::string converted;
    InputFile text = input;
    const bool is_binary =
        has_promised_size(input.bytes) || !is_text(text.bytes = as_utf8(input.bytes, converted));
    if (is_binary) {
        draft.geometries.push_back(read_binary(input));
    } else {
        read_text(text, draft);
    }
    draft.materials = {plain_material(false), plain_material(true)};
    return draft;
}

}  // namespace twinray::importer
