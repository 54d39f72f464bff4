#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace twinray::importer::dae {

using Element = pugi::xml_node;

/// A COLLADA file's XML, in which every node has an id of its own.
class Document {
public:
    explicit Document(std::string_view file);

    /// Null if the file is not XML.
    [[nodiscard]] Element root() const { return root_; }

    /// The node, or the other element, with an id that may have a `#` before it. Null if there is
    /// none.
    [[nodiscard]] Element node(std::string_view id) const;
    [[nodiscard]] Element find(std::string_view id) const;

    /// The element that an attribute names.
    [[nodiscard]] Element follow(Element element, const char* attribute) const {
        return find(element.attribute(attribute).value());
    }

    /// The source of an element's input, such as "OUTPUT".
    [[nodiscard]] Element input(Element owner, const char* semantic) const {
        return follow(owner.find_child_by_attribute("input", "semantic", semantic), "source");
    }

    [[nodiscard]] std::string text() const;

private:
    using Index = std::map<std::string, Element, std::less<>>;

    static Element look_up(const Index& index, std::string_view id);

    pugi::xml_document xml_;
    Element root_;
    Index nodes_;
    Index by_id_;
};

/// What a user would call an element: its name, or else an id that the file gave it.
std::string name_of(Element element);

std::vector<double> numbers_in(Element source);
/// The array of a source of names or ids.
Element name_array(Element source);
std::vector<std::string> names_in(Element source);

}  // namespace twinray::importer::dae
