#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "app/viewer/input/controls.hpp"
#include "core/frame/image.hpp"

// Buttons and sliders as data. The viewer's logic lists them, and the overlay lays them out.

namespace twinray::viewer {

/// What a click in the overlay does. A failure is thrown.
using Edit = std::function<void(Viewer&)>;

struct Choice {
    std::string caption;
    Edit edit;
    bool chosen = false;
};

struct Slider {
    std::string label;
    /// The value, for people to read.
    std::string text;
    double value;
    double least;
    double most;
    void (*set)(Viewer&, double);
};

/// A fact whose label has the colour of what it stands for.
struct LegendEntry {
    Pixel colour;
    std::string label;
    std::string value;
};

/// In this order, from the top.
struct Widgets {
    std::vector<LegendEntry> legend;
    /// Labels and values.
    std::vector<std::pair<std::string, std::string>> facts;
    /// The labels of a bar in the heat map's colours, evenly spaced.
    std::vector<std::string> scale;
    std::string note;
    std::vector<Slider> sliders;
    std::vector<Choice> choices;
};

/// What a page of the settings has below its controls.
Widgets widgets_of(const Viewer& viewer, Group page);

}  // namespace twinray::viewer
