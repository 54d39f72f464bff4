#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/import/model.hpp"
#include "os/mapped_file.hpp"
#include "tests/import/shapes.hpp"

/// What the import tests measure on a loaded model.
namespace twinray::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A box whose sides single precision cannot hold at the survey coordinates `far_away`.
inline constexpr glm::dvec3 small(0.15, 0.25, 0.35);
inline constexpr glm::dvec3 far_away(512345.67, 5412345.1, 210);
inline const LoadOptions y_up{.up = UpAxis::y};

/// The path of a file in tests/import/files.
std::string sample(const std::string& name);

/// Saves one file in a temporary folder and opens it.
Model load_bytes(const std::string& name, std::string_view bytes, const LoadOptions& options = {});

/// The message with which a file is refused. Fails the test if it opens.
std::string refusal(const std::string& name, std::string_view bytes);

/// In the file's units.
double area(const Model& model);
/// In the file's units, and negative if the faces point inward.
double volume(const Model& model);

/// The material's colour times the vertex's, at a corner of a face.
glm::vec3 colour_at(const Model& model, std::size_t face, int corner = 0);

/// The normal that shading uses at a corner of a face.
glm::vec3 normal_at(const Model& model, std::size_t face, int corner = 0);

testing::AssertionResult is_near(glm::dvec3 actual, glm::dvec3 expected, double tolerance = 1e-4);

/// A closed box of twelve triangles that face outward, with unit normals that agree with them.
testing::AssertionResult is_box(const Model& model, glm::dvec3 sides = {1.5, 2.5, 3.5});

/// A TGA file of one row of 0xAARRGGBB pixels.
std::string tga(const std::vector<Pixel>& row);

/// Replaces the first `from`, which has to be there.
std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace twinray::test
