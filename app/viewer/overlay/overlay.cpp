#include "app/viewer/overlay/overlay.hpp"

#include <imgui.h>

#include <algorithm>

#include "app/viewer/overlay/cards/cards.hpp"
#include "app/viewer/overlay/rasteriser.hpp"

namespace twinray::viewer {
namespace {

using ImGuiOwner = std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)>;

ImGuiOwner make_imgui() {
    ImGuiOwner context(ImGui::CreateContext(), ImGui::DestroyContext);
    ImGui::SetCurrentContext(context.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    return context;
}

Coverage build_atlas() {
    unsigned char* texels = nullptr;
    Size size;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&texels, &size.width, &size.height);
    return {texels, size};
}

/// The cards that describe the picture; a small window keeps only those that matter most.
void draw_instruments(const Theme& theme, Desk& desk, const Readout& readout) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool racing = readout.sides.size() > 1;
    const bool roomy = window.x >= 56 * theme.em && window.y >= 30 * theme.em;
    if (!racing) draw_status(theme, desk, readout);
    if (readout.view.mode == Mode::cost) draw_heat_legend(theme, desk, racing || !roomy);
    if (racing) draw_ratio(theme, desk, readout);
    if (roomy && readout.on.contains(Action::toggle_graph)) draw_graph(theme, desk, readout);
    if (roomy && !racing) draw_model(theme, desk, *readout.model);
}

}  // namespace

struct Overlay::Context {
    explicit Context(float text_height) : theme(text_height) {}

    ImGuiOwner imgui = make_imgui();
    Theme theme;
    Coverage atlas = build_atlas();
    Desk desk;
};

Overlay::Overlay() = default;
Overlay::~Overlay() = default;

void Overlay::handle(const Event& event) {
    if (const auto* motion = std::get_if<MotionEvent>(&event)) pointer_ = motion->position;
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) wheel_ += wheel->steps;
    if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        pointer_ = button->position;
        if (button->button == Button::left) pressed_ = button->down;
    }
}

bool Overlay::update(const Readout& readout, Size window) {
    const float text_height = text_height_for(window);
    if (!context_ || context_->theme.em != text_height) {
        context_.reset();
        context_ = std::make_unique<Context>(text_height);
    }
    if (std::exchange(window_, window) != window) vertices_.clear();
    ImGui::SetCurrentContext(context_->imgui.get());
    // A card takes its size from the pass before, and its wrapped text from the pass before that.
    // A new size may then move other cards, or change their room.
    for (int pass = 0; pass < 3 || (pass < 10 && !context_->desk.settled()); ++pass)
        lay_out(readout);

    Layers layers;
    std::vector<std::string> vertices;
    const ImDrawData& drawn = *ImGui::GetDrawData();
    for (int i = 0; i < drawn.CmdListsCount; ++i) {
        const ImDrawList& list = *drawn.CmdLists[i];
        std::string bytes(reinterpret_cast<const char*>(list.VtxBuffer.Data),
                          list.VtxBuffer.size_in_bytes());
        const auto known = std::ranges::find(vertices_, bytes);
        auto layer = known != vertices_.end()
                         ? layers_[known - vertices_.begin()]
                         : std::make_shared<const Layer>(rasterise(list, context_->atlas, window));
        if (layer->image.pixels.empty()) continue;
        layers.push_back(std::move(layer));
        vertices.push_back(std::move(bytes));
    }
    vertices_ = std::move(vertices);
    return std::exchange(layers_, layers) != layers;
}

void Overlay::lay_out(const Readout& readout) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window_.width), static_cast<float>(window_.height)};
    io.MousePos = {pointer_.x, pointer_.y};
    io.MouseDown[ImGuiMouseButton_Left] = pressed_;
    io.MouseWheel = std::exchange(wheel_, 0.0F);
    ImGui::NewFrame();
    has_mouse_ = io.WantCaptureMouse;

    const Theme& theme = context_->theme;
    Desk& desk = context_->desk;
    desk.clear({glm::vec2(theme.em), glm::vec2(window_.width, window_.height) - theme.em},
               2 * theme.gap);
    const bool help = readout.on.contains(Action::toggle_help);
    const bool shown = !readout.sides.empty() && readout.on.contains(Action::toggle_overlay);
    const bool panel = !help && readout.on.contains(Action::toggle_panel);
    const bool results = !help && !readout.results.empty();
    // In the order of their claims to room.
    if (results && !panel) draw_results(theme, desk, readout.results);
    if (shown && !help && readout.sides.size() > 1) draw_racers(theme, desk, readout);
    if (shown && io.DisplaySize.x >= 28 * theme.em) draw_buttons(theme, desk, commands_);
    if (help) draw_help(theme, desk);
    if (panel) draw_settings(theme, desk, readout, settings_page_, commands_);
    if (results && panel) draw_results(theme, desk, readout.results);
    draw_messages(theme, desk, readout);
    if (shown && !help) draw_instruments(theme, desk, readout);
    ImGui::Render();
}

}  // namespace twinray::viewer
