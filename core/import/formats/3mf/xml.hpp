#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "core/import/error.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::three_mf {

using Element = pugi::xml_node;

/// The name of an element or an attribute without its namespace prefix, which each writer chooses
/// for itself.
template <class Named>
std::string_view local_name(const Named& named) {
    const std::string_view name = named.name();
    return name.substr(name.find(':') + 1);
}

/// The first of some elements or attributes that has this local name, or an empty one.
template <class Range>
auto find_local(const Range& range, std::string_view name) {
    for (const auto named : range) {
        if (local_name(named) == name) return named;
    }
    return std::remove_cvref_t<decltype(*range.begin())>();
}

inline double number(Element node, const char* name) {
    const auto value = TextScanner(node.attribute(name).value()).try_number();
    if (!value) fail("one of its {} elements has no number for {}", node.name(), name);
    return *value;
}

}  // namespace twinray::importer::three_mf
