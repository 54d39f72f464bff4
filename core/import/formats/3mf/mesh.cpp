#include "core/import/formats/3mf/mesh.hpp"

#include <algorithm>

#include "core/import/formats/3mf/paint.hpp"
#include "core/import/geometry/lathe.hpp"
#include "core/import/geometry/patch.hpp"

namespace twinray::importer::three_mf {
namespace {

using Corners = std::array<glm::dvec3, 3>;

/// The fewest that are shaded as round.
constexpr int beam_segments = 10;

/// A right-handed frame at `start` whose +Y is `axis`.
glm::dmat4 frame_along(glm::dvec3 start, glm::dvec3 axis) {
    const glm::dvec3 aside = std::abs(axis.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 x = glm::normalize(glm::cross(aside, axis));
    return {{x, 0}, {axis, 0}, {glm::cross(x, axis), 0}, {start, 1}};
}

/// From the axis to the rim of a beam's lower end.
std::vector<glm::dvec2> cap_profile(std::string_view kind, double radius) {
    if (kind == "butt") return {{0, 0}, {radius, 0}};
    constexpr int steps = 3;
    std::vector<glm::dvec2> profile = sphere_profile(radius, 2 * steps);
    profile.resize(steps + 1);
    return profile;
}

class MeshReader {
public:
    MeshReader(const MeshObject& source, const SlicerProject& project, const MemoryBudget& budget)
        : source_(source),
          project_(project),
          budget_(budget),
          usual_group_(source.object.attribute("pid").as_uint()),
          usual_choice_(source.object.attribute("pindex").as_uint()) {}

    Geometry read(Draft& draft) && {
        const Element mesh = source_.object.child("mesh");
        for (const Element vertex : mesh.child("vertices")) {
            positions_.emplace_back(number(vertex, "x"), number(vertex, "y"), number(vertex, "z"));
        }
        draft.points += positions_.size();
        const unsigned id = source_.object.attribute("id").as_uint();
        for (unsigned i = 0; const Element triangle : mesh.child("triangles")) {
            const Volume volume = project_.triangle(id, i++);
            if (!volume.is_printed) continue;
            add_triangle(triangle, volume.filament > 0 ? volume.filament : source_.filament);
            budget_.check(patch_.triangles(), 0);
        }
        Geometry geometry = patch_.take();
        const Element lattice = find_local(mesh.children(), "beamlattice");
        add_lattice(lattice, geometry);
        if (lattice.attribute("clippingmesh")) draft.not_drawn.insert("the clipping of beams");
        return geometry;
    }

private:
    [[nodiscard]] glm::dvec3 position(Element element, const char* attribute) const {
        const unsigned vertex = element.attribute(attribute).as_uint(~0U);
        check_index(vertex, positions_.size());
        return positions_[vertex];
    }

    std::span<const Coat> coats_of(Element element, unsigned group, unsigned choice) {
        const unsigned first = element.attribute("p1").as_uint(choice);
        return source_.properties->coats(element.attribute("pid").as_uint(group),
                                         {first, element.attribute("p2").as_uint(first),
                                          element.attribute("p3").as_uint(first)});
    }

    /// A coat in a filament's colour, if that is known.
    [[nodiscard]] Coat coat_of(unsigned filament) const {
        const auto colour = project_.colour_of(filament);
        if (!colour) return {};
        const VertexAttributes corner{.colour = *colour};
        return {coloured_material, {corner, corner, corner}};
    }

    void add(const Corners& corners, const Coat& coat) {
        for (int k = 0; k < 3; ++k) patch_.add_corner(corners[k], coat.corners[k]);
        patch_.end_polygon(coat.material);
    }

    void add_triangle(Element triangle, unsigned filament) {
        const Corners corners{position(triangle, "v1"), position(triangle, "v2"),
                              position(triangle, "v3")};
        const std::vector<PaintedPiece> pieces = painted_pieces(triangle, corners);
        for (const PaintedPiece& piece : pieces) {
            add(piece.corners, coat_of(piece.filament > 0 ? piece.filament : filament));
        }
        if (!pieces.empty()) return;
        for (const Coat& coat : coats_of(triangle, usual_group_, usual_choice_)) {
            add(corners, coat.material == grey_material ? coat_of(filament) : coat);
        }
    }

    void add_lattice(Element lattice, Geometry& geometry) {
        const auto add_round = [&](Element item, std::span<const glm::dvec2> profile,
                                   const glm::dmat4& frame) {
            const Coat coat = coats_of(item, lattice.attribute("pid").as_uint(usual_group_),
                                       lattice.attribute("pindex").as_uint(usual_choice_))[0];
            add_lathe({profile, beam_segments, frame, coat.corners[0].colour, coat.material},
                      geometry);
            budget_.check(geometry.triangles.size(), 0);
        };
        const char* cap = lattice.attribute("cap").value();
        for (const Element beam : find_local(lattice.children(), "beams")) {
            const glm::dvec3 start = position(beam, "v1");
            const glm::dvec3 along = position(beam, "v2") - start;
            const double length = glm::length(along);
            if (length == 0 || length < lattice.attribute("minlength").as_double()) continue;
            const double radius = beam.attribute("r1").as_double(number(lattice, "radius"));
            auto profile = cap_profile(beam.attribute("cap1").as_string(cap), radius);
            auto far_end = cap_profile(beam.attribute("cap2").as_string(cap),
                                       beam.attribute("r2").as_double(radius));
            std::ranges::reverse(far_end);
            for (const glm::dvec2& point : far_end) profile.emplace_back(point.x, length - point.y);
            add_round(beam, profile, frame_along(start, along / length));
        }
        for (const Element ball : find_local(lattice.children(), "balls")) {
            const double usual = find_local(lattice.attributes(), "ballradius").as_double();
            add_round(ball, sphere_profile(ball.attribute("r").as_double(usual), beam_segments / 2),
                      frame_along(position(ball, "vindex"), {0, 1, 0}));
        }
    }

    const MeshObject& source_;
    const SlicerProject& project_;
    const MemoryBudget& budget_;
    unsigned usual_group_;
    unsigned usual_choice_;
    std::vector<glm::dvec3> positions_;
    PatchBuilder patch_{true};
};

}  // namespace

Geometry read_mesh(const MeshObject& source, const SlicerProject& project,
                   const MemoryBudget& budget, Draft& draft) {
    return MeshReader(source, project, budget).read(draft);
}

}  // namespace twinray::importer::three_mf
