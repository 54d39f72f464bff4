#pragma once

#include <vector>

#include "core/builtin/assembly.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin::room {

// The meshes of the room, in metres. Things that can be moved stand on the origin and face +Z, and
// things that hang have their backs at z = 0.

/// Indexes `materials()`. Plaster, paint, cloth and leaves take their hues from their vertices.
enum MaterialId : std::uint32_t {
    plaster,
    paint,
    oak,
    lacquered_walnut,
    velvet,
    cloth,
    kilim,
    brass,
    brushed_steel,
    chrome,
    clear_glass,
    amber_glass,
    green_glass,
    lustre,
    glaze,
    lamp_shade,
    foliage,
    sunset_print,
    arches_print,
    material_count,
};

enum ImageId : std::int32_t { grain_image, kilim_image, sunset_image, arches_image, image_count };

std::vector<Material> materials();
std::vector<Image> images();

/// The inside of the room.
inline constexpr glm::vec3 low_corner(-2.9F, 0, -2.2F);
inline constexpr glm::vec3 high_corner(2.1F, 3.1F, 2.6F);

// The building, in place. Its walls and ceiling are solid, so that only the windows let light in.
Mesh parquet();
Mesh walls();
Mesh ceiling();
Mesh window_frames();
Mesh curtains();
Mesh terrace();

Mesh sofa();
Mesh pouf();
Mesh rug();
inline constexpr float coffee_table_height = 0.4F;
Mesh coffee_table();
inline constexpr float side_table_height = 0.52F;
Mesh side_table();
Mesh bookcase();
inline constexpr float bulb_height = 1.55F;
Mesh floor_lamp();

Mesh mirror();
Mesh picture(glm::vec2 size, MaterialId print);
/// Side by side from x = 0 to at most `length`, with their spines near z = 0.
Mesh row_of_books(float length, unsigned seed);
Mesh pile_of_books(unsigned count, unsigned seed);
/// Hollow, and one closed surface, so it can be glass.
Mesh vase(float radius, float height, MaterialId material);
Mesh bowl(float radius, MaterialId material);
Mesh ball(float radius, MaterialId material);

Mesh fig_tree();
Mesh sprigs();
/// A mound of leaves with these radii.
Mesh shrub(glm::vec3 radii, unsigned seed);

}  // namespace twinray::builtin::room
