// The samples are a plug: a red disc with a blue top, 2 inches across and 0.5 thick, and on it two
// copies of a green pin, 0.2 across and 1 long.

#include <numbers>

#include "core/import/modules/modules.hpp"
#include "os/mapped_file.hpp"
#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

using testing::StartsWith;

class Cad : public testing::Test {
protected:
    void SetUp() override {
        if (!TWINRAY_HAS_CAD) GTEST_SKIP() << "built without OpenCASCADE";
    }

    const std::string step{os::MappedFile(sample("step_plug_inches.step")).bytes()};
};

TEST_F(Cad, BothFormatsHaveTheirSizeShapeAndColours) {
    for (const char* name : {"step_plug_inches.step", "iges_plug.igs"}) {
        SCOPED_TRACE(name);
        const Model model = load_model(sample(name));
        EXPECT_THAT(model.warnings, IsEmpty());
        EXPECT_TRUE(is_near(model.size * model.scene->metres_per_unit, {0.0508, 0.0381, 0.0508}));
        // So close a match takes at least 45 sides to a circle.
        const double exact = std::numbers::pi * std::pow(25.4, 2) * (2 + 1 + 2 * (0.02 + 0.2));
        EXPECT_NEAR(area(model) / exact, 1, 0.003);
        for (std::size_t face = 0; face < model.scene->faces.size(); ++face) {
            const Face& triangle = model.scene->faces[face];
            ASSERT_GT(glm::dot(normal_at(model, face), triangle.normal), 0.98);
        }
        std::vector<glm::ivec3> colours;
        for (const Material& material : model.scene->materials) {
            colours.emplace_back(glm::round(material.base_colour * 100.0F));
        }
        EXPECT_THAT(colours,
                    testing::UnorderedElementsAre(glm::ivec3(100, 0, 0), glm::ivec3(0, 21, 0),
                                                  glm::ivec3(0, 0, 100)));
    }
}

TEST_F(Cad, AnAssemblyIsATreeOfNamedPartsThatShareMeshes) {
    const Model model = load_bytes("m.STP", step);
    EXPECT_THAT(parts_of(model),
                ElementsAre(StartsWith("plug:"), StartsWith("plug/disc:"), StartsWith("plug/pins:"),
                            StartsWith("plug/pins/pin:"), StartsWith("plug/pins/pin")));
    EXPECT_EQ(model.scene->nodes.at(3).mesh, model.scene->nodes.at(4).mesh);
    EXPECT_NEAR(volume(model) / (std::numbers::pi * std::pow(25.4, 3) * 0.52), 1, 0.004);
}

TEST_F(Cad, FaultsAreNamed) {
    EXPECT_THAT(refusal("m.step", step.substr(0, step.size() / 2)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("m.step", "Dear reader"), HasSubstr("not valid STEP"));
    EXPECT_THAT(load_bytes("m.step",
                           replaced(step, "CYLINDRICAL_SURFACE('',#", "CYLINDRICAL_SURFACE('',#99"))
                    .warnings,
                testing::Contains(HasSubstr("faulty")));
}

/// This program, unlike the helper, is not told where the modules are.
TEST(Modules, AnAbsentOneNamesItsLibrary) {
    EXPECT_THAT(importer::open_cascade,
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("needs OpenCASCADE")));
}

}  // namespace
}  // namespace twinray::test
