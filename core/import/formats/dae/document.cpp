#include "core/import/formats/dae/document.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::dae {

Document::Document(std::string_view file) {
    // Blanks around a value make Assimp refuse a colour, miss the up axis or crash on a skin.
    if (!xml_.load_buffer(file.data(), file.size(), pugi::parse_default | pugi::parse_trim_pcdata))
        return;
    root_ = xml_.document_element();
    // Ids should be unique, but exporters give a node that of its geometry, or of another node.
    for (const auto& found : xml_.select_nodes("//*[@id][not(self::node)]")) {
        by_id_.emplace(found.node().attribute("id").value(), found.node());
    }
    for (const auto& found : xml_.select_nodes("//node")) {
        Element node = found.node();
        auto id = node.attribute("id");
        if (!node.attribute("name")) node.append_attribute("name") = name_of(node).c_str();
        if (!id) id = node.append_attribute("id");
        if (*id.value() == '\0' || nodes_.contains(id.value()))
            id = fmt::format("!{}", nodes_.size()).c_str();
        nodes_.emplace(id.value(), node);
    }
}

Element Document::find(std::string_view id) const {
    return look_up(by_id_, id);
}

Element Document::node(std::string_view id) const {
    return look_up(nodes_, id);
}

Element Document::look_up(const Index& index, std::string_view id) {
    const auto found = index.find(id.substr(id.starts_with('#') ? 1 : 0));
    return found == index.end() ? Element() : found->second;
}

std::string Document::text() const {
    std::ostringstream out;
    xml_.save(out, "", pugi::format_raw);
    return std::move(out).str();
}

std::string name_of(Element element) {
    return element.attribute(element.attribute("name") ? "name" : "id").value();
}

std::vector<double> numbers_in(Element source) {
    return read_numbers(source.child_value("float_array"));
}

Element name_array(Element source) {
    return source.child("Name_array") ? source.child("Name_array") : source.child("IDREF_array");
}

std::vector<std::string> names_in(Element source) {
    std::istringstream words(name_array(source).child_value());
    return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace twinray::importer::dae
