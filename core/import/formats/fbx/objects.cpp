#include "core/import/formats/fbx/objects.hpp"

namespace twinray::importer::fbx {
namespace {

/// A property's record starts with its name, two types and some flags.
constexpr std::size_t first_number = 4;

const Record* own_property(const Record& object, std::string_view name) {
    for (const Record& property : object.child("Properties70").children) {
        if (property.value(0).text() == name) return &property;
    }
    return nullptr;
}

}  // namespace

Objects::Objects(std::string_view file) : root_(parse(file)) {
    std::map<std::int64_t, const Record*> by_id;
    for (const Record& object : root_.child("Objects").children)
        by_id[object.value(0).integer()] = &object;
    for (const Record& link : root_.child("Connections").children) {
        const auto source = by_id.find(link.value(1).integer());
        if (source == by_id.end() || !link.value(0).text().starts_with('O')) continue;
        links_.emplace(link.value(2).integer(), Link{source->second, link.value(3).text()});
    }
    for (const Record& kind : root_.child("Definitions").children) {
        templates_[kind.value(0).text()] = &kind.child("PropertyTemplate");
    }
}

std::vector<Objects::Link> Objects::sources(const Record& object, std::string_view kind) const {
    std::vector<Link> found;
    for (auto [link, end] = links_.equal_range(object.value(0).integer()); link != end; ++link) {
        if (link->second.source->name == kind) found.push_back(link->second);
    }
    return found;
}

const Record* Objects::find(const Record& object, std::string_view property) const {
    if (const Record* own = own_property(object, property)) return own;
    const auto shared = templates_.find(object.name);
    return shared == templates_.end() ? nullptr : own_property(*shared->second, property);
}

double Objects::number(const Record& object, std::string_view property, double otherwise) const {
    return vector(object, property, otherwise).x;
}

glm::dvec3 Objects::vector(const Record& object, std::string_view property,
                           double otherwise) const {
    const Record* found = find(object, property);
    glm::dvec3 numbers(otherwise);
    for (int i = 0; i < 3 && found != nullptr; ++i)
        numbers[i] = found->value(first_number + i).number();
    return numbers;
}

std::string name_of(const Record& object) {
    // A binary file has the kind after the name and a zero, and a text file before it.
    const std::string_view name = object.value(1).text();
    if (const std::size_t end = name.find('\0'); end != name.npos)
        return std::string(name.substr(0, end));
    const std::size_t colons = name.find("::");
    return std::string(name.substr(colons == name.npos ? 0 : colons + 2));
}

}  // namespace twinray::importer::fbx
