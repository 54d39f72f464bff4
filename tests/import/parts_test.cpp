#include <fmt/core.h>

#include "tests/import/expectations.hpp"
#include "tests/import/posing.hpp"

namespace twinray::test {
namespace {

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string face = "f 1 2 3\n";

TEST(Parts, AFileWithoutNamesIsOnePartWithNoUnit) {
    for (const auto& [name, bytes] : {std::pair("lid.obj", to_obj(box())),
                                      {"lid.stl", to_binary_stl(box())},
                                      {"lid.off", to_off(box())}}) {
        const Model model = load_bytes(name, bytes);
        EXPECT_THAT(parts_of(model), ElementsAre("lid: 12")) << name;
        EXPECT_EQ(model.scene->metres_per_unit, 0) << name;
        EXPECT_FALSE(model.scene->materials[0].single_sided) << name;
    }
}

TEST(Parts, ObjGroupsLieInObjectsAndMayResume) {
    const Model model =
        load_bytes("m.obj", corners + face + "o car\ng front wheel\n" + face + "g door\nf 1 2 2\n" +
                                face + "g front wheel\n" + face + "g\n" + face +
                                "o empty\no bus\ng bus\n" + face + "g door\n" + face);
    EXPECT_THAT(parts_of(model), ElementsAre("m: 1", "car: 4", "car/front wheel: 2", "car/door: 1",
                                             "bus: 2", "bus/door: 1"));
    EXPECT_EQ(model.dropped_triangles, 1);
    EXPECT_EQ(model.scene->positions.size(), 3);
}

TEST(Parts, AGroupLastsAcrossChunks) {
    const Shape shape = torus(150'000);
    const Model model = load_bytes("m.obj", "g ring\n" + to_obj(shape) + "g tip\nf 1 2 500\n");
    EXPECT_THAT(parts_of(model),
                ElementsAre(fmt::format("ring: {}", shape.triangles.size()), "tip: 1"));
}

TEST(Parts, EveryStlSolidIsOne) {
    const std::string solid = to_text_stl(box());
    const std::string body = solid.substr(solid.find('\n'));
    EXPECT_THAT(parts_of(load_bytes(
                    "m.stl", "solid left nut" + body + "solid bolt" + body + "solid bolt" + body)),
                ElementsAre("left nut: 12", "bolt: 12", "bolt: 12"));
}

TEST(Parts, NamesBecomePrintable) {
    EXPECT_THAT(parts_of(load_bytes("m.obj", corners + "o a\xFF\x1B木\n" + face)),
                ElementsAre("a\uFFFD 木: 1"));
}

TEST(Parts, TheModelKeepsItsPlaceInTheFile) {
    const Model model = load_bytes("m.stl", to_text_stl(box(small, far_away)));
    EXPECT_TRUE(is_near(apply(model.scene->file_to_model(), far_away + small / 2.0), {0, 0, 0}));
}

TEST(Parts, AVastGroundCostsTheDetailNoPrecision) {
    Shape shape = box(small, far_away);
    shape.positions.insert(shape.positions.end(), {{-1e7, 0, -1e7}, {1e7, 0, -1e7}, {0, 0, 3e7}});
    shape.triangles.emplace_back(8, 9, 10);
    const auto placed = corners_at(load_bytes("m.obj", to_obj(shape)), 0, -1);
    for (const glm::dvec3& wanted : std::span(shape.positions).first(8)) {
        EXPECT_TRUE(
            std::ranges::any_of(placed, [&](auto p) { return glm::distance(p, wanted) < 1e-6; }));
    }
}

}  // namespace
}  // namespace twinray::test
