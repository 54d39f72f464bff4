#include "core/import/formats/3mf/modifiers.hpp"

#include <pugixml.hpp>

namespace twinray::importer {

SlicerModifiers::SlicerModifiers(Archive& archive) {
    pugi::xml_document xml;
    xml.load_string(archive.read("Metadata/Slic3r_PE_model.config").value_or("").c_str());
    for (const auto& volume : xml.select_nodes(
             "config/object/volume[metadata[@key = 'volume_type']/@value != 'ModelPart']")) {
        const unsigned object = volume.parent().attribute("id").as_uint();
        const unsigned last = volume.node().attribute("lastid").as_uint();
        runs_[{object, last}] = volume.node().attribute("firstid").as_uint();
    }
}

bool SlicerModifiers::contain(unsigned object, unsigned triangle) const {
    const auto run = runs_.lower_bound({object, triangle});
    return run != runs_.end() && run->first.first == object && run->second <= triangle;
}

}  // namespace twinray::importer
