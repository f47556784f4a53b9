#include "tile_tracer.hpp"

#include <numeric>

#include "balmer/transport/integrator.hpp"

#include "sample_batch.hpp"

namespace balmer {
namespace {

/// Takes a batch of paths through one stage at a time, and replaces those that end.
class TileTracer {
public:
    TileTracer(const Scene& scene, const Accelerator& accelerator, const TileJob& job, Film& tile)
        : scene_(scene),
          accelerator_(accelerator),
          job_(job),
          tile_(tile),
          path_total_(tile.region().pixel_count() * job.sample_count) {
        std::iota(slots_.begin(), slots_.end(), 0);
    }

    RenderCounts run() {
        for (start_paths(); live_ > 0; start_paths()) {
            intersect();
            shade();
            test_shadows();
        }
        tile_.count_samples(job_.sample_count);
        return counts_;
    }

    void add(const Contribution& light) {
        if (!tile_.add(light, scene_.wavelength_sets)) ++counts_.discarded;
    }

    void add_if_unblocked(const Contribution& light, const Segment& shadow) {
        waiting_[shadow_count_] = light;
        segments_[shadow_count_++] = shadow;
    }

private:
    Vec2i pixel_at(std::uint32_t target) const {
        const PixelRegion& region = tile_.region();
        const auto width = static_cast<std::uint32_t>(region.size.x);
        return region.origin + cast<int>(Vec2<std::uint32_t>{target % width, target / width});
    }

    /// A pixel's samples start side by side, which makes their packets coherent.
    void start_paths() {
        const std::size_t count = std::min(batch_size - live_, path_total_ - counts_.paths);
        PerPath<std::uint32_t> targets;
        for (std::size_t i = 0; i < count; ++i) {
            const auto number = static_cast<std::uint32_t>(counts_.paths++);
            targets[i] = number / job_.sample_count;
            const Vec2i pixel = pixel_at(targets[i]);
            const std::uint32_t stream = static_cast<std::uint32_t>(pixel.y) << 16 | pixel.x;
            requests_.set(i,
                          SampleKey::of(hash(job_.seed, stream),
                                        job_.first_sample + number % job_.sample_count),
                          blocks::film);
        }
        first_.draw(requests_, count);
        second_.draw(requests_, count, blocks::lens - blocks::film);
        for (std::size_t i = 0; i < count; ++i) {
            Path& path = paths_[slots_[live_++]];
            start_path(path, scene_, pixel_at(targets[i]), first_[i], second_[i]);
            path.key = {requests_.seeds[i], requests_.reversed_indices[i]};
            path.target = targets[i];
        }
    }

    void intersect() {
        for (std::size_t i = 0; i < live_; ++i) {
            const Path& path = paths_[slots_[i]];
            segments_[i] = path.segment();
            requests_.set(i, path.key, blocks::light(path.bounces));
        }
        accelerator_.intersect({segments_.data(), live_}, hits_);
        counts_.rays += live_;
    }

    /// Also compacts: the slots of paths that go on move to the front.
    [[gnu::flatten]] void shade() {
        first_.draw(requests_, live_);
        second_.draw(requests_, live_, blocks::scatter(0) - blocks::light(0));
        const Integrator integrator(scene_, *this);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < live_; ++i) {
            const bool goes_on =
                integrator.advance(paths_[slots_[i]], hits_[i], first_[i], second_[i]);
            std::swap(slots_[kept], slots_[i]);
            kept += goes_on ? 1 : 0;
        }
        live_ = kept;
    }

    void test_shadows() {
        PerPath<bool> blocked;
        accelerator_.test_shadows({segments_.data(), shadow_count_}, blocked);
        for (std::size_t i = 0; i < shadow_count_; ++i) {
            if (!blocked[i]) add(waiting_[i]);
        }
        counts_.rays += shadow_count_;
        shadow_count_ = 0;
    }

    const Scene& scene_;
    const Accelerator& accelerator_;
    const TileJob& job_;
    Film& tile_;
    std::uint64_t path_total_;
    RenderCounts counts_;

    PerPath<Path> paths_;
    /// Indices into `paths_`: the live ones, then the free ones.
    PerPath<std::uint16_t> slots_;
    std::size_t live_ = 0;
    PerPath<Segment> segments_;
    PerPath<Hit> hits_;
    SampleRequests requests_{};
    SampleBatch first_, second_;
    PerPath<Contribution> waiting_;
    std::size_t shadow_count_ = 0;
};

}  // namespace

RenderCounts trace_tile(const Scene& scene, const Accelerator& accelerator, const TileJob& job,
                        Film& tile) {
    return TileTracer(scene, accelerator, job, tile).run();
}

}  // namespace balmer
