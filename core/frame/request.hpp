#pragma once

#include <array>
#include <memory>
#include <string_view>

#include <optional>
#include <vector>
#include "core/frame/camera.hpp"
#include "core/frame/image.hpp"
#include "core/frame/section.hpp"

namespace twinray {

struct Environment;

/// The realistic look is the studio's path tracer in every frame, moving or not.
enum class Look { classic, studio, realistic };

/// Each mode's value is its key. Modes 1 to 7 are the same in both looks.
enum class Mode {
    mlaa = 0,
    cost = 1,
    normals = 2,
    edges = 3,
    unlit = 4,
    lit = 5,
    shadows = 6,
    occlusion = 7,
    supersampled = 8,
    plain = 9,
};

/// Indexed by a mode's value.
inline constexpr std::array<std::string_view, 10> mode_names{"ray tracing with MLAA",
                                                             "traversal cost",
                                                             "normals",
                                                             "triangle edges",
                                                             "unlit colour",
                                                             "lighting",
                                                             "lighting with shadows",
                                                             "ambient occlusion",
                                                             "ray tracing, 4 rays per pixel",
                                                             "ray tracing"};

/// Whether the look decides this mode's picture.
constexpr bool shows_look(Mode mode) {
    return mode == Mode::plain || mode == Mode::mlaa || mode == Mode::supersampled;
}

/// Mode 1 colours a pixel by the boxes and triangles that its camera ray is tested against. These
/// sRGB stops are evenly spaced on a logarithmic scale from `heat_fewest_tests` to
/// `heat_most_tests`.
inline constexpr std::array<Pixel, 5> heat_stops{0xFF000004, 0xFF56106E, 0xFFBB3754, 0xFFF98C0A,
                                                 0xFFFCFFA4};
inline constexpr int heat_fewest_tests = 16;
inline constexpr int heat_most_tests = 256;

/// What surfaces show. Clay is lit as their own materials are; those after it take the place of the
/// mode's picture.
enum class SurfaceView {
    material,
    clay,
    colour,
    metallic,
    roughness,
    normal,
    emission,
    opacity,
    transmission,
    specular,
    coat,
    sheen,
    anisotropy,
    iridescence,
    uv_checker,
    back_faces,
    open_edges
};

/// Indexed by a view's value.
inline constexpr std::array<std::string_view, 17> surface_view_names{
    "material",   "clay",        "colour",       "metallic",   "roughness", "normal",
    "emission",   "opacity",     "transmission", "specular",   "coat",      "sheen",
    "anisotropy", "iridescence", "uv-checker",   "back-faces", "open-edges"};

/// Which samples of the studio look's refined picture a frame adds. An engine keeps the running
/// mean between frames and starts it again when `first` is 0. A count of 0 asks for the noise-free
/// frame of a moving view.
struct Samples {
    int first = 0;
    int count = 0;

    bool operator==(const Samples&) const = default;
};

/// The samples after which a refined picture no longer changes visibly.
inline constexpr int converged_samples = 512;

/// One flag for each of a scene's parts.
using PartSet = std::vector<bool>;

/// Which moment of a scene is drawn, and which of its parts.
struct PoseRequest {
    /// An index into the scene's clips, or -1 for the saved pose.
    int clip = -1;
    double seconds = 0;
    /// Null for those that the file hides. A set is never changed, so its address tells it apart.
    std::shared_ptr<const PartSet> hidden = nullptr;
    /// Each part moves away from the model's centre by this share of its distance from it.
    double explosion = 0;

    bool operator==(const PoseRequest&) const = default;
};

/// Everything that decides one frame of a scene.
struct FrameRequest {
    Camera camera;
    Size size;
    Mode mode = Mode::plain;
    Look look = Look::classic;
    PoseRequest pose = {};
    /// In model space. The point light of the classic look; the studio's key light shines from this
    /// direction.
    glm::vec3 light = standard_light;
    bool flat_normals = false;
    std::optional<Section> section = std::nullopt;
    SurfaceView surface = SurfaceView::material;
    /// The parts to outline, or null.
    std::shared_ptr<const PartSet> selected = nullptr;
    /// CPU threads; 0 is all that the process may use. The picture does not depend on it.
    int threads = 0;
    /// Whether the caller's core has other work, so that it should sleep while a device draws.
    /// Spinning notices the end of a frame sooner.
    bool sleeps_while_waiting = false;

    // The studio and realistic looks only.
    bool floor = true;
    bool transparent_background = false;
    /// An opaque colour in place of the backdrop or the panorama. The floor's shadows fall on it.
    std::optional<Pixel> background = std::nullopt;
    /// Replaces the built-in sky and key light.
    std::shared_ptr<const Environment> environment = nullptr;
    /// About +Y, in degrees, anticlockwise from above.
    float environment_turn = 0;
    /// The strength of the light that keeps closed rooms readable. At 0 the picture is physically
    /// right.
    float fill = 1;
    /// Stops added to the automatic exposure.
    float exposure = 0;
    bool denoise = true;
    Samples samples = {};
    /// The realistic look's moving frames are numbered. One that follows the engine's last reuses
    /// its light as history; any other starts afresh.
    int frame_number = 0;

    /// Whether it is lit as a studio, in either of those two looks.
    [[nodiscard]] bool is_studio() const {
        return look != Look::classic && shows_look(mode) && surface <= SurfaceView::clay;
    }
    bool operator==(const FrameRequest&) const = default;
};

}  // namespace twinray
