#include "app/cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include <cmath>
#include "app/support/errors.hpp"
#include "os/files.hpp"

namespace twinray::cli {
namespace {

/// Wide enough for any file's coordinates. `ViewChoice` knows the limit in model space.
constexpr double most_coordinate = 1e300;

[[noreturn]] void refuse(std::string_view text, std::string_view wanted) {
    throw UsageError(fmt::format("'{}' is not {}", text, wanted));
}

template <class Number>
Number read_between(std::string_view text, Number least, Number most, std::string_view kind) {
    Number value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    const bool in_range = value >= least && value <= most;  // False for NaN.
    if (error != std::errc() || end != text.end() || !in_range) {
        refuse(text, fmt::format("{} from {} to {}", kind, least, most));
    }
    return value;
}

std::vector<std::string_view> fields(std::string_view text, char separator, std::size_t count,
                                     std::string_view form) {
    std::vector<std::string_view> parts = split(text, separator);
    if (parts.size() != count) refuse(text, form);
    return parts;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return parts;
}

int read_integer(std::string_view text, int least, int most) {
    return read_between(text, least, most, "a whole number");
}

double read_number(std::string_view text, double least, double most) {
    return read_between(text, least, most, "a number");
}

std::size_t read_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) refuse(text, fmt::format("one of {}", fmt::join(names, ", ")));
    return found - names.begin();
}

std::string read_name(std::string_view text) {
    if (text.empty()) refuse(text, "a name");
    return std::string(text);
}

std::filesystem::path read_file_name(std::string_view text) {
    // Two dashes mean that the name was forgotten, and this is the next option.
    if (text.empty() || text.starts_with("--")) refuse(text, "a file name");
    return text;
}

std::filesystem::path read_output_name(std::string_view text) {
    return text == "-" ? os::standard_output : read_file_name(text);
}

std::vector<std::string_view> engine_choices() {
    std::vector<std::string_view> names{"auto"};
    for (const EngineType& type : engine_types()) names.push_back(type.name);
    return names;
}

const EngineType* read_engine(std::string_view text) {
    const std::size_t index = read_choice(text, engine_choices());
    return index == 0 ? nullptr : &engine_types()[index - 1];
}

Mode read_mode(std::string_view text) {
    return static_cast<Mode>(read_integer(text, 0, mode_names.size() - 1));
}

Size read_size(std::string_view text) {
    const auto sides = fields(text, 'x', 2, "a size such as 1920x1080");
    return {read_integer(sides[0], 1, max_image_side), read_integer(sides[1], 1, max_image_side)};
}

int read_threads(std::string_view text) {
    return read_integer(text, 1, max_threads);
}

cpu::InstructionSet read_instruction_set(std::string_view text) {
    std::array<std::string_view, cpu::all_instruction_sets.size()> names;
    std::ranges::transform(cpu::all_instruction_sets, names.begin(), cpu::name_of);
    return cpu::all_instruction_sets.at(read_choice(text, names));
}

std::vector<Contender> read_sides(std::string_view text) {
    constexpr std::string_view form = "two sides such as cpu:1:baseline,cuda";
    std::vector<Contender> sides;
    for (const std::string_view word : fields(text, ',', 2, form)) {
        const std::vector<std::string_view> parts = split(word, ':');
        Contender& side = sides.emplace_back(Contender{read_engine(parts[0])});
        if (side.type == nullptr || parts.size() > (side.type->on_host() ? 3 : 1))
            refuse(text, form);
        if (parts.size() > 1 && parts[1] != "all") side.threads = read_threads(parts[1]);
        if (parts.size() > 2) side.instructions = read_instruction_set(parts[2]);
    }
    return sides;
}

glm::dvec3 read_point(std::string_view text) {
    const auto parts = fields(text, ',', 3, "a point such as 0,0.5,2");

    glm::dvec3 point;
    for (int i = 0; i < 3; ++i) point[i] = read_number(parts[i], -most_coordinate, most_coordinate);
    return point;
}

Section read_section(std::string_view text) {
    constexpr std::string_view form = "a plane such as y=0.2 or 1,0,1=0";
    const auto sides = fields(text, '=', 2, form);
    const std::size_t axis = sides[0].size() == 1 ? std::string_view("xyz").find(sides[0]) : 3;
    if (axis >= 3 && sides[0].find(',') == std::string_view::npos) refuse(text, form);
    const glm::dvec3 normal =
        axis < 3 ? glm::dmat3(1)[static_cast<int>(axis)] : read_point(sides[0]);
    const double length = glm::length(normal);
    if (!std::isnormal(length)) refuse(text, form);
    return {normal / length, read_number(sides[1], -most_coordinate, most_coordinate) / length};
}

Pixel read_colour(std::string_view text) {
    constexpr Pixel opaque = 0xFF000000;
    constexpr std::pair<std::string_view, Pixel> named[] = {
        {"white", 0xFFFFFF}, {"black", 0}, {"grey", 0x808080}, {"gray", 0x808080}};
    for (const auto& [name, colour] : named) {
        if (text == name) return opaque | colour;
    }
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    Pixel colour = 0;
    if (digits.size() != 6 ||
        std::from_chars(digits.begin(), digits.end(), colour, 16).ptr != digits.end()) {
        refuse(text, "white, black, grey or a colour such as #336699");
    }
    return opaque | colour;
}

FrameRange read_range(std::string_view text) {
    const auto ends = fields(text, ':', 2, "a range such as 0:30");
    const FrameRange range{read_integer(ends[0], 0, max_frames),
                           read_integer(ends[1], 0, max_frames)};
    if (range.end <= range.first)
        refuse(text, "a range of frames from A up to but not including B");
    return range;
}

}  // namespace twinray::cli
