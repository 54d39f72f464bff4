#include "tests/import/expectations.hpp"

namespace twinray::test {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

Files text_files(const Shape& shape) {
    return {{"m.obj", to_obj(shape)},
            {"m.off", to_off(shape)},
            {"m.stl", to_text_stl(shape)},
            {"m.ply", to_ply(shape, std::nullopt)},
            {"m.dae", to_dae(shape)}};
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string changed;
    for (const char& c : text) changed += c == '\n' ? line_end : std::string_view(&c, 1);
    return changed;
}

std::string as_utf16(std::string_view text, std::endian order) {
    const bool big = order == std::endian::big;
    std::string bytes = big ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : text) bytes += big ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

TEST(Formats, TextOpensHoweverItWasSaved) {
    for (const auto& [name, text] : text_files(box())) {
        for (const std::string& saved :
             {text, "\xEF\xBB\xBF" + text, with_line_ends(text, "\r\n"), with_line_ends(text, "\r"),
              with_line_ends(text, " \t\n\n"), as_utf16(text, std::endian::little),
              as_utf16(text, std::endian::big)}) {
            EXPECT_TRUE(is_box(load_bytes(name, saved, y_up))) << name << '\n' << saved;
        }
    }
}

TEST(Formats, NamesMayHaveAnyCaseAndScript) {
    EXPECT_TRUE(is_box(load_bytes("мои модели/立方体 1.OBJ", to_obj(box()))));
    EXPECT_TRUE(is_box(load_bytes("мои модели/立方体 1.Dae", to_dae(box()))));
    for (const char* name :
         {"a.PLY", "a.tri", "a.Fbx", "a.3MF", "a.3ds", "a.glb", "a.igs", "a.wrl", "a.Stl.GZ"})
        EXPECT_TRUE(is_model_file(name)) << name;
    for (const char* name : {"a.mtl", "a.png", "a.xml", "a.bin", "obj"})
        EXPECT_FALSE(is_model_file(name)) << name;
}

TEST(Formats, SurveyCoordinatesKeepTheirDetail) {
    Files files = text_files(box(small, far_away));
    files.emplace_back("m.ply", to_ply(box(small, far_away), std::endian::big, true));
    for (const auto& [name, bytes] : files)
        EXPECT_TRUE(is_box(load_bytes(name, bytes, y_up), small)) << name;
}

TEST(Formats, DaeNodesKeepSurveyPrecision) {
    const Model model = load_bytes("m.dae", replaced(to_dae(box(small)), "<node>", R"(
        <node><translate>512345.67 5412345.1 0</translate><instance_geometry url="#g"/></node>
        <node><matrix>1 0 0 512345.68  0 1 0 5412345.13  0 0 1 0  0 0 0 1</matrix>)"));
    EXPECT_TRUE(is_near(model.size, small + glm::dvec3(0.01, 0.03, 0), 1e-6));
}

TEST(Formats, TinyAndHugeModelsAreOrdinary) {
    for (const double scale : {1e-45, 1e-9, 1e12, 1e45}) {
        EXPECT_TRUE(is_box(load_bytes("m.obj", to_obj(box(small * scale))), small * scale))
            << scale;
    }
}

TEST(Formats, AllAgreeOnAMeshOfManyChunks) {
    const Shape shape = torus(150'000);
    const Model reference = load_bytes("m.ply", to_ply(shape, std::endian::little));
    ASSERT_EQ(reference.scene->positions.size(), shape.positions.size());
    for (const auto& [name, bytes] : Files{{"m.obj", to_obj(shape)},
                                           {"m.glb", to_glb(shape)},
                                           {"binary.stl", to_binary_stl(shape)},
                                           {"text.stl", to_text_stl(shape)}}) {
        const Model model = load_bytes(name, bytes);
        EXPECT_EQ(model.scene->faces.size(), shape.triangles.size()) << name;
        EXPECT_EQ(model.scene->positions.size(), shape.positions.size()) << name;
        EXPECT_NEAR(volume(model), volume(reference), 1e-4) << name;
    }
}

}  // namespace
}  // namespace twinray::test
