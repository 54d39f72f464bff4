// The module that reads STEP and IGES with OpenCASCADE.

#include <IGESCAFControl.hxx>
#include <IGESCAFControl_Reader.hxx>
#include <IGESData_IGESEntity.hxx>
#include <IGESData_IGESModel.hxx>
#include <IGESGraph_Color.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Quantity_Color.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <Standard_ArrayStreamBuffer.hxx>
#include <Standard_OutOfMemory.hxx>
#include <TDF_LabelSequence.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Shape.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <map>

#include "core/import/error.hpp"
#include "core/import/modules/assembly.hpp"
#include "core/import/modules/modules.hpp"

namespace twinray::importer {
namespace {

using Document = Handle(TDocStd_Document);

Handle(Transfer_TransientProcess) results_of(const XSControl_Reader& reader) {
    return reader.WS()->TransferReader()->TransientProcess();
}

template <class Reader>
Document transfer(Reader& reader) {
    Document document;
    XCAFApp_Application::GetApplication()->NewDocument("XCAF", document);
    if (!reader.Transfer(document)) fail("OpenCASCADE finds no shapes in it");
    return document;
}

/// OpenCASCADE passes over the entities that it cannot read or build, and carries on.
void warn_of_faults(const XSControl_Reader& reader, Draft& draft) {
    if (reader.WS()->ModelCheckList(false).IsEmpty(true) &&
        results_of(reader)->CheckList(true).IsEmpty(true)) {
        return;
    }
    draft.warnings.emplace_back("some of its entities are faulty, so parts may be missing");
}

Draft read_step(const InputFile& input) {
    STEPCAFControl_Reader reader;
    reader.SetGDTMode(false);  // Dimensions and tolerances are not drawn.
    reader.SetViewMode(false);
    Standard_ArrayStreamBuffer buffer(input.bytes.data(), input.bytes.size());
    std::istream stream(&buffer);
    // Parts in other files are looked for beside this path.
    if (reader.ChangeReader().ReadStream(absolute(input.path).c_str(), stream) !=
        IFSelect_RetDone) {
        fail("it is cut short or not valid STEP");
    }
    Draft draft = mesh_assembly(transfer(reader));
    warn_of_faults(reader.Reader(), draft);
    for (const Handle(STEPCAFControl_ExternFile) & file : reader.ExternFiles()) {
        if (file->GetTransferStatus()) continue;
        draft.warnings.push_back(
            fmt::format("its part file {} cannot be found or read", file->GetName()->ToCString()));
    }
    return draft;
}

Quantity_Color colour_of(const IGESData_IGESEntity& entity) {
    const auto defined = Handle(IGESGraph_Color)::DownCast(entity.Color());
    if (!defined) return IGESCAFControl::DecodeColor(entity.RankColor());
    glm::dvec3 percent;
    defined->RGBIntensity(percent.x, percent.y, percent.z);
    const glm::dvec3 share = glm::clamp(percent / 100.0, 0.0, 1.0);
    return {share.x, share.y, share.z, Quantity_TOC_sRGB};
}

/// OpenCASCADE loses the colour of a face that has a transformation of its own.
void restore_face_colours(const IGESCAFControl_Reader& reader, const Document& document) {
    std::map<const TopoDS_TShape*, Quantity_Color> colours;
    const Handle(IGESData_IGESModel) model = reader.IGESModel();
    for (int i = 1; i <= model->NbEntities(); ++i) {
        const Handle(IGESData_IGESEntity) entity = model->Entity(i);
        if (entity->RankColor() == 0) continue;
        const TopoDS_Shape shape = TransferBRep::ShapeResult(results_of(reader), entity);
        colours.emplace(shape.TShape().get(), colour_of(*entity));
    }
    const auto shapes = XCAFDoc_DocumentTool::ShapeTool(document->Main());
    const auto palette = XCAFDoc_DocumentTool::ColorTool(document->Main());
    TDF_LabelSequence parts;
    shapes->GetShapes(parts);
    for (const TDF_Label& part : parts) {
        if (!XCAFDoc_ShapeTool::IsSimpleShape(part)) continue;
        for (TopExp_Explorer face(XCAFDoc_ShapeTool::GetShape(part), TopAbs_FACE); face.More();
             face.Next()) {
            const auto colour = colours.find(face.Current().TShape().get());
            if (colour == colours.end() || face.Current().Location().IsIdentity()) continue;
            const TDF_Label label = shapes->AddSubShape(part, face.Current());
            if (!label.IsNull()) palette->SetColor(label, colour->second, XCAFDoc_ColorSurf);
        }
    }
}

Draft read_iges(const std::filesystem::path& file) {
    IGESCAFControl_Reader reader;
    reader.SetReadVisible(true);  // Blanked entities are mostly construction geometry.
    if (reader.ReadFile(file.c_str()) != IFSelect_RetDone)
        fail("it is cut short or not valid IGES");
    const Document document = transfer(reader);
    restore_face_colours(reader, document);
    Draft draft = mesh_assembly(document);
    warn_of_faults(reader, draft);
    return draft;
}

/// OpenCASCADE's exceptions are not the standard library's.
template <auto read, class Source>
Draft guarded(const Source& source) try {
    return read(source);
} catch (const Standard_OutOfMemory&) {
    throw std::bad_alloc();
} catch (const Standard_Failure& failure) {
    fail("OpenCASCADE cannot read it ({:.200})", failure.GetMessageString());
}

}  // namespace

extern "C" const CadReaders twinray_module{guarded<read_step>, guarded<read_iges>};

}  // namespace twinray::importer
