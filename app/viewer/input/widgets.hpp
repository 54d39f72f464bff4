#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "app/viewer/input/controls.hpp"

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

/// In this order, from the top.
struct Widgets {
    /// Labels and values.
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<Slider> sliders;
    std::vector<Choice> choices;
};

/// What a page of the settings has below its controls.
Widgets widgets_of(const Viewer& viewer, Group page);

}  // namespace twinray::viewer
