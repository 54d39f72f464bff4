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

/// Exploring needs the room that the figures take.
bool is_compact(const OverlayState& state) {
    return state.sides.size() == 1 &&
           (state.switches.compact || state.list != nullptr || !state.tool.title.empty());
}

void draw_tools(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input) {
    const bool shown = !state.sides.empty() && state.switches.overlay;
    if (shown && is_compact(state) && !state.switches.presenting)
        draw_compact_status(theme, layout, state);
    if (state.list != nullptr) draw_list(theme, layout, state, input);
    const bool needs_card = !state.tool.title.empty() && !(state.wipe && state.switches.presenting);
    if (shown && needs_card) draw_tool(theme, layout, state, input);
    if (shown && state.view.camera.orthographic) draw_scale_bar(theme, layout, state);
}

void draw_for_a_room(const Theme& theme, CardLayout& layout, const OverlayState& state) {
    if (state.sides.size() == 1) {
        draw_rate(theme, layout, state);
    } else if (state.results.empty()) {
        draw_ratio(theme, layout, state);
    }
    if (state.view.mode == Mode::cost) draw_heat_legend(theme, layout, false);
}

/// The cards that describe the picture; a small window keeps only those that matter most.
void draw_instruments(const Theme& theme, CardLayout& layout, const OverlayState& state,
                      Input& input) {
    if (state.switches.presenting) return draw_for_a_room(theme, layout, state);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool racing = state.sides.size() > 1;
    const bool roomy = window.x >= 56 * theme.em && window.y >= 30 * theme.em;
    const bool full = !is_compact(state);
    if (full && !racing) draw_status(theme, layout, state);
    if (state.view.mode == Mode::cost) draw_heat_legend(theme, layout, racing || !roomy);
    if (racing) draw_ratio(theme, layout, state);
    if (full && roomy && state.switches.graph && state.tool.sides.empty())
        draw_graph(theme, layout, state);
    if (full && roomy && !racing) draw_model(theme, layout, state);
    if (!racing && window.x >= 40 * theme.em) draw_gizmo(theme, layout, state, input);
}

}  // namespace

struct Overlay::Context {
    explicit Context(float text_height) : theme(text_height) {}

    ImGuiOwner imgui = make_imgui();
    Theme theme;
    Coverage atlas = build_atlas();
    CardLayout layout;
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

bool Overlay::update(const OverlayState& state, Size window) {
    constexpr float presenting_scale = 1.2F;
    const float text_height =
        std::round(text_height_for(window) * (state.switches.presenting ? presenting_scale : 1));
    if (!context_ || context_->theme.em != text_height) {
        context_.reset();
        context_ = std::make_unique<Context>(text_height);
    }
    if (std::exchange(window_, window) != window) vertices_.clear();
    ImGui::SetCurrentContext(context_->imgui.get());
    // A card takes its size from the pass before, and its wrapped text from the pass before that.
    // A new size may then move other cards, or change their room.
    for (int pass = 0; pass < 3 || (pass < 10 && !context_->layout.settled()); ++pass)
        lay_out(state);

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

void Overlay::lay_out(const OverlayState& state) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window_.width), static_cast<float>(window_.height)};
    io.MousePos = {pointer_.x, pointer_.y};
    io.MouseDown[ImGuiMouseButton_Left] = pressed_;
    io.MouseWheel = std::exchange(wheel_, 0.0F);
    ImGui::NewFrame();
    has_mouse_ = io.WantCaptureMouse;

    const Theme& theme = context_->theme;
    CardLayout& layout = context_->layout;
    layout.clear({glm::vec2(theme.em), glm::vec2(window_.width, window_.height) - theme.em},
                 2 * theme.gap);
    annotates_ = !state.tool.annotations.empty();
    draw_annotations(theme, state);
    draw_close_ups(theme, state);
    draw_cards(state);
    ImGui::Render();
}

void Overlay::draw_cards(const OverlayState& state) {
    const Theme& theme = context_->theme;
    CardLayout& layout = context_->layout;
    const ImGuiIO& io = ImGui::GetIO();
    const bool help = state.switches.help;
    const bool presenting = state.switches.presenting;
    const bool shown = !state.sides.empty() && state.switches.overlay;
    const bool panel = !help && state.switches.panel;
    const bool results = !help && !state.results.empty();
    // In the order of their claims to room.
    if (results && !panel) draw_results(theme, layout, state.results);
    if (shown && !help && state.sides.size() > 1) draw_racers(theme, layout, state);
    if (shown && !presenting && io.DisplaySize.x >= 28 * theme.em)
        draw_buttons(theme, layout, input_);
    if (help) draw_help(theme, layout, state.keymap);
    if (panel) draw_settings(theme, layout, state, settings_page_, input_);
    if (results && panel) draw_results(theme, layout, state.results);
    if (!help) draw_tools(theme, layout, state, input_);
    // A tool's card takes the caption's place. The caption says all that the wipe's would.
    if (shown && !help && presenting && (state.tool.title.empty() || state.wipe))
        draw_caption(theme, layout, state);
    if (shown && !help && !presenting && state.timeline.clips() > 0 &&
        io.DisplaySize.y >= 20 * theme.em) {
        if (const auto seconds = draw_timeline(theme, layout, state, input_)) scrubbed_ = seconds;
    }
    draw_messages(theme, layout, state);
    if (shown && !help) draw_instruments(theme, layout, state, input_);
}

}  // namespace twinray::viewer
