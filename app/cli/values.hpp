#pragma once

// Readers for the values of options. Each throws a `UsageError` that says what it wanted.

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "app/cli/arguments.hpp"

namespace twinray::cli {

std::vector<std::string_view> split(std::string_view text, char separator);

int read_integer(std::string_view text, int least, int most);
double read_number(std::string_view text, double least, double most);
/// The index of the name.
std::size_t read_choice(std::string_view text, std::span<const std::string_view> names);
std::string read_name(std::string_view text);
std::filesystem::path read_file_name(std::string_view text);
/// A file name, or `-` for standard output.
std::filesystem::path read_output_name(std::string_view text);

/// `auto`, and then the table's engines.
std::vector<std::string_view> engine_choices();
/// Null for `auto`.
const EngineType* read_engine(std::string_view text);
Mode read_mode(std::string_view text);
Size read_size(std::string_view text);
int read_threads(std::string_view text);
cpu::InstructionSet read_instruction_set(std::string_view text);
/// Such as "cpu:1:baseline,cuda".
std::vector<Contender> read_sides(std::string_view text);
glm::dvec3 read_point(std::string_view text);
/// `y=VALUE`, or `X,Y,Z=VALUE` for the plane of points whose product with that vector is the value.
Section read_section(std::string_view text);
/// An opaque pixel.
Pixel read_colour(std::string_view text);
FrameRange read_range(std::string_view text);

/// Items between commas, each kept once.
template <class Item>
std::vector<Item> read_list(std::string_view text, Item (*read_item)(std::string_view)) {
    std::vector<Item> items;
    for (const std::string_view word : split(text, ',')) {
        const Item item = read_item(word);
        if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
    }
    return items;
}

}  // namespace twinray::cli
