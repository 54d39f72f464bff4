// Files of the older formats, by their pictures.

#include "core/import/model.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/pixels.hpp"

namespace twinray::test {
namespace {

class Files : public EachEngine {
protected:
    static Image draw_file(const std::string& name, Mode mode = FrameRequest().mode) {
        const auto scene = load_model(TWINRAY_IMPORT_SAMPLES "/" + name).scene;
        return draw_image(*engine_for(scene), {.camera = {.eye = {0.5, 0.8, 2.6}},
                                               .size = {64, 64},
                                               .mode = mode,
                                               .look = Look::studio});
    }
};
TWINRAY_ON_EACH_ENGINE(Files);

TEST_P(Files, GlassAndMirrorsShowTheirSurroundings) {
    for (const char* name : {"obj_illum_glass.obj", "obj_illum_mirror.obj"}) {
        const Image image = draw_file(name);
        EXPECT_GT(levels_of(centre_of(image)).y, levels_of(image.at(0, 63)).y / 2) << name;
    }
}

TEST_P(Files, ATexturesAlphaCutsOutALeaf) {
    EXPECT_EQ(
        count_different_pixels(draw_file("obj_png_alpha.obj"), draw_file("ref_png_alpha.obj")), 0);
}

TEST_P(Files, FacesWithoutNormalsShowTheirOwn) {
    // The first has zero normals, and the second has each face's at its corners.
    EXPECT_EQ(count_different_pixels(draw_file("wrl_cad_part.wrl", Mode::normals),
                                     draw_file("ref_grey.obj", Mode::normals)),
              0);
}

}  // namespace
}  // namespace twinray::test
