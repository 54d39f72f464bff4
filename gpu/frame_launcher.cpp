#include "gpu/frame_launcher.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include <bit>
#include "core/cancel.hpp"
#include "core/shading/pixels.hpp"

namespace twinray::gpu {
namespace {

constexpr std::string_view tracing = "tracing a frame";

/// As many as surely run at once.
std::size_t tiles_per_batch() {
    constexpr int warps_per_multiprocessor = 16;
    return std::size_t{warps_per_multiprocessor} * multiprocessors();
}

/// Indoors every pixel has a long path, and long runs keep more threads busy, while there are
/// several for each warp of the device. From outside, a few slow runs would hold up the frame.
int run_for(const FrameParams& frame, const Bounds& scene) {
    if (!frame.traces_paths() || frame.orthographic || scene.distance_to(frame.eye) > 0) return 1;
    constexpr std::size_t runs_per_warp = 3;
    const std::size_t tiles = frame.size.area() / (std::size_t{tile_columns} * tile_rows);
    return static_cast<int>(std::bit_floor(
        std::clamp<std::size_t>(tiles / (runs_per_warp * tiles_per_batch()), 1, longest_run)));
}

}  // namespace

FrameStats FrameLauncher::draw(FrameParams frame, const PosedScene& scene, ImageView target,
                               const SampleMeans& film, bool sleeps, const std::stop_token& stop,
                               WarpWatch watch) {
    const TraceLaunch job{.bvh = scene.bvh(),
                          .target = before_mlaa(frame, target),
                          .film = film,
                          .schedule = schedule_for(frame.size),
                          .run = run_for(frame, scene.pose().bounds),
                          .resumes = false,
                          .watch = watch};
    FrameStats stats;
    const int end = frame.samples.first + frame.samples.count;
    // One sample at a time: a tile is not interrupted, and may have to be drawn again.
    const int step = frame.traces_paths() ? 1 : end;
    for (; frame.samples.first < end; frame.samples.first += step) {
        frame.samples.count = std::min(end - frame.samples.first, step);
        Pass pass{frame, job, target, sleeps, stop, stats};
        do {
            run_launch(pass);
            pass.job.resumes = true;
        } while (report_->tiles_waiting);
        if (report_->tiles_suspended) finish_suspended_tiles(pass);
        stats.rays += report_->rays;
    }
    return stats;
}

void FrameLauncher::develop(const FrameParams& frame, Film& film, ImageView target, bool sleeps) {
    film.develop(before_mlaa(frame, target));
    queue_mlaa(frame, target);
    if (sleeps) return wait_asleep();
    check(cudaStreamSynchronize(stream_), tracing);
}

/// Where pixels go first, on their way to `target`.
ImageView FrameLauncher::before_mlaa(const FrameParams& frame, ImageView target) {
    if (frame.mode != Mode::mlaa) return target;
    return {unsmoothed_.reserve<Pixel>(frame.size.area()), frame.size.width};
}

void FrameLauncher::queue_mlaa(const FrameParams& frame, ImageView target) {
    if (frame.mode != Mode::mlaa) return;
    auto* words = edges_.reserve<std::uint32_t>(mlaa::Edges::words_for(frame.size));
    launch_mlaa(before_mlaa(frame, target), frame.size, {frame.size, words}, target, stream_);
}

/// Keeps the last frame's order, unless the size is new or that frame was cancelled.
Schedule FrameLauncher::schedule_for(Size size) {
    const int across = pieces_to_cover(size.width, region_side);
    const int regions = across * pieces_to_cover(size.height, region_side);
    const Schedule schedule{across,
                            regions,
                            records_.reserve<RegionRecord>(regions),
                            order_.reserve<RegionPlace>(regions),
                            state_.reserve<LaunchState>(1),
                            report_.get()};
    if (size != scheduled_size_ || report_->tiles_waiting || report_->tiles_suspended) {
        records_.clear(stream_);
        state_.clear(stream_);
        launch_review(schedule, ++reviews_, stream_);
        scheduled_size_ = size;
    }
    return schedule;
}

void FrameLauncher::run_launch(const Pass& pass) {
    throw_if_stopped(pass.stop);
    const auto start = std::chrono::steady_clock::now();
    launch_trace(pass.frame, pass.job, stream_);
    // Queued before the trace is known to be whole, which saves ordinary frames a round trip.
    if (!pass.job.film.light.exists()) queue_mlaa(pass.frame, pass.target);
    launch_review(pass.job.schedule, ++reviews_, stream_);
    wait_for_review(pass.sleeps);

    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    pass.stats.launches += 1;
    pass.stats.longest_launch_ms = std::max(pass.stats.longest_launch_ms, took.count());
}

void FrameLauncher::finish_suspended_tiles(Pass& pass) {
    const std::vector<unsigned> tiles = suspended_tiles(pass.job.schedule);
    const std::size_t most = tiles_per_batch();
    for (std::size_t first = 0; first < tiles.size(); first += most) {
        const auto batch = std::span(tiles).subspan(first, std::min(most, tiles.size() - first));
        pass.job.suspended = {suspended_.upload(batch, stream_), batch.size()};
        pass.job.checkpoints =
            checkpoints_.reserve<Checkpoint>(batch.size() * tile_columns * tile_rows);
        checkpoints_.clear(stream_);
        const std::size_t later = tiles.size() - first - batch.size();
        do {
            run_launch(pass);
        } while (report_->tiles_suspended && suspended_tiles(pass.job.schedule).size() > later);
    }
}

std::vector<unsigned> FrameLauncher::suspended_tiles(const Schedule& schedule) {
    const std::vector<RegionRecord> records = download(schedule.records, schedule.regions, stream_);
    std::vector<unsigned> tiles;
    for (unsigned tile = 0; tile < records.size() * tiles_per_region; ++tile) {
        if ((records[tile / tiles_per_region].suspended_tiles >> tile % tiles_per_region & 1) != 0)
            tiles.push_back(tile);
    }
    return tiles;
}

void FrameLauncher::wait_asleep() {
    check(cudaEventRecord(finished_.get(), stream_), tracing);
    check(cudaEventSynchronize(finished_.get()), tracing);
}

/// The report comes once the pixels are finished. The rest of the review is for the next frame.
void FrameLauncher::wait_for_review(bool sleeps) {
    if (sleeps) return wait_asleep();
    constexpr unsigned looks_per_query = 1 << 16;
    for (unsigned looks = 1; report_->review != reviews_; ++looks) {
        if (looks % looks_per_query != 0) continue;
        if (const cudaError_t status = cudaStreamQuery(stream_); status != cudaErrorNotReady)
            check(status, tracing);
    }
    std::atomic_thread_fence(std::memory_order_acquire);
}

}  // namespace twinray::gpu
