#include "cpu/cpu_inspector.hpp"

#include <atomic>
#include <chrono>
#include <map>

#include "core/film/film.hpp"
#include "core/inspection/brute_force.hpp"
#include "core/inspection/follow.hpp"
#include "core/inspection/tree_outline.hpp"
#include "cpu/film_device.hpp"
#include "cpu/kernels.hpp"
#include "cpu/observation.hpp"

namespace twinray::cpu {
namespace {

template <class Work>
double seconds_taken(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <int width>
class CpuInspector final : public Inspector {
public:
    CpuInspector(const Scene& scene, const PosedScene<width>& posed, FrameRequest request,
                 const FrameParams& frame, ThreadPool& pool)
        : scene_(scene), posed_(posed), request_(std::move(request)), frame_(frame), pool_(pool) {}

    std::vector<FollowedRay> follow(glm::ivec2 pixel) override {
        FrameParams whole = frame_;
        whole.section = {};
        return follow_pixel(scene_, posed_.pose(), frame_, pixel,
                            [&](const Ray<float>& ray, Query query, Sight sight, TestLog& log) {
                                return Kernels<width>::trace_logged(posed_.bvh(), whole, ray, query,
                                                                    sight, log);
                            });
    }

    TreeOutline outline_tree() override {
        const WideBvh<width>& bvh = posed_.bvh();
        const TreeChild root = bvh.tlas != nullptr ? TreeChild{.tree = bvh.tlas} : root_of(0);
        TreeOutline outline = outline_of(scene_, posed_.pose(), root,
                                         std::bind_front(&CpuInspector::read_node, this));
        outline.width = width;
        outline.bytes = posed_.tree_bytes();
        return outline;
    }

    WorkMap map_work(const std::stop_token& stop) override {
        const Blocks blocks(frame_.size);
        WorkMap map{frame_.size, {block_side, block_side}, width, pool_.size()};
        map.cells.resize(blocks.count());
        HostFilmDevice<width> device;
        Film film(scene_, device);
        const SampleMeans means =
            frame_.traces_paths() ? film.open(request_, frame_) : SampleMeans();
        Image picture(frame_.size);
        const auto microseconds_for = [&](int block, Observation* observation) {
            return static_cast<float>(1e6 * seconds_taken([&] {
                                          Kernels<width>::draw_block(
                                              posed_.bvh(), frame_, blocks.corner(block),
                                              picture.target(), means, observation, stop);
                                      }));
        };
        pool_.share(blocks.count(), stop, [&](int block) {
            Observation observation;
            map.cells[block].microseconds = microseconds_for(block, &observation);
            map.cells[block].lanes = observation.lanes;
        });
        pool_.share(blocks.count(), stop, [&](int block) {
            // The observed time is the longer one, unless the system interrupts this thread now.
            WorkCell& cell = map.cells[block];
            cell.microseconds = std::min(cell.microseconds, microseconds_for(block, nullptr));
            cell.worker = tbb::this_task_arena::current_thread_index();
        });
        return map;
    }

    BruteForceSample test_without_tree() override {
        constexpr int tiles_per_thread = 8;
        constexpr int rays_per_tile = 64;
        const int tiles = tiles_per_thread * pool_.size();
        const std::vector<Ray<float>> rays =
            sample_camera_rays(frame_, std::size_t{rays_per_tile} * tiles);
        const std::size_t triangles =
            std::min(scene_.faces.size(), BruteForceSample::most_triangles);
        const BigArray<WideLeaf<width>> leaves = pack_full_leaves<width>(scene_, triangles);
        std::atomic<std::size_t> hits = 0;
        const double seconds = seconds_taken([&] {
            pool_.share(tiles, {}, [&](std::size_t tile) {
                hits += Kernels<width>::test_every_leaf(leaves.data(), leaves.size(), frame_,
                                                        &rays[tile * rays_per_tile], rays_per_tile);
            });
        });
        return {rays.size(), triangles, hits, seconds};
    }

private:
    /// Trees are named by the address of their nodes, and this keeps their frames.
    TreeChild root_of(std::size_t instance) {
        const auto& [blas, transform, reach] = posed_.bvh().instances[instance];
        frames_[blas.nodes] = blas.frames;
        return {.tree = blas.nodes, .node = blas.root, .transform = transform};
    }

    void read_node(const TreeChild& parent, const std::function<void(const TreeChild&)>& visit) {
        const WideNode<width>& node = static_cast<const WideNode<width>*>(parent.tree)[parent.node];
        for (int i = 0; i < width && node.half_extent[0][i] >= 0; ++i) {
            const Link link = node.links[i];
            const Link index = link & ~(leaf_flag | oriented_flag);
            TreeChild child;
            if ((link & leaf_flag) == 0) {
                child = {.tree = parent.tree, .node = index};
                if ((link & oriented_flag) != 0) child.axes = &frames_.at(parent.tree)[index];
            } else if (parent.tree == posed_.bvh().tlas) {
                child = root_of(index);
            }
            child.box = node.box(i);
            visit(child);
        }
    }

    const Scene& scene_;
    const PosedScene<width>& posed_;
    FrameRequest request_;
    FrameParams frame_;
    ThreadPool& pool_;
    std::map<const void*, const glm::mat3*> frames_;
};

}  // namespace

template <int width>
std::unique_ptr<Inspector> make_inspector(const Scene& scene, const PosedScene<width>& posed,
                                          const FrameRequest& request, const FrameParams& frame,
                                          ThreadPool& pool) {
    return std::make_unique<CpuInspector<width>>(scene, posed, request, frame, pool);
}

template std::unique_ptr<Inspector> make_inspector(const Scene&, const PosedScene<4>&,
                                                   const FrameRequest&, const FrameParams&,
                                                   ThreadPool&);
template std::unique_ptr<Inspector> make_inspector(const Scene&, const PosedScene<8>&,
                                                   const FrameRequest&, const FrameParams&,
                                                   ThreadPool&);
template std::unique_ptr<Inspector> make_inspector(const Scene&, const PosedScene<16>&,
                                                   const FrameRequest&, const FrameParams&,
                                                   ThreadPool&);

}  // namespace twinray::cpu
