#include "gpu/cuda_engine.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include <functional>
#include "core/cancel.hpp"
#include "core/film/exposure.hpp"
#include "core/film/overpainter.hpp"
#include "core/shading/frame_arrays.hpp"
#include "core/shading/picking.hpp"
#include "gpu/cuda_inspector.hpp"
#include "gpu/film_device.hpp"
#include "gpu/frame_launcher.hpp"
#include "gpu/launch.hpp"
#include "gpu/posed_scene.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {
namespace {

class CudaEngine final : public Engine {
public:
    CudaEngine(std::shared_ptr<const Scene> scene, const std::stop_token& stop)
        : scene_(std::move(scene)), posed_(*scene_, stream_.get(), stop) {
        prepare({.camera = {}, .size = {1, 1}}, stop);
        wait("copying the scene");
        count_memory();
    }

    [[nodiscard]] EngineInfo describe() const override {
        return {name_, 0, device_bytes_, has_quick_tree_};
    }

    void finish_tree(const std::stop_token& stop) override {
        select_device();
        posed_.wait_for_finished_tree(stop);
        const std::scoped_lock lock(posing_);
        update(posed_.pose().request, stop);
        count_memory();
    }

    FrameStats draw(const FrameRequest& request, ImageView target,
                    const std::stop_token& stop) override {
        select_device();
        // One picture would be done before a better tree. The heat map shows the tree itself.
        if (std::exchange(has_drawn_, true)) posed_.start_finished_tree();
        if (request.mode == Mode::cost) posed_.wait_for_finished_tree(stop);
        film_.put_aside();
        develops_on_read_ = false;
        const float exposure =
            meter_.exposure_for(request, std::bind_front(&CudaEngine::meter, this, stop));
        FrameParams frame = prepare(request, stop);
        frame.studio.exposure = exposure;
        const bool keeps_pixels = target.pixels == nullptr;
        if (keeps_pixels) {
            target = {output_.reserve<Pixel>(frame.size.area()), frame.size.width};
            output_size_ = frame.size;
        }
        const bool has_film = frame.traces_paths();
        const bool sleeps = request.sleeps_while_waiting;
        overpainter_.prepare(frame, [&](const FrameParams& mask, ImageView to) {
            meter_launcher_.draw(mask, posed_, to, {}, sleeps, stop);
        });
        const FrameStats stats =
            launcher_.draw(frame, posed_, target,
                           has_film ? film_.open(request, frame) : SampleMeans(), sleeps, stop);
        if (has_film) film_.close(posed_.pose());
        develops_on_read_ = has_film && keeps_pixels && !frame.is_live;
        if (!develops_on_read_) finish(target, sleeps);
        count_memory();
        return stats;
    }

    void read(ImageView host) const override {
        select_device();
        if (std::exchange(develops_on_read_, false))
            finish({output_.as<Pixel>(), output_size_.width}, false);
        const std::size_t row_bytes = output_size_.width * sizeof(Pixel);
        check(cudaMemcpy2DAsync(host.pixels, host.pitch * sizeof(Pixel), output_.as<Pixel>(),
                                row_bytes, row_bytes, output_size_.height, cudaMemcpyDeviceToHost,
                                stream_.get()),
              "reading a frame");
        wait("reading a frame");
    }

    void read_linear(std::span<glm::vec4> host) const override {
        select_device();
        Buffer staging;
        read_film(film_, staging, host);
    }

    [[nodiscard]] std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const override {
        select_device();
        const std::scoped_lock lock(posing_);
        return pick(*scene_, posed_.pose(), frame_.section, rays,
                    std::bind_front(&CudaEngine::cast_in_scene, this));
    }

    std::unique_ptr<Inspector> inspect(const FrameRequest& request,
                                       const std::stop_token& stop) override {
        select_device();
        posed_.wait_for_finished_tree(stop);
        return make_inspector(*scene_, posed_, request, prepare(request, stop), stream_.get());
    }

private:
    FrameParams prepare(const FrameRequest& request, const std::stop_token& stop) {
        check_size(request.size);

        const std::scoped_lock lock(posing_);
        update(request.pose, stop);
        return frame_ =
                   make_frame_params(request, *scene_, posed_.pose(), posed_.view(), frame_arrays_);
    }

    /// What follows the tracing of a frame.
    void finish(ImageView target, bool sleeps) const {
        if (frame_.traces_paths()) launcher_.develop(frame_, film_, target, sleeps);
        if (overpainter_.paint(target)) wait("finishing a frame");
    }

    /// The caller holds `posing_`.
    void update(const PoseRequest& pose, const std::stop_token& stop) {
        if (posed_.update(pose, stop))
            check(cudaEventRecord(posed_event_.get(), stream_.get()), "posing the scene");
        has_quick_tree_ = posed_.has_quick_tree();
    }

    /// An `ExposureMeter::Trace`.
    std::vector<glm::vec4> meter(const std::stop_token& stop, const FrameRequest& request,
                                 bool panoramic) {
        FrameParams frame = prepare(request, stop);
        frame.panoramic = panoramic;
        Film film(*scene_, meter_device_);
        meter_launcher_.draw(frame, posed_, {}, film.open(request, frame), false, stop);
        film.close(posed_.pose());
        std::vector<glm::vec4> light(frame.size.area());
        read_film(film, metered_, light);
        return light;
    }

    void read_film(Film& film, Buffer& staging, std::span<glm::vec4> host) const {
        film.develop(std::span(staging.reserve<glm::vec4>(host.size()), host.size()));
        check(cudaMemcpyAsync(host.data(), staging.as<glm::vec4>(), host.size_bytes(),
                              cudaMemcpyDeviceToHost, stream_.get()),
              "reading a film");
        wait("reading a film");
    }

    void cast_in_scene(std::span<const Ray<float>> rays, std::span<Hit<float>> hits) const {
        constexpr std::string_view picking = "picking";
        cudaStream_t stream = cast_stream_.get();
        const Ray<float>* asked = cast_rays_.upload(rays, stream);
        auto* found = cast_hits_.reserve<Hit<float>>(hits.size());
        check(cudaStreamWaitEvent(stream, posed_event_.get()), picking);
        Checkpoint* checkpoints = nullptr;
        do {
            *cast_unfinished_ = false;
            launch_cast(frame_, posed_.bvh(), asked, hits.size(), found, checkpoints,
                        cast_unfinished_.get(), stream);
            check(cudaMemcpyAsync(hits.data(), found, hits.size_bytes(), cudaMemcpyDeviceToHost,
                                  stream),
                  picking);
            check(cudaStreamSynchronize(stream), picking);
            if (*cast_unfinished_ && checkpoints == nullptr) {
                checkpoints = cast_checkpoints_.reserve<Checkpoint>(hits.size());
                cast_checkpoints_.clear(stream);
            }
        } while (*cast_unfinished_);
    }

    /// CUDA keeps the choice of device for each thread.
    void select_device() const { check(cudaSetDevice(device_), "starting"); }

    void wait(std::string_view doing) const { check(cudaStreamSynchronize(stream_.get()), doing); }

    void count_memory() {
        device_bytes_ = posed_.bytes() + frame_buffers_[FrameArrays::sky].bytes() +
                        output_.bytes() + launcher_.bytes() + film_device_.bytes();
    }

    int device_ = chosen_device();
    std::string name_ = device_status().name;
    Stream stream_ = make_stream();

    std::shared_ptr<const Scene> scene_;
    /// Keeps these two from changing under `cast`.
    mutable std::mutex posing_;
    PosedScene posed_;
    FrameParams frame_{};
    Event posed_event_ = make_blocking_event();

    // Reading finishes a refined picture.
    mutable bool develops_on_read_ = false;
    mutable FrameLauncher launcher_{stream_.get()};
    CudaFilmDevice film_device_{stream_.get()};
    mutable Overpainter overpainter_{film_device_};
    mutable Film film_{*scene_, film_device_};

    // The meter's and the selection's pictures disturb neither the film nor the order of the
    // frames' regions.
    ExposureMeter meter_{*scene_};
    FrameLauncher meter_launcher_{stream_.get()};
    CudaFilmDevice meter_device_{stream_.get()};
    Buffer metered_;

    std::array<Buffer, FrameArrays::slot_count> frame_buffers_;
    FrameArrays frame_arrays_{[this](FrameArrays::Slot slot, auto bytes) {
        return frame_buffers_[slot].upload(bytes, stream_.get());
    }};
    Buffer output_;
    Size output_size_;
    bool has_drawn_ = false;
    std::atomic<std::size_t> device_bytes_ = 0;
    std::atomic<bool> has_quick_tree_ = false;

    Stream cast_stream_ = make_stream();

    mutable Buffer cast_rays_, cast_hits_, cast_checkpoints_;
    Owner<bool*, cudaFreeHost> cast_unfinished_ = make_mapped<bool>();
};

}  // namespace

std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop) {
    if (!device_status().usable()) throw DeviceError(device_status().problem);
    check(cudaSetDevice(chosen_device()), "starting");
    return std::make_unique<CudaEngine>(scene, stop);
}

}  // namespace twinray::gpu
