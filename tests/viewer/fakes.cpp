#include "tests/viewer/fakes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "app/stopwatch.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

void pause_briefly() {
    std::this_thread::sleep_for(std::chrono::microseconds(300));
}

class FakeEngine final : public Engine {
public:
    FakeEngine(EngineKind kind, FakeDevice& device) : kind_(kind), device_(device) {}

    [[nodiscard]] EngineInfo describe() const override {
        return {std::string(name_of(kind_)), "fake device"};
    }

    FrameStats draw(const FrameRequest& request, Target target,
                    const std::stop_token& stop) override {
        device_.log(request);
        do {
            throw_if_stopped(stop);
            pause_briefly();
        } while (device_.stalled);
        if (device_.fails_to_draw) throw gpu::Error("the device fell off the bus");
        last_ = request;
        if (target.pixels != nullptr) paint(target);
        return {.rays = request.size.area()};
    }

    void read(Target host) const override {
        ++device_.reads;
        paint(host);
    }

    /// Every ray hits, one unit away.
    [[nodiscard]] std::vector<std::optional<ProbeHit>> cast(
        std::span<const Probe> rays) const override {
        return {rays.size(), ProbeHit{.distance = 1}};
    }

private:
    void paint(Target target) const {
        for (int y = 0; y < last_.size.height; ++y) {
            std::fill_n(target.row(y), last_.size.width,
                        y == 0 ? 0xFF000000 : fake_colour(kind_, last_.mode));
        }
    }

    EngineKind kind_;
    FakeDevice& device_;
    FrameRequest last_;
};

Model load_fake(const std::string& source, const LoadOptions& options) {
    const std::string name = std::filesystem::path(source).filename();
    const auto is = [&name](const char* word) { return name.find(word) != std::string::npos; };
    if (is("broken")) throw std::runtime_error(name + ": the file ends too soon");
    options.progress("reading", 0.5F);
    for (; is("endless"); pause_briefly()) throw_if_stopped(options.stop);
    Mesh mesh{
        .positions = {{0, 0, 0}, is("flat") ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), {0, 1, 1}},
        .attributes = std::vector<VertexAttributes>(3, {.normal = {0, 1, 0}}),
        .triangles = {{.corners = {0, 1, 2}}},
        .materials = {Material{}},
        .images = {}};
    return {.scene = std::make_shared<Scene>(std::move(mesh)),
            .name = name,
            .up = options.up.value_or(UpAxis::y),
            .warnings = std::vector<std::string>(is("untextured") ? 1 : 0, "wood.png is missing")};
}

struct FakeFrame final : Frame {
    FakeFrame(Size size, bool interop) : image(size), shared(interop) {}

    [[nodiscard]] Size size() const override { return image.size; }
    [[nodiscard]] bool is_shared() const override { return shared; }
    Target open() override {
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

Pixel fake_colour(EngineKind kind, Mode mode) {
    return (kind == EngineKind::cuda ? 0xFF20C000 : 0xFFC02000) + static_cast<Pixel>(mode) * 16;
}

void FakeDevice::log(const FrameRequest& request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
}

std::vector<FrameRequest> FakeDevice::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

Backends FakeMachine::backends() {
    const auto build = [this](EngineKind kind, const auto& /*scene*/, const auto& /*stop*/) {
        FakeDevice& device = kind == EngineKind::cuda ? cuda : cpu;
        ++device.builds;
        if (device.fails_to_build) throw gpu::Error("out of device memory");
        return std::make_unique<FakeEngine>(kind, device);
    };
    return {.load_model = load_fake,
            .make_engine = build,
            .cuda_status = [this] { return gpu::DeviceStatus{has_cuda ? "" : "no driver"}; },
            .share_buffer = [](unsigned) { return nullptr; }};
}

std::unique_ptr<Frame> FakePresenter::make_frame(Size size, bool for_cuda) {
    return std::make_unique<FakeFrame>(size, for_cuda && has_interop);
}

Image FakePresenter::capture(const Composition& composition) {
    Image screen(window, backdrop);
    for (const Pane& pane : composition.panes) {
        const auto& frame = dynamic_cast<const FakeFrame&>(*pane.frame);
        EXPECT_FALSE(frame.is_open);
        for (int y = 0; y < pane.size.height; ++y) {
            std::fill_n(screen.target().row(y) + pane.position.x, pane.size.width,
                        frame.image.pixels.back());
        }
    }
    return screen;
}

}  // namespace twinray::viewer
