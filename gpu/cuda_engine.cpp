#include "gpu/cuda_engine.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "core/cancel.hpp"
#include "core/shading/picking.hpp"
#include "core/shading/pixels.hpp"
#include "gpu/launch.hpp"
#include "gpu/posed_scene.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {
namespace {

/// A tile is not interrupted, so it takes a refined picture's samples a few at a time.
constexpr int samples_per_pass = 2;

class CudaEngine final : public Engine {
public:
    CudaEngine(std::shared_ptr<const Scene> scene, const std::stop_token& stop)
        : scene_(std::move(scene)), posed_(*scene_, stream_.get(), stop) {
        prepare({.camera = {}, .size = {1, 1}}, stop);
        wait("copying the scene");
        count_memory();
    }

    [[nodiscard]] EngineInfo describe() const override { return {name_, 0, device_bytes_}; }

    FrameStats draw(const FrameRequest& request, ImageView target,
                    const std::stop_token& stop) override {
        select_device();
        sleeps_ = request.sleeps_while_waiting;
        FrameParams frame = prepare(request, stop);
        if (target.pixels == nullptr) {
            target = rows_for(frame.size, output_);
            output_size_ = frame.size;
        }
        FrameStats stats;
        const int end = frame.samples.first + frame.samples.count;
        const int step = frame.shader == ShaderKind::studio_refined ? samples_per_pass : end;
        for (; frame.samples.first < end; frame.samples.first += step) {
            frame.samples.count = std::min(end - frame.samples.first, step);
            draw_pass(frame, target, stop, stats);
        }
        count_memory();
        return stats;
    }

    void read(ImageView host) const override {
        select_device();
        const std::size_t row_bytes = output_size_.width * sizeof(Pixel);
        check(cudaMemcpy2DAsync(host.pixels, host.pitch * sizeof(Pixel), output_.as<Pixel>(),
                                row_bytes, row_bytes, output_size_.height, cudaMemcpyDeviceToHost,
                                stream_.get()),
              "reading a frame");
        wait("reading a frame");
    }

    [[nodiscard]] std::vector<std::optional<PickHit>> cast(
        std::span<const PickRay> rays) const override {
        select_device();
        const std::scoped_lock lock(posing_);
        return pick(*scene_, posed_.pose(), rays, [&](auto in_scene, auto hits) {
            cudaStream_t stream = cast_stream_.get();
            auto* found = cast_hits_.reserve<Hit<float>>(hits.size());
            check(cudaStreamWaitEvent(stream, posed_event_.get()), "picking");
            launch_cast(frame_, posed_.bvh(), cast_rays_.upload(in_scene, stream), hits.size(),
                        found, stream);
            check(cudaMemcpyAsync(hits.data(), found, hits.size_bytes(), cudaMemcpyDeviceToHost,
                                  stream),
                  "picking");
            check(cudaStreamSynchronize(stream), "picking");
        });
    }

private:
    FrameParams prepare(const FrameRequest& request, const std::stop_token& stop) {
        check_size(request.size);
        const Pixel* sky = request.is_studio() ? sky_for(request) : nullptr;
        const std::scoped_lock lock(posing_);
        if (posed_.update(request.pose, stop))
            check(cudaEventRecord(posed_event_.get(), stream_.get()), "posing the scene");
        return frame_ = make_frame_params(request, *scene_, posed_.pose(), posed_.view(), sky);
    }

    static ImageView rows_for(Size size, Buffer& buffer) {
        return {buffer.reserve<Pixel>(size.area()), size.width};
    }

    /// Draws every tile once, in as many launches as the budget asks for: one, for ordinary frames.
    void draw_pass(const FrameParams& frame, ImageView target, const std::stop_token& stop,
                   FrameStats& stats) {
        const bool smooths = frame.mode == Mode::mlaa;
        const Schedule schedule = schedule_for(frame.size);
        const std::size_t sums =
            frame.shader == ShaderKind::studio_refined
                ? Size{region_side, region_side}.area() * schedule.regions * sums_per_pixel
                : 0;
        TraceLaunch job{.bvh = posed_.bvh(),
                        .target = smooths ? rows_for(frame.size, unsmoothed_) : target,
                        .kept_sums = sums_.reserve<float>(sums),
                        .schedule = schedule,
                        .resumes = false};
        auto* edges =
            edges_.reserve<std::uint32_t>(smooths ? mlaa::Edges::words_for(frame.size) : 0);
        do {
            throw_if_stopped(stop);
            const auto start = std::chrono::steady_clock::now();
            launch_trace(frame, job, stream_.get());
            launch_review(schedule, stream_.get());
            // Queued before the trace is known to be whole, which saves ordinary frames a round
            // trip.
            if (smooths)
                launch_mlaa(job.target, frame.size, {frame.size, edges}, target, stream_.get());
            wait("tracing a frame");
            const std::chrono::duration<double, std::milli> took =
                std::chrono::steady_clock::now() - start;
            stats.launches += 1;
            stats.longest_launch_ms = std::max(stats.longest_launch_ms, took.count());
            if (report_->gave_up) {
                throw DeviceError(
                    "CUDA gave up: so many triangles overlap that a few pixels would outlast a "
                    "display's watchdog");
            }
            job.resumes = report_->tiles_waiting;
        } while (job.resumes);
        stats.rays += report_->rays;
    }

    /// Keeps the last frame's order, unless the size is new or that frame was cancelled.
    Schedule schedule_for(Size size) {
        const int across = pieces_to_cover(size.width, region_side);
        const int regions = across * (pieces_to_cover(size.height, region_side));
        const Schedule schedule{across,
                                regions,
                                records_.reserve<RegionRecord>(regions),
                                order_.reserve<RegionPlace>(regions),
                                state_.reserve<LaunchState>(1),
                                report_.get()};
        if (size != scheduled_size_ || report_->tiles_waiting) {
            records_.clear(stream_.get());
            state_.clear(stream_.get());
            launch_review(schedule, stream_.get());
            scheduled_size_ = size;
        }
        return schedule;
    }

    const Pixel* sky_for(const FrameRequest& request) {
        if (const auto& wanted = environment_of(request); environment_ != wanted) {
            sky_.upload(std::span(wanted->texels), stream_.get());
            environment_ = wanted;
        }
        return sky_.as<Pixel>();
    }

    /// CUDA keeps the choice of device for each thread.
    void select_device() const { check(cudaSetDevice(device_), "starting"); }

    void wait(std::string_view doing) const {
        if (!sleeps_) return check(cudaStreamSynchronize(stream_.get()), doing);
        check(cudaEventRecord(finished_.get(), stream_.get()), doing);
        check(cudaEventSynchronize(finished_.get()), doing);
    }

    void count_memory() {
        device_bytes_ = posed_.bytes() + sky_.bytes() + output_.bytes() + unsmoothed_.bytes() +
                        edges_.bytes() + sums_.bytes();
    }

    int device_ = chosen_device();
    std::string name_ = device_status().name;
    Stream stream_ = make_stream();
    Event finished_ = make_blocking_event();
    bool sleeps_ = false;
    std::shared_ptr<const Scene> scene_;
    /// Keeps these two from changing under `cast`.
    mutable std::mutex posing_;
    PosedScene posed_;
    FrameParams frame_{};
    Event posed_event_ = make_blocking_event();

    Buffer records_, order_, state_;
    Size scheduled_size_;
    Owner<LaunchReport*, cudaFreeHost> report_ = make_mapped<LaunchReport>();

    std::shared_ptr<const Environment> environment_;
    Buffer sky_, output_, unsmoothed_, edges_, sums_;
    Size output_size_;
    std::atomic<std::size_t> device_bytes_ = 0;

    Stream cast_stream_ = make_stream();

    mutable Buffer cast_rays_, cast_hits_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop) {
    if (!device_status().usable()) throw DeviceError(device_status().problem);
    check(cudaSetDevice(chosen_device()), "starting");
    return std::make_unique<CudaEngine>(scene, stop);
}

}  // namespace twinray::gpu
