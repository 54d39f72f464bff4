#include "core/builtin/builtin.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

#include "core/builtin/scenes.hpp"

namespace twinray {
namespace {

constexpr std::string_view fractal_prefix = "fractal:";

}  // namespace

std::optional<int> fractal_level(std::string_view name) {
    if (name == "fractal") return default_fractal_level;
    if (!name.starts_with(fractal_prefix)) return std::nullopt;
    int level = 0;
    const char* last = name.data() + name.size();
    const auto [end, error] = std::from_chars(name.data() + fractal_prefix.size(), last, level);
    if (error != std::errc() || end != last || level < min_fractal_level ||
        level > max_fractal_level) {
        throw std::runtime_error(fmt::format("{}: the level must be a whole number from {} to {}",
                                             name, min_fractal_level, max_fractal_level));
    }
    return level;
}

std::string fractal_name(int level) {
    return fmt::format("{}{}", fractal_prefix, level);
}

bool is_builtin(std::string_view name) {
    return name == chess_name || name == chess_game_name || name == room_name ||
           fractal_level(name);
}

std::optional<SceneGraph> make_builtin(std::string_view name, const std::stop_token& stop) {
    if (name == chess_name) return builtin::chess_set();
    if (name == chess_game_name) return builtin::chess_game();
    if (name == room_name) return builtin::furnished_room();
    if (const auto level = fractal_level(name)) return builtin::fractal_building(*level, stop);
    return std::nullopt;
}

}  // namespace twinray
