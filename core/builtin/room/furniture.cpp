#include <glm/glm.hpp>

#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

constexpr float tolerance = 0.0004F;
constexpr int round_sides = 64;

glm::dquat about_x(double angle) {
    return glm::angleAxis(angle, glm::dvec3(1, 0, 0));
}

/// Square, plump in the middle and thin at its seam. It lies flat.
Mesh pillow(float half_side, glm::vec3 colour) {
    return tinted(superellipsoid({half_side, 0.085F, half_side}, {0.35F, 1.25F}, cloth), colour);
}

/// With the grain along x.
Mesh veneered(const Mesh& mesh) {
    return mapped(mesh, {0, 1.1F, 1.1F, 0}, {0.6F, 0, 0, 0});
}

}  // namespace

Mesh sofa() {
    constexpr float half_width = 0.96F;
    constexpr int channels = 11;
    Mesh mesh;
    add(mesh, superellipsoid({half_width + 0.06F, 0.075F, 0.42F}, {0.08F, 0.3F}, velvet),
        {{0, 0.235, 0}});
    const Mesh channel =
        superellipsoid({half_width / channels + 0.006F, 0.33F, 0.11F}, {0.7F, 0.3F}, velvet);
    for (int i = 0; i < channels; ++i) {
        add(mesh, channel,
            {{half_width * ((2.0 * i + 1) / channels - 1), 0.56, -0.33}, about_x(-0.14)});
    }
    for (const float side : {-1.0F, 1.0F}) {
        add(mesh, superellipsoid({half_width / 2, 0.085F, 0.37F}, {0.16F, 0.5F}, velvet),
            {{side * half_width / 2, 0.385, 0.08}});
        add(mesh, superellipsoid({0.1F, 0.25F, 0.45F}, {0.3F, 0.35F}, velvet),
            {{side * (half_width + 0.08), 0.41, 0}});
        for (const float z : {-0.33F, 0.33F}) {
            add(mesh, rod({side * (half_width + 0.05F), 0, z * 1.1F}, {side * half_width, 0.2F, z},
                          {0.011F, 0.022F}, brass));
        }
    }
    add(mesh, pillow(0.23F, {0.72F, 0.38F, 0.05F}),
        {{-0.7, 0.66, -0.08}, about_y(0.4) * about_x(1.15)});
    add(mesh, pillow(0.22F, {0.78F, 0.72F, 0.6F}),
        {{0.72, 0.66, -0.08}, about_y(-0.45) * about_x(1.2)});
    add(mesh, pillow(0.17F, {0.5F, 0.1F, 0.04F}),
        {{0.46, 0.61, 0.03}, about_y(-0.15) * about_x(1.05)});
    return mesh;
}

/// A fluted drum with a padded top, on a brass plinth.
Mesh pouf() {
    constexpr int flutes = 20;
    constexpr float radius = 0.22F;
    Mesh drum;
    add(drum, superellipsoid({radius + 0.03F, 0.05F, radius + 0.03F}, {1, 0.5F}, cloth),
        {{0, 0.36, 0}});
    const Mesh flute = superellipsoid({0.04F, 0.16F, 0.04F}, {1, 0.25F}, cloth);
    for (int i = 0; i < flutes; ++i)
        add(drum, flute, {turned({radius, 0.2F}, 2 * pi * i / flutes)});
    Mesh mesh =
        lathe({{radius + 0.015F, 0}, {radius + 0.015F, 0.05F}, {0, 0.05F}}, round_sides, {brass});
    add(mesh, tinted(drum, {0.74F, 0.68F, 0.57F}));
    return mesh;
}

Mesh rug() {
    constexpr glm::vec3 half(1.35F, 0.008F, 0.9F);
    return mapped(box({-half.x, 0, -half.z}, half, kilim), {0.5F / half.x, 0, 0, 0.5F},
                  {0, 0, 0.5F / half.z, 0.5F});
}

Mesh coffee_table() {
    constexpr float top = coffee_table_height;
    const Profile edge = trace({{{0, top - 0.04F}},
                                {{0.46F, top - 0.04F}},
                                {{0.51F, top - 0.016F}},
                                {{0.51F, top}, 160},
                                {{0, top}}},
                               tolerance);
    Mesh mesh = lathe(edge, round_sides, {lacquered_walnut, 10});
    for (int leg = 0; leg < 3; ++leg) {
        const float angle = 2 * pi * leg / 3 + 0.5F;
        const glm::vec3 ankle = turned({0.41F, 0.07F}, angle);
        add(mesh,
            rod(ankle, turned({0.32F, top - 0.03F}, angle), {0.015F, 0.027F}, lacquered_walnut));
        add(mesh, rod(turned({0.43F, 0}, angle), ankle, {0.012F, 0.015F}, brass));
    }
    return veneered(mesh);
}

/// Spun on a lathe: its brush marks run around it, so highlights stretch along its profile.
Mesh side_table() {
    constexpr float top = side_table_height;
    Mesh mesh = lathe(trace({{{0, 0}},
                             {{0.19F, 0}},
                             {{0.19F, 0.02F}},
                             {{0.21F, top - 0.03F}, -100},
                             {{0.21F, top}},
                             {{0.01F, top}},
                             {{0, top}}},
                            tolerance),
                      round_sides, {brushed_steel});
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 around(mesh.positions[i].z, 0, -mesh.positions[i].x);
        const glm::vec3 along = glm::cross(mesh.attributes[i].normal, around);
        mesh.extras.push_back(
            {{along == glm::vec3(0) ? glm::vec3(1, 0, 0) : glm::normalize(along), 1}});
    }
    return mesh;
}

Mesh bookcase() {
    constexpr unsigned shelves = 5;
    constexpr float half_width = 0.42F;
    constexpr float half_depth = 0.16F;
    constexpr float pitch = 0.41F;
    constexpr float board = 0.028F;
    constexpr float lowest = 0.16F;
    Mesh mesh;
    for (const float x : {-half_width - board, half_width}) {
        add(mesh,
            mapped(box({x, 0, -half_depth}, {x + board, lowest + shelves * pitch, half_depth}, oak),
                   {1, 0, 1, 0}, {0, 0.5F, 0, 0}));
    }
    for (unsigned shelf = 0; shelf <= shelves; ++shelf) {
        const float y = lowest + shelf * pitch;
        add(mesh,
            veneered(box({-half_width, y - board, -half_depth}, {half_width, y, half_depth}, oak)));
        if (shelf == shelves) break;
        // Books fill one side of a shelf, and then the other, beside an ornament.
        const float side = shelf % 2 == 0 ? 1 : -1;
        const float length = shelf == 0 ? 2 * half_width : 0.52F;
        add(mesh, row_of_books(length, shelf),
            {{side > 0 ? -half_width : half_width - length, y, half_depth - 0.03}});
        const Transform beside{{side * 0.27, y + 0.001, 0.03}};
        if (shelf == 1) add(mesh, pile_of_books(4, shelf), beside);
        if (shelf == 2) add(mesh, tinted(vase(0.085F, 0.27F, glaze), glm::vec3(0.85F)), beside);
        if (shelf == 3) add(mesh, ball(0.08F, brass), beside);
        if (shelf == 4) add(mesh, tinted(bowl(0.12F, glaze), {0.55F, 0.12F, 0.05F}), beside);
    }
    return mesh;
}

Mesh floor_lamp() {
    constexpr float socket = bulb_height - 0.08F;
    Mesh mesh = lathe(trace({{{0, 0}},
                             {{0.15F, 0}},
                             {{0.15F, 0.018F}},
                             {{0.011F, 0.06F}, -40},
                             {{0.011F, socket}},
                             {{0, socket}}},
                            tolerance),
                      round_sides, {brass});
    add(mesh, lathe({{0.23F, bulb_height - 0.16F}, {0.16F, bulb_height + 0.16F}}, round_sides / 2,
                    {lamp_shade}));
    return mesh;
}

}  // namespace twinray::builtin::room
