#pragma once

#include <string>
#include <string_view>

namespace twinray::importer::vrml {

/// VRML's words, numbers and strings. Commas are blanks, and brackets need none around them.
class Tokens {
public:
    explicit Tokens(std::string_view text) : text_(text), rest_(text) { advance(0); }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool at(char c) const { return rest_.starts_with(c); }
    [[nodiscard]] bool at_number() const;

    /// These pass over the token if it is next.
    bool skip(char c) { return at(c) && (advance(1), true); }
    bool skip(std::string_view word) { return next() == word && (advance(word.size()), true); }

    /// The rest throw if something else is next.
    void expect(char c);
    std::string_view word();
    double number();
    std::string string();
    /// Passes over a pair of brackets or braces, and returns the length of the whole.
    std::size_t skip_block();

    [[noreturn]] void expected(std::string_view what) const;

private:
    /// Up to the next blank or sign.
    [[nodiscard]] std::string_view next() const;
    /// Also passes over the blanks and comments that follow.
    void advance(std::size_t length);

    std::string_view text_;
    std::string_view rest_;
};

}  // namespace twinray::importer::vrml
