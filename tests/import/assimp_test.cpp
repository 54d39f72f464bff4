#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <sstream>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

/// The box as Assimp exports it.
std::string exported(const char* format) {
    Assimp::Importer importer;
    const Folder folder;
    Assimp::Exporter().Export(importer.ReadFile(sample("ref_red.obj"), 0), format,
                              folder.path() / "m");
    return std::string(os::MappedFile(folder.path() / "m").bytes());
}

/// Writes the records of a binary FBX 7.4 file.
class FbxWriter {
public:
    /// A record that holds whatever `children` writes.
    template <class... Properties>
    void record(std::string_view name, const std::function<void()>& children,
                const Properties&... properties) {
        const std::string list = (std::string() + ... + encode(properties));
        const std::size_t start = bytes.size();
        put(bytes, glm::uvec3(0, sizeof...(properties), list.size()));
        bytes.append(1, static_cast<char>(name.size())).append(name).append(list);
        if (children) {
            children();
            end_list();
        }
        std::string end;
        put(end, static_cast<std::uint32_t>(bytes.size()));
        bytes.replace(start, end.size(), end);
    }

    void end_list() { bytes.append(13, '\0'); }

    std::string bytes{"Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27};

private:
    template <class Value>
    static std::string tagged(char type, const Value& value) {
        std::string property(1, type);
        put(property, value);
        return property;
    }
    static std::string encode(int value) { return tagged('I', value); }
    static std::string encode(long value) { return tagged('L', value); }
    static std::string encode(double value) { return tagged('D', value); }
    static std::string encode(const std::string& text) {
        return tagged('S', std::uint32_t(text.size())) + text;
    }
    template <class Value>
    static std::string encode(const std::vector<Value>& values) {
        std::string property = tagged(sizeof(Value) == 8 ? 'd' : 'i',
                                      glm::uvec3(values.size(), 0, values.size() * sizeof(Value)));
        for (const Value value : values) put(property, value);
        return property;
    }
};

/// A DAE file of the box in a red material that reflects, with more nodes after it.
std::string red_dae(const std::string& more_nodes = "") {
    const std::string file = replaced(to_dae(box()), "<library_geometries>", R"(
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
        <diffuse><color>1 0 0 1</color></diffuse><reflectivity><float>0.75</float></reflectivity>
        </lambert></technique></profile_COMMON></effect></library_effects><library_materials>
        <material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_geometries>)");
    return replaced(file, R"(<instance_geometry url="#g"/></node>)",
                    R"(<instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="s" target="#m"/></technique_common></bind_material>
        </instance_geometry></node>)" +
                        more_nodes);
}

TEST(Assimp, ReflectivityIsMetalOnlyFromBlender) {
    const std::string from_blender =
        replaced(red_dae(), "<asset>",
                 "<asset><contributor><authoring_tool>Blender 3.4</authoring_tool></contributor>");
    EXPECT_EQ(load_bytes("m.dae", from_blender).scene->materials.at(0).metallic, 0.75);
    EXPECT_EQ(load_bytes("m.dae", red_dae()).scene->materials.at(0).metallic, 0);
}

TEST(Assimp, ADaeMeshWithoutAMaterialIsGrey) {
    const Model model =
        load_bytes("m.dae", red_dae(R"(<node><instance_geometry url="#g"/></node>)"));
    EXPECT_TRUE(is_near(colour_at(model, 0), {1, 0, 0}));
    EXPECT_TRUE(is_near(colour_at(model, 12), glm::vec3(default_grey)));
}

TEST(Assimp, DaeValuesMayHaveBlanksAroundThem) {
    const std::string file = replaced(red_dae(), "1 0 0 1", "\n  1 0 0 1\n");
    const Model model = load_bytes("m.dae", replaced(file, "Y_UP", " Z_UP "));
    EXPECT_EQ(model.up, UpAxis::z);
    EXPECT_TRUE(is_near(colour_at(model, 0), {1, 0, 0}));
}

TEST(Assimp, ADaeImageWithoutAFileIsLeftOut) {
    const std::string file =
        replaced(red_dae(), "<color>1 0 0 1</color>", R"(<texture texture="skin" texcoord="uv"/>)");
    const Model model = load_bytes(
        "m.dae",
        replaced(
            file, "</asset>",
            R"(</asset><library_images><image id="skin"><init_from/></image></library_images>)"));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("skin")));
}

TEST(Assimp, FbxAnd3dsKeepShapeAndColour) {
    for (const auto& [name, format] : {std::pair("m.fbx", "fbxa"), {"m.3ds", "3ds"}}) {
        const Model model = load_bytes(name, exported(format), y_up);
        EXPECT_NEAR(volume(model), 1.5 * 2.5 * 3.5, 1e-3) << format;
        EXPECT_TRUE(is_near(colour_at(model, 0), {1, 0, 0})) << format;
        EXPECT_FALSE(model.scene->materials[0].lets_light_through()) << format;
    }
}

TEST(Assimp, OtherFormatsHavePartsAndClips) {
    const Model model = load_bytes("m.x", R"(xof 0303txt 0032
        AnimTicksPerSecond { 10; }
        Frame sail { Mesh { 3; 1;0;0;, 0;1;0;, 0;0;1;; 1; 3;0,1,2;; } }
        AnimationSet drift { Animation { { sail } AnimationKey { 2; 2; 0;3;0.0,0.0,0.0;;, 20;3;8.0,0.0,0.0;;; } } }
        )",
                                   animated);
    EXPECT_THAT(parts_of(model), ElementsAre("sail: 1"));
    EXPECT_EQ(model.scene->clips.at(0).name, "drift");
    EXPECT_NEAR(bounds_at(model, 0.5).low.x, 2, 1e-5);
}

TEST(Assimp, TheFileStatesItsAxisAndTheUserOverridesIt) {
    const std::string z_up = to_dae(box(), "Z_UP");
    const Model model = load_bytes("m.dae", z_up);
    EXPECT_EQ(model.up, UpAxis::z);
    EXPECT_TRUE(is_box(model, {1.5, 3.5, 2.5}));
    EXPECT_TRUE(is_box(load_bytes("m.dae", z_up, y_up)));

    const std::string fbx = replaced(exported("fbxa"), R"("UpAxis", "int", "Integer", "", 1)",
                                     R"("UpAxis", "int", "Integer", "", 2)");
    EXPECT_TRUE(is_near(load_bytes("m.fbx", fbx).size, {1.5, 3.5, 2.5}));
    EXPECT_TRUE(is_near(load_bytes("m.fbx", fbx, y_up).size, {1.5, 2.5, 3.5}));
}

TEST(Assimp, TextFbxKeepsSurveyPrecision) {
    std::string file = exported("fbxa");
    const std::size_t start = file.find("a:", file.find("Vertices:")) + 2;
    const std::size_t length = file.find('}', start) - start;
    std::istringstream numbers(file.substr(start, length) + ',');
    std::string moved;
    for (glm::dvec3 p(0); numbers >> p.x && numbers.ignore() >> p.y && numbers.ignore() >> p.z;
         numbers.ignore()) {
        p = p / 10.0 + far_away;
        moved += fmt::format("{}{},{},{}", moved.empty() ? " " : ",", p.x, p.y, p.z);
    }
    EXPECT_TRUE(is_box(load_bytes("m.fbx", file.replace(start, length, moved + '\n')), small));
}

TEST(Assimp, BinaryFbxKeepsSurveyPrecision) {
    const Shape shape = box(small, far_away);
    std::vector<double> coordinates;
    std::vector<int> corners;
    for (const glm::dvec3 p : shape.positions)
        coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
    for (const glm::ivec3 t : shape.triangles) corners.insert(corners.end(), {t.x, t.y, ~t.z});

    FbxWriter fbx;
    const auto geometry = [&] {
        fbx.record("Vertices", {}, coordinates);
        fbx.record("PolygonVertexIndex", {}, corners);
    };
    const auto add_model = [&](long id, double x) {
        const auto place = [&] {
            fbx.record("P", {}, "Lcl Translation", "Lcl Translation", "", "A", x, 0.0, 0.0);
        };
        fbx.record(
            "Model", [&] { fbx.record("Properties70", place); }, id, "box", "Mesh");
    };
    fbx.record("FBXHeaderExtension", [&] { fbx.record("FBXVersion", {}, 7400); });
    fbx.record("Objects", [&] {
        fbx.record("Geometry", geometry, 1L, "box", "Mesh");
        add_model(2, 1e6 + 0.01);
        add_model(3, 1e6 + 0.03);
    });
    fbx.record("Connections", [&] {
        for (const long model : {2, 3}) {
            fbx.record("C", {}, "OO", model, 0L);
            fbx.record("C", {}, "OO", 1L, model);
        }
    });
    fbx.end_list();
    EXPECT_TRUE(is_near(load_bytes("m.fbx", fbx.bytes).size, small + glm::dvec3(0.02, 0, 0), 1e-6));
}

}  // namespace
}  // namespace twinray::test
