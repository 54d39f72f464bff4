#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include "core/import/error.hpp"

/// glTF leaves most members out when they have their default values.
namespace twinray::importer::gltf {

using Json = nlohmann::json;

/// An object's member, or null, which is empty as a list and as an object.
inline const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

inline const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

/// A count, an index or a size. Any two of them can be added, or multiplied by a stride.
inline std::size_t whole(const Json& number) {
    constexpr double largest = 1LL << 48;
    const auto value = number.get<double>();
    if (!(value >= 0 && value <= largest)) fail("{} is not a possible count or index", value);
    return static_cast<std::size_t>(value);
}

inline std::size_t whole(const Json& object, const char* key, std::size_t otherwise) {
    return object.contains(key) ? whole(object.at(key)) : otherwise;
}

template <class Value>
Value value_or(const Json& object, const char* key, const Value& otherwise) {
    const Json& value = member(object, key);
    return value.is_null() ? otherwise : value.get<Value>();
}

template <int size, class Number>
glm::vec<size, Number> value_or(const Json& object, const char* key, glm::vec<size, Number> value) {
    const Json& list = member(object, key);
    for (int i = 0; i < size && !list.is_null(); ++i) value[i] = list.at(i).get<Number>();
    return value;
}

inline std::string name_of(const Json& object) {
    const Json& name = member(object, "name");
    return name.is_string() ? name.get<std::string>() : "";
}

/// A JSON error's message, without the library's number for it.
inline std::string cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    return fmt::format("it is not valid glTF ({:.160})", message.substr(message.find(' ') + 1));
}

/// Calls `read`, for something that a model can do without: its failure is only a warning.
template <class Read>
void read_optional(std::string_view what, std::vector<std::string>& warnings, const Read& read) {
    try {
        read();
    } catch (const Json::exception& error) {
        warnings.push_back(fmt::format("{} is left out: {}", what, cause_of(error)));
    } catch (const std::runtime_error& error) {
        warnings.push_back(fmt::format("{} is left out: {}", what, error.what()));
    }
}

}  // namespace twinray::importer::gltf
