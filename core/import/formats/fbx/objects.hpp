#pragma once

#include <glm/vec3.hpp>
#include <map>

#include "core/import/formats/fbx/records.hpp"

namespace twinray::importer::fbx {

/// An FBX file's objects, with their properties and the connections between them.
class Objects {
public:
    struct Link {
        const Record* source;
        /// Of the destination; empty for a link to the object as a whole.
        std::string_view property;
    };

    explicit Objects(std::string_view file);
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;

    [[nodiscard]] const Record& root() const { return root_; }

    /// The objects of a kind, such as "Model", that are connected to one, in the file's order. An
    /// empty record stands for the scene.
    [[nodiscard]] std::vector<Link> sources(const Record& object, std::string_view kind) const;

    /// An object's own property, or else its kind's, or else `otherwise`.
    [[nodiscard]] double number(const Record& object, std::string_view property,
                                double otherwise = 0) const;
    [[nodiscard]] glm::dvec3 vector(const Record& object, std::string_view property,
                                    double otherwise = 0) const;

private:
    [[nodiscard]] const Record* find(const Record& object, std::string_view property) const;

    Record root_;
    std::multimap<std::int64_t, Link> links_;
    std::map<std::string_view, const Record*> templates_;
};

std::string name_of(const Record& object);

/// Such as "Camera", for a "NodeAttribute".
inline std::string_view subkind_of(const Record& object) {
    return object.value(2).text();
}

}  // namespace twinray::importer::fbx
