#include "tests/import/expectations.hpp"

#include <fmt/core.h>

namespace twinray::test {
namespace {

/// Sums `term(a, b, c)` over the faces' corners, in the file's units.
template <class Term>
double sum_over_faces(const Model& model, const Term& term) {
    const glm::dmat4 to_world = glm::inverse(model.scene->world_to_scene);
    const auto at = [&](unsigned i) {
        return glm::dmat3(to_world) * glm::dvec3(model.scene->positions[i]);
    };
    double sum = 0;
    for (const Face& f : model.scene->faces)
        sum += term(at(f.corners.x), at(f.corners.y), at(f.corners.z));
    return sum;
}

}  // namespace

std::string sample(const std::string& name) {
    return TWINRAY_IMPORT_SAMPLES "/" + name;
}

Model load_bytes(const std::string& name, std::string_view bytes, const LoadOptions& options) {
    return load_model(Folder().write(name, bytes), options);
}

std::string refusal(const std::string& name, std::string_view bytes) {
    try {
        load_bytes(name, bytes);
    } catch (const std::runtime_error& error) {
        EXPECT_THAT(error.what(), testing::AllOf(HasSubstr(name), Not(HasSubstr("\n"))));
        return error.what();
    }
    ADD_FAILURE() << name << " was opened";
    return "";
}

double area(const Model& model) {
    return sum_over_faces(
        model, [](auto a, auto b, auto c) { return glm::length(glm::cross(b - a, c - a)) / 2; });
}

double volume(const Model& model) {
    return sum_over_faces(model,
                          [](auto a, auto b, auto c) { return glm::dot(a, glm::cross(b, c)) / 6; });
}

glm::vec3 colour_at(const Model& model, std::size_t face, int corner) {
    const Scene& scene = *model.scene;
    return scene.materials[scene.faces.at(face).material].base_colour *
           scene.attributes[scene.faces[face].corners[corner]].colour;
}

glm::vec3 normal_at(const Model& model, std::size_t face, int corner) {
    const Face& triangle = model.scene->faces[face];
    const glm::vec3 normal = model.scene->attributes[triangle.corners[corner]].normal;
    return normal == glm::vec3(0) ? triangle.normal : normal;
}

testing::AssertionResult is_near(glm::dvec3 actual, glm::dvec3 expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << fmt::format("it is ({}, {}, {})", actual.x, actual.y, actual.z);
}

testing::AssertionResult is_box(const Model& model, glm::dvec3 sides) {
    const Scene& scene = *model.scene;
    if (scene.faces.size() != 12)
        return testing::AssertionFailure() << scene.faces.size() << " faces";
    if (auto sized = is_near(model.size, sides, 1e-5 * glm::length(sides)); !sized) return sized;
    if (std::abs(volume(model) / (sides.x * sides.y * sides.z) - 1) > 1e-4) {
        return testing::AssertionFailure() << "its volume is " << volume(model);
    }
    for (std::size_t face = 0; face < scene.faces.size(); ++face) {
        for (int k = 0; k < 3; ++k) {
            auto flat = is_near(normal_at(model, face, k), scene.faces[face].normal);
            if (!flat) return flat << ", which is not its face's normal";
        }
    }
    return testing::AssertionSuccess();
}

std::string tga(const std::vector<Pixel>& row) {
    std::string bytes("\0\0\2\0\0\0\0\0\0\0\0\0", 12);
    put(bytes, glm::u16vec3(row.size(), 1, 0x2820));
    for (const Pixel pixel : row) put(bytes, pixel);
    return bytes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace twinray::test
