#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/import/formats/groups.hpp"
#include "core/import/formats/obj/materials.hpp"
#include "core/import/formats/parts.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/geometry/patch.hpp"
#include "core/import/geometry/smoothing_groups.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"

// The text is cut into chunks, and three parallel passes go over them: the first counts, so that
// each chunk knows its place in the lists; the second fills the lists; the third makes the faces.

namespace twinray::importer {
namespace {

/// How many of each kind of record.
struct Counts {
    std::size_t positions = 0;
    std::size_t uvs = 0;
    std::size_t normals = 0;

    void add(std::string_view keyword) {
        positions += keyword == "v";
        uvs += keyword == "vt";
        normals += keyword == "vn";
    }
};

constexpr glm::vec3 unpainted(-1);

/// The number in an `s` statement. 0 is flat.
std::uint32_t read_smoothing_group(TextScanner& line) {
    if (line.at_line_end() || !line.at_integer()) return line.word() == "on" ? 1 : 0;
    return static_cast<std::uint32_t>(line.integer());
}

/// Passing over such a statement, like any unknown one, would lose a face or shift every index.
bool is_garbled(std::string_view keyword) {
    const bool is_ascii =
        std::all_of(keyword.begin(), keyword.end(), [](unsigned char c) { return c < 128; });
    return !is_ascii && (keyword.starts_with('v') || keyword.starts_with('f'));
}

struct Chunk {
    std::string_view text;
    Counts own = {};
    Counts before = {};
    std::size_t lines = 0;
    std::vector<std::string_view> libraries = {};
    std::vector<std::string_view> material_names = {};
    std::optional<std::string_view> inherited_material = {};
    std::optional<std::uint32_t> last_smoothing_group = {};
    std::uint32_t inherited_smoothing_group = 0;
    /// For each vertex of its faces, if the file has any group.
    std::vector<std::uint32_t> smoothing_groups = {};
    /// As written, and only as far as the chunk's last painted vertex.
    std::vector<glm::vec3> colours = {};
};

class ObjReader {
public:
    explicit ObjReader(const InputFile& input) : input_(input) {
        constexpr std::size_t chunk_bytes = 1 << 21;
        for (const auto text : split_at_lines(input.bytes, chunk_bytes)) chunks_.push_back({text});
    }

    Draft read() && {
        Draft draft;
        std::vector<std::string_view> libraries;
        std::vector<std::string_view> names;
        Counts total;
        std::optional<std::uint32_t> smoothing_group;
        run_pass(0, [&](std::size_t i) { count(chunks_[i]); });
        for (Chunk& chunk : chunks_) {
            chunk.before = total;
            total = {total.positions + chunk.own.positions, total.uvs + chunk.own.uvs,
                     total.normals + chunk.own.normals};
            if (!names.empty()) chunk.inherited_material = names.back();
            names.insert(names.end(), chunk.material_names.begin(), chunk.material_names.end());
            libraries.insert(libraries.end(), chunk.libraries.begin(), chunk.libraries.end());
            draft.lines += chunk.lines;
            chunk.inherited_smoothing_group = smoothing_group.value_or(0);
            if (chunk.last_smoothing_group) smoothing_group = chunk.last_smoothing_group;
        }

        positions_.resize(total.positions);
        uvs_.resize(total.uvs);
        normals_.resize(total.normals);
        run_pass(1, [&](std::size_t i) { read_vertices(chunks_[i]); });
        gather_colours();
        if (colours_.empty()) colours_ = read_polypaint(input_.bytes, positions_.size());

        const ObjMaterials materials(input_, libraries, names, !colours_.empty(), draft);
        std::vector<GroupedGeometry> parts(chunks_.size());
        run_pass(2, [&](std::size_t i) { parts[i] = read_faces(chunks_[i], materials); });
        add_grouped(std::move(parts), input_, draft);
        if (smoothing_group) smooth(draft.geometries.front());
        draft.points = total.positions;
        draft.surfaces = surfaces_;
        return draft;
    }

private:
    template <class Read>
    void run_pass(int pass, const Read& read) {
        read_parts(input_, chunks_.size(), read, pass, 3);
    }

    template <class Visit>
    void for_each_statement(const Chunk& chunk, const Visit& visit) const {
        for (TextScanner line(input_.bytes, chunk.text); line.find_word(); line.skip_line()) {
            visit(line.word(), line);
        }
    }

    void count(Chunk& chunk) {
        std::size_t faces = 0;
        for_each_statement(chunk, [&](std::string_view keyword, TextScanner& line) {
            chunk.own.add(keyword);
            faces += keyword == "f";
            if (is_garbled(keyword))
                line.fail_on_line(
                    "it has a character that is not ASCII where a keyword or a space should be");
            if (keyword == "surf") ++surfaces_;
            if (keyword == "s") chunk.last_smoothing_group = read_smoothing_group(line);
            if (keyword == "s" && chunk.last_smoothing_group != 0U) has_smooth_faces_ = true;
            chunk.lines += keyword == "l" || keyword == "curv";
            if (keyword == "usemtl") chunk.material_names.push_back(line.rest_of_line());
            if (keyword == "mtllib") chunk.libraries.push_back(line.rest_of_line());
        });
        input_.budget.check(faces_seen_ += faces, positions_seen_ += chunk.own.positions);
    }

    void read_vertices(Chunk& chunk) {
        Counts at = chunk.before;
        for_each_statement(chunk, [&](std::string_view keyword, TextScanner& line) {
            if (keyword == "v") {
                positions_[at.positions] = line.three_numbers();
                read_vertex_colour(line, at.positions - chunk.before.positions, chunk.colours);
            } else if (keyword == "vt") {
                uvs_[at.uvs].x = static_cast<float>(line.number());
                uvs_[at.uvs].y = static_cast<float>(line.try_number().value_or(0));
            } else if (keyword == "vn") {
                normals_[at.normals] = line.three_numbers();
            }
            at.add(keyword);
        });
    }

    /// Three more numbers are a colour. One alone is a weight, which only curves use.
    static void read_vertex_colour(TextScanner& line, std::size_t vertex,
                                   std::vector<glm::vec3>& colours) {
        const auto red = line.try_number();
        const auto green = red ? line.try_number() : std::nullopt;
        const auto blue = green ? line.try_number() : std::nullopt;
        if (!blue) return;
        colours.resize(vertex, unpainted);
        colours.emplace_back(*red, *green, *blue);
    }

    void gather_colours() {
        float largest = -1;
        for (const Chunk& chunk : chunks_) {
            for (const glm::vec3 c : chunk.colours) largest = std::max(largest, brightest(c));
        }
        if (largest < 0) return;
        colours_.resize(positions_.size(), unpainted);
        tbb::parallel_for_each(chunks_, [&](const Chunk& chunk) {
            std::transform(chunk.colours.begin(), chunk.colours.end(),
                           colours_.begin() + chunk.before.positions, [&](glm::vec3 c) {
                               return c == unpainted ? c : from_srgb(c, full_scale_for(largest));
                           });
        });
    }

    /// Indices count from 1, or back from the latest record. Past the list's end if wrong.
    static std::size_t resolve(std::int64_t index, std::size_t seen) {
        return static_cast<std::size_t>(index) + (index < 0 ? seen : ~std::size_t{0});
    }

    /// The item that the index after a slash names. Exporters leave stray indices to lists that
    /// they did not write, so a wrong one only means that there is no item.
    template <class Item>
    static Item after_slash(TextScanner& line, const std::vector<Item>& list, std::size_t seen) {
        if (!line.skip('/') || !line.at_integer()) return Item(0);
        const std::size_t index = resolve(line.integer(), seen);
        return index < list.size() ? list[index] : Item(0);
    }

    void read_face(TextScanner& line, const Counts& seen, std::uint32_t material,
                   PatchBuilder& patch) const {
        const glm::vec3 plain(material == ObjMaterials::none ? default_grey : 1);
        int corners = 0;
        for (; !line.at_line_end(); ++corners) {
            const std::int64_t written = line.integer();
            const std::size_t index = resolve(written, seen.positions);
            if (index >= positions_.size()) {
                line.fail_on_line(fmt::format("a face uses vertex {}, but there are only {}",
                                              written, positions_.size()));
            }
            VertexAttributes vertex;
            vertex.uv = after_slash(line, uvs_, seen.uvs);
            vertex.normal = after_slash(line, normals_, seen.normals);
            if (!colours_.empty())
                vertex.colour = colours_[index] == unpainted ? plain : colours_[index];
            patch.add_corner(positions_[index], vertex);
        }
        if (corners < 3 && line.left() == 0) line.expected("a corner");
        patch.end_polygon(material);
    }

    [[nodiscard]] GroupedGeometry read_faces(Chunk& chunk, const ObjMaterials& materials) const {
        PatchBuilder patch(!uvs_.empty() || !normals_.empty() || !colours_.empty());
        std::vector<GroupStart> starts;
        Counts seen = chunk.before;
        std::uint32_t material = chunk.inherited_material
                                     ? materials.number_of(*chunk.inherited_material)
                                     : ObjMaterials::none;
        std::uint32_t smoothing_group = chunk.inherited_smoothing_group;
        const auto change_smoothing_group = [&](std::uint32_t next) {
            if (!has_smooth_faces_) return;
            chunk.smoothing_groups.resize(patch.vertices(), smoothing_group);
            if (std::exchange(smoothing_group, next) != next) patch.start_afresh();
        };
        for_each_statement(chunk, [&](std::string_view keyword, TextScanner& line) {
            seen.add(keyword);
            if (keyword == "s") change_smoothing_group(read_smoothing_group(line));
            if (keyword == "f") read_face(line, seen, material, patch);
            if (keyword == "usemtl") material = materials.number_of(line.rest_of_line());
            if (keyword != "o" && keyword != "g") return;
            starts.push_back({keyword == "o" ? GroupStart::Kind::object : GroupStart::Kind::group,
                              line.rest_of_line(), patch.triangles()});
        });
        change_smoothing_group(0);
        return {patch.take(), std::move(starts)};
    }

    /// A file that has `s` statements says where its edges are sharp.
    void smooth(Geometry& geometry) const {
        std::vector<std::uint32_t> groups;
        for (const Chunk& chunk : chunks_) {
            groups.insert(groups.end(), chunk.smoothing_groups.begin(),
                          chunk.smoothing_groups.end());
        }
        smooth_by_groups(geometry, groups);
        geometry.crease_degrees = 0;
    }

    const InputFile& input_;
    std::vector<Chunk> chunks_;
    std::atomic<std::size_t> faces_seen_ = 0;
    std::atomic<std::size_t> positions_seen_ = 0;
    std::atomic<std::size_t> surfaces_ = 0;
    std::atomic<bool> has_smooth_faces_ = false;
    std::vector<glm::dvec3> positions_;
    std::vector<glm::vec2> uvs_;
    std::vector<glm::vec3> normals_;
    /// Empty if no vertex is painted.
    std::vector<glm::vec3> colours_;
};

}  // namespace

Draft read_obj(const InputFile& input) {
    return ObjReader(input).read();
}

}  // namespace twinray::importer
