#pragma once

#include <deque>
#include <glm/glm.hpp>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/import/limits.hpp"

namespace twinray::importer::vrml {

struct Element;

/// The syntax alone shows where a value ends, so fields need no types. TRUE is 1.
struct Field {
    std::vector<double> numbers;
    std::vector<std::string> strings;
    std::vector<const Element*> elements;
};

/// What VRML calls a node.
struct Element {
    std::string type;
    /// From DEF.
    std::string name;
    std::map<std::string, std::shared_ptr<const Field>, std::less<>> fields;

    /// Empty if the file leaves it out.
    [[nodiscard]] const Field& operator[](std::string_view field) const;
    /// The field's first element, or one with no type and no fields.
    [[nodiscard]] const Element& child(std::string_view field) const;
    [[nodiscard]] double number(std::string_view field, double otherwise) const;

    template <int size>
    [[nodiscard]] glm::vec<size, double> vector(std::string_view field,
                                                glm::vec<size, double> otherwise) const {
        const std::vector<double>& numbers = (*this)[field].numbers;
        for (int i = 0; i < size && numbers.size() >= size; ++i) otherwise[i] = numbers[i];
        return otherwise;
    }
};

/// Throws past the depth to which elements may contain, inline or instantiate each other.
void check_depth(int depth);

/// A parsed file, with every USE resolved and every prototype's instance expanded.
class Document {
public:
    Document(std::string_view text, const MemoryBudget& budget);

    [[nodiscard]] std::span<const Element* const> roots() const { return roots_; }

private:
    std::deque<Element> elements_;
    std::vector<const Element*> roots_;
};

}  // namespace twinray::importer::vrml
