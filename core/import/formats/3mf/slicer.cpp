#include "core/import/formats/3mf/slicer.hpp"

#include <array>

#include "core/import/formats/3mf/xml.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer::three_mf {
namespace {

using Colours = std::vector<std::optional<glm::vec3>>;

/// The colours between a key and `closing`, in a settings file of either kind. An entry may be
/// empty.
Colours colours_after(std::string_view settings, std::string_view key, char separator,
                      char closing) {
    const std::size_t start = settings.find(key);
    if (start == settings.npos) return {};
    std::string_view list = settings.substr(start + key.size());
    list = list.substr(0, list.find(closing));
    Colours colours(1);
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i] == separator) colours.emplace_back();
        if (list[i] == '#') colours.back() = from_hex(list.substr(i + 1));
    }
    return colours;
}

/// An extruder's own colour stands in for its filament's.
Colours prusa_colours(std::string_view settings) {
    Colours colours = colours_after(settings, "; filament_colour =", ';', '\n');
    const Colours of_extruders = colours_after(settings, "; extruder_colour =", ';', '\n');
    colours.resize(std::max(colours.size(), of_extruders.size()));
    for (std::size_t i = 0; i < of_extruders.size(); ++i) {
        if (of_extruders[i]) colours[i] = of_extruders[i];
    }
    return colours;
}

Volume volume_of(Element element) {
    const auto setting = [&](const char* key) {
        return element.find_child_by_attribute("metadata", "key", key).attribute("value");
    };
    const std::string_view kind =
        element.attribute("subtype").as_string(setting("volume_type").as_string("ModelPart"));
    return {kind == "ModelPart" || kind == "normal_part", setting("extruder").as_uint()};
}

}  // namespace

SlicerProject::SlicerProject(Archive& archive) {
    const auto part = [&](const std::string& name) {
        return archive.read("Metadata/" + name).value_or("");
    };
    read_volumes(part("Slic3r_PE_model.config"));
    read_volumes(part("model_settings.config"));
    colours_ = colours_after(part("project_settings.config"), "\"filament_colour\"", ',', ']');
    if (colours_.empty()) colours_ = prusa_colours(part("Slic3r_PE.config"));
}

void SlicerProject::read_volumes(const std::string& config) {
    pugi::xml_document xml;
    xml.load_string(config.c_str());
    for (const Element object : xml.child("config").children("object")) {
        const unsigned id = object.attribute("id").as_uint();
        objects_[id] = volume_of(object);
        for (const Element part : object.children("part")) {
            components_[{id, part.attribute("id").as_uint()}] = volume_of(part);
        }
        for (const Element run : object.children("volume")) {
            runs_[{id, run.attribute("lastid").as_uint()}] = {run.attribute("firstid").as_uint(),
                                                              volume_of(run)};
        }
    }
}

Volume SlicerProject::object(unsigned id) const {
    return objects_.contains(id) ? objects_.at(id) : Volume();
}

Volume SlicerProject::component(unsigned object, unsigned id) const {
    return components_.contains({object, id}) ? components_.at({object, id}) : Volume();
}

Volume SlicerProject::triangle(unsigned object, unsigned index) const {
    const auto run = runs_.lower_bound({object, index});
    const bool found =
        run != runs_.end() && run->first.first == object && run->second.first <= index;
    return found ? run->second.volume : Volume();
}

std::optional<glm::vec3> SlicerProject::colour_of(unsigned filament) const {
    const unsigned index = std::max(filament, 1U) - 1;
    if (index < colours_.size() && colours_[index]) return colours_[index];
    if (index == 0) return std::nullopt;
    // A model that is shared without its settings still shows which filament goes where.
    constexpr std::array stand_ins{"D84B3E", "3E7BD8", "4BB04F", "E8C33A", "9A55C8", "38BFC2"};
    return from_hex(stand_ins[(index - 1) % stand_ins.size()]);
}

}  // namespace twinray::importer::three_mf
