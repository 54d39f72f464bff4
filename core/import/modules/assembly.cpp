#include "core/import/modules/assembly.hpp"

#include <fmt/core.h>

#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <NCollection_DataMap.hxx>
#include <NCollection_Mat4.hxx>
#include <RWMesh_FaceIterator.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <XCAFPrs_IndexedDataMapOfShapeStyle.hxx>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <optional>

namespace twinray::importer {
namespace {

/// Linear red, green, blue and opacity.
using Colour = std::array<float, 4>;

std::optional<Colour> colour_of(const XCAFPrs_Style& style) {
    if (!style.IsSetColorSurf() && !style.Material()) return std::nullopt;
    const Quantity_ColorRGBA colour =
        style.IsSetColorSurf() ? style.GetColorSurfRGBA() : style.Material()->BaseColor();
    const NCollection_Vec4<float>& linear = colour;
    return Colour{linear.r(), linear.g(), linear.b(), linear.a()};
}

using FaceColours = NCollection_DataMap<TopoDS_Shape, Colour, TopTools_ShapeMapHasher>;

/// Each face's is that of the smallest coloured shape that holds it, below the part itself.
/// `RWMesh_FaceIterator` would miss the shapes that have a transformation.
FaceColours face_colours(const TDF_Label& part) {
    XCAFPrs_IndexedDataMapOfShapeStyle styles;
    XCAFPrs::CollectStyleSettings(part, {}, styles);
    FaceColours colours;
    for (int type = TopAbs_COMPOUND; type <= TopAbs_FACE; ++type) {
        for (int i = 1; i <= styles.Extent(); ++i) {
            const TopoDS_Shape& shape = styles.FindKey(i);
            const auto colour = colour_of(styles(i));
            if (shape.ShapeType() != type || !colour ||
                shape.IsSame(XCAFDoc_ShapeTool::GetShape(part)))
                continue;
            for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
                colours.Bind(face.Current(), *colour);
            }
        }
    }
    return colours;
}

glm::dvec3 to_glm(const gp_XYZ& v) {
    return {v.X(), v.Y(), v.Z()};
}

glm::dmat4 to_glm(const gp_Trsf& place) {
    NCollection_Mat4<double> matrix;
    place.GetMat4(matrix);
    return glm::make_mat4(matrix.GetData());
}

/// Empty for the names that OpenCASCADE makes up.
std::string name_of(const TDF_Label& label) {
    Handle(TDataStd_Name) attribute;
    if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return "";
    const std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
    const bool is_made_up = name.starts_with("=>") || name.starts_with("Open CASCADE ") ||
                            name == "SOLID" || name == "SHELL" || name == "FACE" ||
                            name == "COMPOUND" || name == "ASSEMBLY";
    return is_made_up ? "" : name;
}

/// The tolerances follow the size of each edge and face, so that a screw is as smooth as a hull.
void triangulate(const TopoDS_Shape& shape) {
    IMeshTools_Parameters fineness;
    fineness.Relative = true;
    fineness.Deflection = 0.005;
    fineness.Angle = glm::radians(12.0);
    fineness.InParallel = true;
    const BRepMesh_IncrementalMesh mesher(shape, fineness);
}

void add_face(const RWMesh_FaceIterator& face, std::uint32_t material, Geometry& geometry) {
    const int offset = static_cast<int>(geometry.positions.size()) - face.NodeLower();
    for (int i = face.NodeLower(); i <= face.NodeUpper(); ++i) {
        geometry.positions.push_back(to_glm(face.NodeTransformed(i).XYZ()));
        VertexAttributes& vertex = geometry.attributes.emplace_back();
        if (face.HasNormals()) vertex.normal = to_glm(face.NormalTransformed(i).XYZ());
    }
    for (int i = face.ElemLower(); i <= face.ElemUpper(); ++i) {
        const Poly_Triangle corners = face.TriangleOriented(i);
        geometry.triangles.push_back(
            {glm::ivec3(corners(1), corners(2), corners(3)) + offset, material});
    }
}

class AssemblyMesher {
public:
    explicit AssemblyMesher(const Handle(TDocStd_Document) & document) {
        BRep_Builder().MakeCompound(shapes_);
        std::vector<int> ancestors;
        for (XCAFPrs_DocumentExplorer tree(document, XCAFPrs_DocumentExplorerFlags_None);
             tree.More(); tree.Next()) {
            ancestors.resize(tree.CurrentDepth());
            add_node(tree.Current(), ancestors.empty() ? -1 : ancestors.back());
            ancestors.push_back(static_cast<int>(draft_.hierarchy.nodes.size()) - 1);
        }
    }

    Draft mesh() && {
        triangulate(shapes_);
        for (const Part& part : parts_) {
            Geometry& geometry = draft_.geometries.emplace_back();
            const FaceColours colours = face_colours(part.label);
            for (RWMesh_FaceIterator face(XCAFDoc_ShapeTool::GetShape(part.label)); face.More();
                 face.Next()) {
                const Colour* own = colours.Seek(face.Face());
                add_face(face, material_of(own != nullptr ? *own : part.colour), geometry);
            }
        }
        count_what_is_left_out();
        constexpr double millimetre = 0.001;  // OpenCASCADE converts every file to these.
        draft_.hierarchy.metres_per_unit = millimetre;
        return std::move(draft_);
    }

private:
    /// A shape, in the colour that its assembly gives it.
    struct Part {
        TDF_Label label;
        Colour colour;
    };

    void add_node(const XCAFPrs_DocumentNode& item, int parent) {
        // Most programs name the product, and only number its occurrences.
        Node node{.name = name_of(item.RefLabel),
                  .parent = parent,
                  .matrix = to_glm(item.LocalTrsf.Transformation()),
                  .hidden = !item.Style.IsVisible()};
        if (node.name.empty()) node.name = name_of(item.Label);
        if (!item.IsAssembly) node.mesh = part_number(item);
        if (node.name.empty() && node.mesh >= 0) node.name = fmt::format("part {}", node.mesh + 1);
        draft_.hierarchy.nodes.push_back(std::move(node));
    }

    int part_number(const XCAFPrs_DocumentNode& item) {
        const Colour colour =
            colour_of(item.Style).value_or(Colour{default_grey, default_grey, default_grey, 1});
        const auto [known, is_new] =
            part_numbers_.try_emplace({item.RefLabel.Tag(), colour}, parts_.size());
        if (is_new) {
            parts_.push_back({item.RefLabel, colour});
            BRep_Builder().Add(shapes_, XCAFDoc_ShapeTool::GetShape(item.RefLabel));
        }
        return known->second;
    }

    std::uint32_t material_of(const Colour& colour) {
        const auto [known, is_new] = material_numbers_.try_emplace(colour, draft_.materials.size());
        if (is_new) {
            Material& material = draft_.materials.emplace_back();
            material.base_colour = glm::make_vec3(colour.data());
            if (colour[3] > 0 && colour[3] < 1) {
                material.opacity = colour[3];
                material.alpha_mode = AlphaMode::blend;
            }
        }
        return known->second;
    }

    void count_what_is_left_out() {
        for (TopExp_Explorer edge(shapes_, TopAbs_EDGE, TopAbs_FACE); edge.More(); edge.Next()) {
            ++draft_.lines;
        }
        std::size_t failures = 0;
        for (TopExp_Explorer face(shapes_, TopAbs_FACE); face.More(); face.Next()) {
            TopLoc_Location place;
            failures += BRep_Tool::Triangulation(TopoDS::Face(face.Current()), place).IsNull();
        }
        if (failures == 0) return;
        draft_.warnings.push_back(
            fmt::format("{} faces are left out: OpenCASCADE could not mesh them", failures));
    }

    Draft draft_;
    TopoDS_Compound shapes_;
    std::vector<Part> parts_;
    std::map<std::pair<int, Colour>, int> part_numbers_;
    std::map<Colour, std::uint32_t> material_numbers_;
};

}  // namespace

Draft mesh_assembly(const Handle(TDocStd_Document) & document) {
    return AssemblyMesher(document).mesh();
}

}  // namespace twinray::importer
