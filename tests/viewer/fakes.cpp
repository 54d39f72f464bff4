#include "tests/viewer/fakes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "app/support/clock.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

void pause_briefly() {
    std::this_thread::sleep_for(std::chrono::microseconds(300));
}

class FakeEngine final : public Engine {
public:
    FakeEngine(FakeKind kind, FakeDevice& device) : kind_(kind), device_(device) {}

    [[nodiscard]] EngineInfo describe() const override { return {"fake device"}; }

    FrameStats draw(const FrameRequest& request, ImageView target,
                    const std::stop_token& stop) override {
        device_.log(request);
        do {
            throw_if_stopped(stop);
            pause_briefly();
        } while (device_.stalled);
        if (device_.fails_to_draw)
            throw DeviceError("the device fell off the bus", device_.fails_for_good);
        last_ = request;
        if (target.pixels != nullptr) paint(target);
        return {.rays = request.size.area()};
    }

    void read(ImageView host) const override {
        ++device_.reads;
        paint(host);
    }

    void read_linear(std::span<glm::vec4> /*host*/) const override {
        ADD_FAILURE() << "the viewer reads no linear light";
    }

    /// Every ray hits the first part, one unit away.
    [[nodiscard]] std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const override {
        return {rays.size(), PickHit{.distance = 1}};
    }

private:
    void paint(ImageView target) const {
        for (int y = 0; y < last_.size.height; ++y) {
            std::fill_n(target.row(y), last_.size.width,
                        y == 0 ? 0xFF000000 : fake_colour(kind_, last_.mode));
        }
    }

    FakeKind kind_;
    FakeDevice& device_;
    FrameRequest last_;
};

Model load_fake(const std::string& source, const LoadOptions& options) {
    const std::string name = std::filesystem::path(source).filename();
    const auto is = [&name](const char* word) { return name.find(word) != std::string::npos; };
    if (is("broken")) throw std::runtime_error(name + ": the file ends too soon");
    if (options.progress) options.progress("reading", 0.5F);
    for (; is("endless"); pause_briefly()) throw_if_stopped(options.stop);
    Mesh mesh;
    mesh.positions = {{0, 0, 0}, is("flat") ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), {0, 1, 1}};
    mesh.attributes.assign(3, {.normal = {0, 1, 0}});
    mesh.triangles = {{.corners = {0, 1, 2}}};
    SceneGraph graph;
    graph.materials.emplace_back();
    graph.add("body", mesh);
    if (is("animated")) {
        graph.add("arm", mesh).transform.translation.x = 10;
        for (const auto& [clip, seconds] : {std::pair{"wave", 2.0}, {"nod", 0.5}}) {
            graph.clips.push_back(
                {clip, {{.node = 1, .times = {0, seconds}, .values = {10, 0, 0, 10, 0.1, 0}}}});
        }
    }
    if (is("room")) {
        graph.cameras.push_back({"view", static_cast<std::uint32_t>(graph.nodes.size()), 1});
        graph.nodes.push_back({.transform = {.translation = {0.5, 0.5, 0.5}}});
    }
    return {.scene = std::make_shared<Scene>(std::move(graph), SceneOptions{options.animated}),
            .name = name,
            .up = options.up.value_or(UpAxis::y),
            .warnings = std::vector<std::string>(is("untextured") ? 1 : 0, "wood.png is missing")};
}

struct FakeFramebuffer final : Framebuffer {
    FakeFramebuffer(Size size, bool interop) : image(size), shared(interop) {}

    [[nodiscard]] Size size() const override { return image.size; }
    [[nodiscard]] bool is_shared() const override { return shared; }
    ImageView open() override {
        is_open = true;
        return image.target();
    }
    void close() override { is_open = false; }

    Image image;
    bool shared;
    bool is_open = false;
};

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    for (const Stopwatch watch; watch.seconds() < 120; pause_briefly()) {
        if (condition()) return true;
    }
    return false;
}

Pixel fake_colour(FakeKind kind, Mode mode) {
    return (kind == FakeKind::cuda ? 0xFF20C000 : 0xFFC02000) + static_cast<Pixel>(mode) * 16;
}

void FakeDevice::log(const FrameRequest& request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
}

std::vector<FrameRequest> FakeDevice::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

Settings FakeMachine::settings_for(Settings settings) {
    const auto maker = [](FakeKind kind, FakeDevice& device) {
        return [kind, &device](const auto& scene, const auto& /*stop*/) {
            ++device.builds;
            device.has_animated_scene = scene->animated;
            if (device.fails_to_build) throw DeviceError("out of device memory");
            return std::make_unique<FakeEngine>(kind, device);
        };
    };
    types[0] = {"cpu", "CPU", maker(FakeKind::cpu, cpu)};
    types[1] = {"cuda", "CUDA", maker(FakeKind::cuda, cuda),
                [this] { return DeviceStatus{has_cuda ? "" : "no driver"}; },
                [](unsigned) { return nullptr; }};
    settings.engines = types;
    settings.load_model = load_fake;
    return settings;
}

std::unique_ptr<Framebuffer> FakePresenter::make_framebuffer(Size size, const BufferSharer& share) {
    return std::make_unique<FakeFramebuffer>(size, share && has_interop);
}

Image FakePresenter::capture(const Composition& composition) {
    Image screen(window, backdrop);
    for (const Pane& pane : composition.panes) {
        const auto& frame = dynamic_cast<const FakeFramebuffer&>(*pane.frame);
        EXPECT_FALSE(frame.is_open);
        for (int y = 0; y < pane.size.height; ++y) {
            std::fill_n(screen.target().row(pane.position.y + y) + pane.position.x, pane.size.width,
                        frame.image.pixels.back());
        }
    }
    return screen;
}

}  // namespace twinray::viewer
