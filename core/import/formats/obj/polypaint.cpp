#include "core/import/formats/obj/materials.hpp"

#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {

std::vector<glm::vec3> read_polypaint(std::string_view file, std::size_t vertices) {
    constexpr std::string_view key = "#MRGB ";
    constexpr std::size_t digits = 8;  // Two for a mask, then the colour.
    std::vector<glm::vec3> colours;
    for (auto at = file.find(key); at != std::string_view::npos; at = file.find(key, at + 1)) {
        std::string_view run = TextScanner(file.substr(at + key.size())).word();
        for (; run.size() >= digits; run.remove_prefix(digits)) {
            colours.push_back(from_hex(run.substr(2)));
        }
    }
    if (colours.size() != vertices) return {};
    return colours;
}

}  // namespace twinray::importer
