#include "core/import/formats/obj/mtl.hpp"

#include <array>
#include <cmath>

#include "core/import/io/text_encoding.hpp"
#include "core/import/io/text_scanner.hpp"
#include "core/import/materials/colour.hpp"

namespace twinray::importer {
namespace {

/// Up to three numbers; those that are missing keep their value.
glm::vec3 read_numbers(TextScanner& scanner, glm::vec3 values) {
    for (int i = 0; i < 3; ++i) values[i] = scanner.try_number().value_or(values[i]);
    return values;
}

/// One number stands for a grey.
std::optional<glm::vec3> read_colour(TextScanner& scanner) {
    const auto red = scanner.try_number();
    if (!red) return std::nullopt;
    const glm::vec3 rest = read_numbers(scanner, glm::vec3(*red));
    return glm::vec3(*red, rest.x, rest.y);
}

/// A name may have a `#` in it, as 3ds Max's `Map #1.png` does, so only one that follows an
/// extension starts a comment.
std::string_view without_comment(std::string_view text) {
    constexpr std::size_t longest_extension = 5;
    for (auto hash = text.find('#'); hash != text.npos; hash = text.find('#', hash + 1)) {
        const std::string_view before = TextScanner(text.substr(0, hash)).rest_of_line();
        const std::string_view end =
            before.substr(before.size() - std::min(before.size(), longest_extension));
        const bool has_extension = end.find('.') != end.npos && !end.ends_with('.');
        if (has_extension || before.find(" -bm ") != before.npos) return before;
    }
    return text;
}

/// `add_file(name)` returns the number of the image.
template <class AddFile>
TextureUse read_map(TextScanner& scanner, const AddFile& add_file) {
    glm::vec3 scale(1);
    glm::vec3 offset(0);
    Wrap wrap = Wrap::repeat;
    for (TextScanner ahead = scanner;; scanner = ahead) {
        const std::string option = lower_case(ahead.word());
        if (!option.starts_with('-') || ahead.at_line_end()) break;
        if (option == "-s") {
            scale = read_numbers(ahead, scale);
        } else if (option == "-o") {
            offset = read_numbers(ahead, offset);
        } else if (option == "-clamp") {
            wrap = ahead.word() == "on" ? Wrap::clamp : Wrap::repeat;
        } else if (option == "-t" || option == "-mm") {
            read_numbers(ahead, {});
        } else {
            ahead.word();
        }
    }
    // Some programs put a bump map's multiplier after its name.
    const std::string_view rest = without_comment(scanner.rest_of_line());
    const std::string file(rest.substr(0, rest.rfind(" -bm ")));
    if (file.empty() || file == ".") return {};
    return {.image = add_file(file),
            .wrap_u = wrap,
            .wrap_v = wrap,
            .to_u = {scale.x, 0, offset.x},
            .to_v = {0, -scale.y, 1 - offset.y}};
}

using MapSlot = std::pair<std::string_view, TextureUse LegacyMaterial::*>;
constexpr std::array<MapSlot, 9> map_slots{{{"map_kd", &LegacyMaterial::diffuse_map},
                                            {"map_ke", &LegacyMaterial::emission_map},
                                            {"map_d", &LegacyMaterial::opacity_map},
                                            {"map_pm", &LegacyMaterial::metallic_map},
                                            {"map_pr", &LegacyMaterial::roughness_map},
                                            {"map_bump", &LegacyMaterial::bump_map},
                                            {"bump", &LegacyMaterial::bump_map},
                                            {"map_kn", &LegacyMaterial::bump_map},
                                            {"norm", &LegacyMaterial::bump_map}}};

/// The statements whose meaning depends on others.
struct Dependent {
    std::optional<float> dissolve;
    std::optional<float> transparency;
    float illumination = 0;
    float ambient = 0;
    std::optional<glm::vec3> filter;
};

void read_number_statement(const std::string& keyword, float value, LegacyMaterial& material,
                           Dependent& dependent) {
    if (keyword == "ns") material.shininess = value;
    if (keyword == "ni") material.ior = value;
    if (keyword == "pm") material.metallic = value;
    if (keyword == "pr") material.roughness = value;
    if (keyword == "d") dependent.dissolve = value;
    if (keyword == "tr") dependent.transparency = value;
    if (keyword == "illum") dependent.illumination = value;
    if (keyword == "ka") dependent.ambient = value;
}

/// Without its PBR option, Blender packs roughness into Ns, and metallic into Ka under model 3.
void unpack_blender(const Dependent& dependent, LegacyMaterial& material) {
    if (!material.roughness) material.roughness = 1 - std::sqrt(material.shininess / 1000);
    if (!material.metallic && dependent.illumination == 3) material.metallic = dependent.ambient;
    if (dependent.filter) material.transmission = dependent.filter->x;
}

bool is_dark(std::optional<glm::vec3> colour) {
    return !colour || brightest(*colour) < 0.15F;
}

void make_glass(const Dependent& dependent, bool refracts, LegacyMaterial& material) {
    const bool is_dissolved = material.opacity > 0 && material.opacity < 1;
    if (material.diffuse_map.present() && !is_dissolved) return;
    // Glass scatters nothing, so a dark Kd is not its colour.
    const bool has_own_colour = material.diffuse_map.present() || !is_dark(material.diffuse);
    const bool scatters = is_dissolved && (has_own_colour || !material.diffuse);
    material.transmission = scatters ? 1 - material.opacity : 1;
    material.opacity = 1;
    material.solid = refracts && material.ior > 1;
    material.roughness = material.roughness.value_or(0);
    glm::vec3 filter = dependent.filter.value_or(glm::vec3(1));
    // Some programs write how much light passes, and others how much is stopped.
    if (is_neutral(filter)) filter = glm::max(filter, 1.0F - filter);
    if (!has_own_colour || !is_neutral(filter)) material.diffuse = filter;
}

/// Many programs write a mirror's model for plastic too, which has more Kd than Ks.
void make_mirror(LegacyMaterial& material) {
    const glm::vec3 diffuse = material.diffuse.value_or(glm::vec3(0));
    const glm::vec3 specular = material.specular.value_or(glm::vec3(0));
    if (material.metallic || material.diffuse_map.present() ||
        brightest(specular) <= brightest(diffuse)) {
        return;
    }
    material.metallic = brightest(specular) / (brightest(specular) + brightest(diffuse));
    material.roughness = material.roughness.value_or(0);
    material.diffuse = glm::min(diffuse + specular, 1.0F);
}

void apply_illumination(const Dependent& dependent, MtlWriter writer, LegacyMaterial& material) {
    const float model = dependent.illumination;
    const bool filters = (model == 4 || model == 9) && dependent.filter &&
                         *dependent.filter != glm::vec3(0) && *dependent.filter != glm::vec3(1);
    if (model == 6 || model == 7) {
        make_glass(dependent, true, material);
    } else if (model == 5 || model == 8 || (model == 3 && writer != MtlWriter::blender)) {
        make_mirror(material);
    } else if (writer == MtlWriter::blender) {
        unpack_blender(dependent, material);
    } else if (filters && (is_dark(material.diffuse) || !is_neutral(*dependent.filter))) {
        make_glass(dependent, false, material);
    } else if (filters && !dependent.dissolve && !dependent.transparency) {
        // Maya writes model 4 for every material, with its opacity as the filter.
        material.opacity = dependent.filter->x;
    }
}

MtlWriter writer_of(std::string_view library) {
    if (library.starts_with("# Blender")) return MtlWriter::blender;
    const bool is_sketchup = library.substr(0, 128).find("from SketchUp") != std::string_view::npos;
    return is_sketchup ? MtlWriter::sketchup : MtlWriter::other;
}

}  // namespace

void add_mtl_definitions(std::string_view library, MtlDefinitions& definitions) {
    const MtlWriter writer = writer_of(library);
    MtlDefinition* definition = nullptr;
    for (TextScanner scanner(library); scanner.find_word(); scanner.skip_line()) {
        TextScanner line = scanner;
        if (lower_case(scanner.word()) == "newmtl") {
            definition = &definitions[std::string(scanner.rest_of_line())];
            *definition = {"", writer};
        } else if (definition != nullptr) {
            definition->text.append(line.rest_of_line()).push_back('\n');
        }
    }
}

void list_textures(const MtlDefinition& definition, std::vector<std::string>& names) {
    for (TextScanner scanner(definition.text); scanner.find_word(); scanner.skip_line()) {
        scanner.word();
        if (TextScanner(scanner).try_number()) continue;
        read_map(scanner, [&](const std::string& file) { return names.push_back(file), 0; });
    }
}

LegacyMaterial parse_mtl_definition(const MtlDefinition& definition, ImageList& images) {
    LegacyMaterial material;
    material.is_linear = definition.writer == MtlWriter::blender;
    Dependent dependent;
    const auto add_file = [&](const std::string& file) { return images.add_file(file); };
    for (TextScanner scanner(definition.text); scanner.find_word(); scanner.skip_line()) {
        const std::string keyword = lower_case(scanner.word());
        for (const auto& [name, slot] : map_slots) {
            if (keyword == name) material.*slot = read_map(scanner, add_file);
        }
        if (keyword == "kd") material.diffuse = read_colour(scanner);
        if (keyword == "tf") dependent.filter = read_colour(scanner);
        if (keyword == "ks") material.specular = read_colour(scanner);
        if (keyword == "ke") material.emission = read_colour(scanner).value_or(glm::vec3(0));
        if (const auto value = scanner.try_number()) {
            read_number_statement(keyword, static_cast<float>(*value), material, dependent);
        }
    }
    // Blender and SketchUp write the colour that a texture replaces, not one that tints it.
    if (definition.writer != MtlWriter::other && material.diffuse_map.present()) {
        material.diffuse.reset();
    }
    material.opacity = dependent.dissolve.value_or(1 - dependent.transparency.value_or(0));
    apply_illumination(dependent, definition.writer, material);
    return material;
}

}  // namespace twinray::importer
