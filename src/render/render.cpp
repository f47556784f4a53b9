#include "balmer/render/render.hpp"

#include <algorithm>
#include <mutex>

#include <tbb/parallel_for.h>

#include "enclosures.hpp"
#include "light_pass.hpp"
#include "pilot.hpp"
#include "tile_tracer.hpp"

namespace balmer {
namespace {

constexpr int tile_side = 16;

double seconds_between(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
}

std::vector<PixelRegion> tiles_of(const PixelRegion& region) {
    // Smaller tiles keep many cores busy on a small picture.
    const int side = region.pixel_count() > 128UL * 128 ? tile_side : tile_side / 2;
    std::vector<PixelRegion> tiles;
    for (int y = 0; y < region.size.y; y += side) {
        for (int x = 0; x < region.size.x; x += side) {
            tiles.push_back(
                {region.origin + Vec2i{x, y},
                 {std::min(side, region.size.x - x), std::min(side, region.size.y - y)}});
        }
    }
    return tiles;
}

/// Renders in rounds that double the samples up to a steady size. Their sizes follow from counts
/// alone, and the clock only decides where the last one is cut.
class Renderer {
public:
    Renderer(const PreparedScene& prepared, const RenderOptions& options)
        : scene_(prepared.scene()),
          options_(options),
          accelerator_(prepared.scene()),
          tiles_(tiles_of(prepared.frame().region)),
          result_{Film(prepared.frame().region)},
          pixel_count_(prepared.frame().region.pixel_count()),
          light_pass_(plan_light_paths()) {}

    RenderResult run() && {
        for (std::uint32_t done = 0;;) {
            const std::uint32_t planned = std::clamp(done, 1U, largest_round());
            const std::uint32_t count = std::min(planned, samples_left(done));
            if (count > 0) render_round(done, count);
            if (count < planned) break;
            done += count;
        }
        result_.seconds = seconds_between(start_, Clock::now());
        return std::move(result_);
    }

private:
    Round round_of(std::uint32_t first_sample, std::uint32_t sample_count) const {
        return {scene_, accelerator_, hash(options_.seed >> 32, options_.seed), first_sample, sample_count};
    }

    /// Also finds the solids that paths start in.
    LightPass plan_light_paths() {
        if (!scene_.solids.empty()) scene_.camera_enclosure = camera_enclosure(scene_, accelerator_);
        if (!options_.traces_light_paths) scene_.aiming = {};
        LightPass pass(scene_, pixel_count_, unaimed_paths_per_pixel(round_of(0, 0), result_.film.region()));
        if (!scene_.solids.empty() && pass.is_needed()) {
            surroundings_ = light_surroundings(scene_, accelerator_);
            scene_.aiming.surroundings = surroundings_;
        }
        return pass;
    }

    std::uint32_t largest_round() const {
        if (light_pass_.is_needed()) return light_pass_.largest_round();
        constexpr std::size_t paths_per_round = 1 << 23;
        return std::clamp<std::size_t>(paths_per_round / pixel_count_, 8, 4096);
    }

    std::uint32_t samples_left(std::uint32_t done) const {
        const std::uint32_t wanted = options_.samples_per_pixel - done;
        if (!options_.deadline || done == 0) return wanted;
        // The margin allows for a round that runs slower than those before it.
        constexpr double margin = 1.1;
        const Clock::time_point now = Clock::now();
        const double affordable = seconds_between(now, *options_.deadline) /
                                  (margin * seconds_between(start_, now) / done);
        return static_cast<std::uint32_t>(std::clamp<double>(affordable, 0, wanted));
    }

    void render_round(std::uint32_t first_sample, std::uint32_t sample_count) {
        Round round = round_of(first_sample, sample_count);
        if (light_pass_.is_needed()) report(light_pass_.run(round, result_.film));
        tbb::parallel_for(
            std::size_t{0}, tiles_.size(),
            [&](std::size_t index) {
                Film tile(tiles_[index]);
                const RenderCounts counts = trace_tile(round, tile);
                result_.film.merge(tile);
                report(counts);
            },
            tbb::simple_partitioner());
    }

    void report(const RenderCounts& counts) {
        const std::scoped_lock lock(mutex_);
        result_.counts += counts;
        if (!options_.on_progress) return;
        double share = static_cast<double>(result_.counts.paths) /
                       (static_cast<double>(pixel_count_) * options_.samples_per_pixel);
        if (options_.deadline && *options_.deadline > start_) {
            share = std::max(share, seconds_between(start_, Clock::now()) /
                                        seconds_between(start_, *options_.deadline));
        }
        options_.on_progress(share);
    }

    Scene scene_;
    std::vector<LightSurroundings> surroundings_;
    const RenderOptions& options_;
    Accelerator accelerator_;
    std::vector<PixelRegion> tiles_;
    RenderResult result_;
    std::size_t pixel_count_;
    LightPass light_pass_;
    std::mutex mutex_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

RenderResult render(const PreparedScene& prepared, const RenderOptions& options) {
    return Renderer(prepared, options).run();
}

}  // namespace balmer
