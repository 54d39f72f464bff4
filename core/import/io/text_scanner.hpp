#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace twinray::importer {

/// Reads the words and numbers of a line-based format, the same in every locale. Lines end in LF,
/// CRLF or CR, a backslash continues one, and `#` starts a comment.
class TextScanner {
public:
    explicit TextScanner(std::string_view text) : TextScanner(text, text) {}
    /// Reads only `part`, but counts lines from the start of `text`.
    TextScanner(std::string_view text, std::string_view part)
        : text_(text), at_(part.data()), end_(part.data() + part.size()) {}

    [[nodiscard]] std::size_t left() const { return end_ - at_; }

    /// Whether the line has no more words.
    bool at_line_end();
    /// Goes to the next word, on whichever line. False at the end of the text.
    bool find_word();
    /// Goes to the end of the line.
    void skip_line();

    /// The line's next word, or an empty one.
    std::string_view word();
    /// What is left of the line, without blanks or quotes around it.
    std::string_view rest_of_line();

    /// The line's next word if it is a number, with a decimal point or a decimal comma.
    std::optional<double> try_number();
    double number();
    glm::dvec3 three_numbers();
    [[nodiscard]] bool at_integer() const {
        return at_ != end_ && (*at_ == '-' || (*at_ >= '0' && *at_ <= '9'));
    }
    /// Digits with an optional sign, whatever follows them.
    std::int64_t integer();
    /// A whole number that is not negative, on whichever line.
    std::uint32_t count();
    /// Passes over the next character if it is `c`.
    bool skip(char c) { return at_ != end_ && *at_ == c && (++at_, true); }

    /// Refuses the file, naming the line and what stands there instead.
    [[noreturn]] void expected(std::string_view what);
    [[noreturn]] void fail_on_line(std::string_view cause) const;

private:
    std::string_view text_;
    const char* at_;
    const char* end_;
};

/// All the words of a text, which have to be numbers.
std::vector<double> read_numbers(std::string_view text);

/// Cuts text into runs of whole lines, each at least `size` bytes long but for the last.
std::vector<std::string_view> split_at_lines(std::string_view text, std::size_t size);

}  // namespace twinray::importer
