#include "tests/support/meshes.hpp"

#include <array>
#include <glm/gtc/constants.hpp>

namespace twinray::test {
namespace {

std::uint32_t add_vertex(TestMesh& mesh, glm::vec3 position, glm::vec3 normal, glm::vec2 uv = {}) {
    mesh.positions.push_back(position);
    mesh.attributes.push_back({.normal = normal, .uv = uv});
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

void add_face(TestMesh& mesh, glm::uvec3 corners) {
    if (mesh.materials.empty()) mesh.materials.emplace_back();
    mesh.triangles.push_back({corners, static_cast<std::uint32_t>(mesh.materials.size() - 1)});
}

}  // namespace

glm::vec3 Random::in_cube(float half_side) {
    return glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)} * half_side;
}

glm::vec3 Random::direction() {
    return glm::normalize(in_cube(1));
}

void add_triangle(TestMesh& mesh, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::vec3 normal = glm::normalize(glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)));
    add_face(mesh, {add_vertex(mesh, a, normal), add_vertex(mesh, b, normal),
                    add_vertex(mesh, c, normal)});
}

void add_quad(TestMesh& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
    const glm::vec3 normal = glm::normalize(glm::cross(right, up));
    const std::uint32_t first = add_vertex(mesh, centre - right - up, normal, {0, 1});
    add_vertex(mesh, centre + right - up, normal, {1, 1});
    add_vertex(mesh, centre + right + up, normal, {1, 0});
    add_vertex(mesh, centre - right + up, normal, {0, 0});
    add_face(mesh, first + glm::uvec3(0, 1, 2));
    add_face(mesh, first + glm::uvec3(0, 2, 3));
}

void add_box(TestMesh& mesh, glm::vec3 low, glm::vec3 high) {
    const auto corner = [&](int bits) {
        return glm::mix(low, high, glm::bvec3(bits & 1, bits & 2, bits & 4));
    };
    constexpr std::array<glm::ivec4, 6> sides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const glm::ivec4& side : sides) {
        add_triangle(mesh, corner(side.x), corner(side.y), corner(side.z));
        add_triangle(mesh, corner(side.x), corner(side.z), corner(side.w));
    }
}

void add_ball(TestMesh& mesh, glm::vec3 centre, float radius, int rings, float bumps) {
    Random random(rings);
    const int around = 2 * rings;
    const auto add_point = [&](int ring, int step) {
        const glm::vec2 angles =
            glm::vec2(ring, step) * (glm::pi<float>() / static_cast<float>(rings));
        const glm::vec3 normal(std::sin(angles.x) * std::sin(angles.y), std::cos(angles.x),
                               std::sin(angles.x) * std::cos(angles.y));
        return add_vertex(mesh, centre + normal * radius * (1 + random.between(-bumps, bumps)),
                          normal);
    };
    const std::uint32_t top = add_point(0, 0);
    for (int i = around; i < rings * around; ++i) add_point(i / around, i % around);
    const std::uint32_t bottom = add_point(rings, 0);
    const auto at = [&](int ring, int step) -> std::uint32_t {
        if (ring == 0 || ring == rings) return ring == 0 ? top : bottom;
        return top + 1 + (ring - 1) * around + step % around;
    };
    for (int i = 0; i < rings * around; ++i) {
        const int ring = i / around;
        if (ring != rings - 1) add_face(mesh, {at(ring, i), at(ring + 1, i), at(ring + 1, i + 1)});
        if (ring != 0) add_face(mesh, {at(ring, i), at(ring + 1, i + 1), at(ring, i + 1)});
    }
}

TestMesh random_soup(std::uint32_t seed, int triangles) {
    Random random(seed);
    TestMesh mesh;
    for (int i = 0; i < triangles; ++i) {
        const glm::vec3 corner = random.in_cube(1);
        const glm::vec3 first_edge = random.in_cube(std::exp2(random.between(-6, 0)));
        add_triangle(mesh, corner, corner + first_edge,
                     corner + random.in_cube(i % 2 == 0 ? 0.2F : 0.01F));
    }
    return mesh;
}

TestMesh slanting_bundles() {
    TestMesh mesh;
    Random random(4);
    for (const glm::vec3 along : {glm::vec3(1, 1, 1), {1, -0.7F, 0.2F}, {-0.3F, 1, -1}}) {
        for (int i = 0; i < 1500; ++i) {
            const glm::vec3 middle = random.in_cube(0.3F);
            add_triangle(mesh, middle - along, middle - along + random.in_cube(0.01F),
                         middle + along);
        }
    }
    return mesh;
}

Image checker_image(int squares, int square_side, Pixel first, Pixel second) {
    const int side = squares * square_side;
    Image image({side, side});
    for (int i = 0; i < side * side; ++i) {
        image.pixels[i] =
            (i % side / square_side + i / side / square_side) % 2 == 0 ? first : second;
    }
    return image;
}

SceneGraph graph_of(TestMesh mesh) {
    SceneGraph graph;
    graph.materials = std::move(mesh.materials);
    graph.images = std::move(mesh.images);
    graph.add("mesh", std::move(mesh));
    return graph;
}

TestMesh still_life() {
    TestMesh mesh;
    mesh.images = {checker_image(8, 16, 0xFFE0D0B0, 0xFF603020),
                   checker_image(6, 8, 0xFF30A040, 0x0030A040),
                   checker_image(4, 8, 0xFFA080F0, 0xFF6080F0)};
    mesh.materials.push_back(
        {.base_colour = glm::vec3(1), .roughness = 0.2F, .base_texture = {.image = 0}});
    add_quad(mesh, {0, 0, 0}, {2, 0, 0}, {0, 0, -2});
    mesh.materials.push_back({.base_colour = glm::vec3(1),
                              .alpha_mode = AlphaMode::mask,
                              .base_texture = {.image = 1},
                              .normal_texture = {.image = 2}});
    add_quad(mesh, {0, 0.8F, -1.3F}, {1, 0, 0.1F}, {0, 0.7F, 0});
    mesh.materials.push_back({.base_colour = {0.7F, 0.1F, 0.1F}});
    add_ball(mesh, {-1, 0.51F, 0}, 0.5F, 40);
    mesh.materials.push_back({.base_colour = {0.9F, 0.7F, 0.3F}, .metallic = 1, .roughness = 0.1F});
    add_ball(mesh, {1, 0.51F, 0}, 0.5F, 12);
    mesh.materials.push_back(
        {.base_colour = glm::vec3(1), .roughness = 0, .transmission = 1, .solid = true});
    add_ball(mesh, {0, 0.41F, 1}, 0.4F, 20);
    return mesh;
}

}  // namespace twinray::test
