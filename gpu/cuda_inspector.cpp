#include "gpu/cuda_inspector.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "core/inspection/brute_force.hpp"
#include "core/inspection/follow.hpp"
#include "core/inspection/work_map.hpp"
#include "core/scene/deformed_copies.hpp"
#include "core/shading/frame_arrays.hpp"
#include "gpu/film_device.hpp"
#include "gpu/frame_launcher.hpp"
#include "gpu/packed_bvh.hpp"

namespace twinray::gpu {
namespace {

class CudaInspector final : public Inspector {
public:
    CudaInspector(const Scene& scene, const PosedScene& posed, FrameRequest request,
                  const FrameParams& frame, cudaStream_t stream)
        : scene_(scene),
          posed_(posed),
          request_(std::move(request)),
          frame_(frame),
          stream_(stream) {}

    std::vector<FollowedRay> follow(glm::ivec2 pixel) override {
        const Pose& pose = posed_.pose();
        SceneView view = view_of(scene_, [](const auto& array) { return array.data(); });
        view.transforms = pose.transforms.data();
        if (posed_.view().hidden_faces != nullptr) view.hidden_faces = pose.hidden_faces.data();
        std::optional<DeformedCopies> copies;
        if (const IndexRange faces = scene_.deformed_faces; faces.count > 0) {
            const DeformedArrays deformed = copies.emplace(scene_).pose_vertices(scene_, pose.rig);
            for (std::uint32_t face = faces.first; face < faces.end(); ++face)
                std::ignore = deformed.pose_face(face);
            copies->show_in(view);
        }
        FrameArrays arrays;
        const FrameParams on_host = make_frame_params(request_, scene_, pose, view, arrays);
        return follow_pixel(scene_, pose, on_host, pixel,
                            std::bind_front(&CudaInspector::trace_logged, this));
    }

    TreeOutline outline_tree() override {
        const HostTrees trees = posed_.download_trees();
        TreeOutline outline = outline_of(scene_, posed_.pose(), trees.root(),
                                         std::bind_front(&HostTrees::read_node, &trees));
        outline.width = 2;
        outline.bytes = posed_.tree_bytes();
        return outline;
    }

    WorkMap map_work(const std::stop_token& stop) override {
        WorkMap map{
            frame_.size, {tile_columns, tile_rows}, tile_columns * tile_rows, multiprocessors()};
        const Size regions{pieces_to_cover(frame_.size.width, region_side),
                           pieces_to_cover(frame_.size.height, region_side)};
        const std::size_t warps = regions.area() * tiles_per_region;
        CudaFilmDevice device(stream_);
        Film film(scene_, device);
        const SampleMeans means =
            frame_.traces_paths() ? film.open(request_, frame_) : SampleMeans();
        Buffer pixels;
        const ImageView target{pixels.reserve<Pixel>(frame_.size.area()), frame_.size.width};
        Buffer records;
        FrameLauncher launcher(stream_);
        const auto draw = [&](bool counts_lanes) {
            const WarpWatch watch{records.reserve<WarpRecord>(warps), counts_lanes};
            records.clear(stream_);
            launcher.draw(frame_, posed_, target, means, true, stop, watch);
            return download(watch.records, warps, stream_);
        };
        const std::vector<WarpRecord> counted = draw(true);
        const std::vector<WarpRecord> timed = draw(false);
        const float cycles_per_microsecond =
            static_cast<float>(device_attribute(cudaDevAttrClockRate)) / 1000;
        const Size grid = map.grid();
        map.cells.resize(grid.area());
        for (int i = 0; i < static_cast<int>(warps); ++i) {
            const int region = i / tiles_per_region;
            const glm::ivec2 corner =
                glm::ivec2(region % regions.width, region / regions.width) * region_side +
                tile_in_region(i % tiles_per_region);
            const glm::ivec2 place = corner / glm::ivec2(tile_columns, tile_rows);
            if (place.x >= grid.width || place.y >= grid.height) continue;
            map.cells[place.y * grid.width + place.x] = {
                static_cast<int>(timed[i].multiprocessor),
                static_cast<float>(timed[i].cycles) / cycles_per_microsecond,
                {std::uint64_t{counted[i].tests} * map.lanes, counted[i].active_lanes}};
        }
        return map;
    }

    BruteForceSample test_without_tree() override {
        constexpr std::size_t rays_per_multiprocessor = 1024;
        const std::vector<Ray<float>> rays =
            sample_camera_rays(frame_, rays_per_multiprocessor * multiprocessors());
        const std::size_t triangles =
            std::min(scene_.faces.size(), BruteForceSample::most_triangles);
        const std::vector<TrianglePair> pairs = pair_first_faces(scene_, triangles);
        Buffer device_rays;
        Buffer device_pairs;
        Buffer hits;
        device_rays.upload(std::span(rays), stream_);
        device_pairs.upload(std::span(pairs), stream_);
        hits.reserve<unsigned>(1);
        const auto test = [&](std::size_t pair_count) {
            hits.clear(stream_);
            launch_every_pair({device_pairs.as<TrianglePair>(), pair_count},
                              {device_rays.as<Ray<float>>(), rays.size()}, hits.as<unsigned>(),
                              stream_);
            return download(hits.as<unsigned>(), 1, stream_)[0];
        };
        test(0);  // The copies and the loading of the kernel are not to be timed.
        const auto start = std::chrono::steady_clock::now();
        const unsigned found = test(pairs.size());
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        return {rays.size(), triangles, found, took.count()};
    }

private:
    Hit<float> trace_logged(const Ray<float>& ray, Query query, Sight sight, TestLog& log) {
        auto* trace = logged_.reserve<LoggedTrace>(1);
        logged_.clear(stream_);
        do {
            launch_logged_trace(frame_, posed_.bvh(), ray, query, sight, trace, stream_);
        } while (download(&trace->unfinished, 1, stream_)[0] != 0);
        const std::vector<LoggedTrace> done = download(trace, 1, stream_);
        log = done[0].log;
        return done[0].hit;
    }

    const Scene& scene_;
    const PosedScene& posed_;
    FrameRequest request_;
    FrameParams frame_;
    cudaStream_t stream_;
    Buffer logged_;
};

}  // namespace

std::unique_ptr<Inspector> make_inspector(const Scene& scene, const PosedScene& posed,
                                          const FrameRequest& request, const FrameParams& frame,
                                          cudaStream_t stream) {
    return std::make_unique<CudaInspector>(scene, posed, request, frame, stream);
}

}  // namespace twinray::gpu
