#include "app/viewer/input/widgets.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/choices/file_cameras.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/input/race_actions.hpp"
#include "app/viewer/tools/part_actions.hpp"
#include "app/viewer/tools/section_actions.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

Slider in_degrees(std::string label, double value, double least, double most,
                  void (*set)(Viewer&, double)) {
    return {std::move(label), fmt::format("{:.0f}°", value), value, least, most, set};
}

template <double Polar::*angle>
void set_light(Viewer& viewer, double degrees) {
    Polar light = Polar::of(viewer.camera.light());
    light.*angle = glm::radians(degrees);
    viewer.camera.place_light(light.offset());
}

std::vector<Slider> light_sliders(const FrameRequest& view) {
    const Polar light = Polar::of(view.light);
    std::vector<Slider> sliders{in_degrees("Light around", glm::degrees(light.azimuth), -179, 179,
                                           set_light<&Polar::azimuth>),
                                in_degrees("Light above", glm::degrees(light.elevation), -89, 89,
                                           set_light<&Polar::elevation>)};
    if (!view.is_studio()) return sliders;
    if (view.environment) {
        sliders = {
            in_degrees("Panorama", view.environment_turn, -180, 180, [](Viewer& v, double degrees) {
                v.request.environment_turn = static_cast<float>(std::round(degrees));
            })};
    }
    sliders.push_back({"Fill light", fmt::format("{:.1f}", view.fill), view.fill, 0, 2,
                       [](Viewer& v, double fill) {
                           v.request.fill = static_cast<float>(std::round(fill * 10) / 10);
                       }});
    sliders.push_back({"Exposure", fmt::format("{:+.1f} EV", view.exposure), view.exposure, -5, 5,
                       [](Viewer& v, double stops) {
                           v.request.exposure = static_cast<float>(std::round(stops * 10) / 10);
                       }});
    return sliders;
}

std::vector<Choice> surface_choices(SurfaceView shown) {
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < surface_view_names.size(); ++i) {
        const auto view = static_cast<SurfaceView>(i);
        choices.push_back({std::string(name_of(view)),
                           [view](Viewer& v) { v.request.surface = view; }, view == shown});
    }
    return choices;
}

}  // namespace

Widgets widgets_of(const Viewer& viewer, Group page) {
    Widgets widgets;
    if (!viewer.models.shown()) return widgets;
    if (page == Group::engines) return race_widgets(viewer);
    const FrameRequest view = viewer.view();
    if (page == Group::picture) widgets.sliders = light_sliders(view);
    if (page == Group::surface) widgets.choices = surface_choices(view.surface);
    if (page == Group::view) {
        widgets.sliders = {in_degrees(
            "Angle", view.camera.field_of_view, 10, 120,
            [](Viewer& v, double degrees) { set_field_of_view(v, std::round(degrees)); })};
    }
    if (page == Group::parts) widgets.sliders = {explosion_slider(viewer)};
    if (page == Group::tools) widgets.sliders = {section_slider(viewer)};
    return widgets;
}

}  // namespace twinray::viewer
