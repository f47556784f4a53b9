#include "balmer/render/render.hpp"

#include <algorithm>
#include <mutex>

#include <tbb/parallel_for.h>

#include "balmer/film/noise.hpp"
#include "balmer/transport/roulette.hpp"

#include "enclosures.hpp"
#include "light_pass.hpp"
#include "pilot.hpp"
#include "tile_tracer.hpp"

namespace balmer {
namespace {

double seconds_between(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
}

std::vector<PixelRegion> tiles_of(const PixelRegion& region) {
    // Large tiles keep batches full, but there must be enough of them for many cores.
    int side = 32;
    while (side > 8 && region.pixel_count() < 128UL * side * side) side /= 2;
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

std::vector<Film> films_for(const PixelRegion& region, const RenderOptions& options) {
    std::vector<Film> films;
    films.emplace_back(region);
    if (options.noise && options.samples_per_pixel > 1) films.emplace_back(region);
    return films;
}

/// Renders in rounds that grow to a steady size. Their sizes follow from counts
/// alone, and the clock only decides where the last one is cut.
class Renderer {
public:
    Renderer(const PreparedScene& prepared, const RenderOptions& options)
        : scene_(prepared.scene()),
          options_(options),
          accelerator_(prepared.scene()),
          tiles_(tiles_of(prepared.frame().region)),
          films_(films_for(prepared.frame().region, options)),
          pixel_count_(prepared.frame().region.pixel_count()),
          variances_(tiles_.size()),
          light_pass_(plan_light_paths()) {}

    RenderResult run() && {
        const auto film_count = static_cast<std::uint32_t>(films_.size());
        std::uint32_t done = 0;
        for (bool goes_on = true; goes_on;) {
            const std::uint32_t planned =
                std::min(std::clamp(done, 1U, largest_round()), samples_to_noise(done));
            const std::uint32_t count = std::min(planned, samples_left(done));
            if (count == 0) break;
            for (std::uint32_t film = 0; film < film_count; ++film)
                render_round(round_of(film, done, count), films_[film]);
            done += count;
            if (film_count > 1) measure_noise();
            // Only a last round may be cut by the clock, or the rounds after it would depend on it.
            goes_on = count == planned;
        }
        for (std::uint32_t film = 1; film < film_count; ++film) films_.front().merge(films_[film]);
        return {std::move(films_.front()), counts_, seconds_between(start_, Clock::now()), noise_};
    }

private:
    Round round_of(std::uint32_t film, std::uint32_t first_sample,
                   std::uint32_t sample_count) const {
        return {scene_,       accelerator_, hash(hash(options_.seed >> 32, options_.seed), film),
                first_sample, sample_count, roulette_patience(typical_deviation())};
    }

    /// Also finds the solids that paths start in.
    LightPass plan_light_paths() {
        if (!scene_.solids.empty())
            scene_.camera_enclosure = camera_enclosure(scene_, accelerator_);
        if (!options_.traces_light_paths) scene_.aiming = {};
        LightPass pass(scene_, pixel_count_,
                       unaimed_paths_per_pixel(round_of(0, 0, 0), films_.front().region()));
        if (!scene_.solids.empty() && pass.is_needed()) {
            surroundings_ = light_surroundings(scene_, accelerator_);
            scene_.aiming.surroundings = surroundings_;
        }
        return pass;
    }

    std::uint32_t largest_round() const {
        if (light_pass_.is_needed()) return light_pass_.largest_round();
        constexpr std::size_t paths_per_round = 1 << 21;
        return std::clamp<std::size_t>(paths_per_round / pixel_count_, 4, 4096);
    }

    std::uint32_t samples_left(std::uint32_t done) const {
        const std::uint32_t wanted = options_.samples_per_pixel / films_.size() - done;
        if (!options_.deadline || done == 0) return wanted;
        // The margin allows for a round that runs slower than those before it.
        constexpr double margin = 1.1;
        const Clock::time_point now = Clock::now();
        const double affordable = seconds_between(now, *options_.deadline) /
                                  (margin * seconds_between(start_, now) / done);
        return static_cast<std::uint32_t>(std::clamp<double>(affordable, 0, wanted));
    }

    /// Noise falls about as the root of the count. The first few samples may all have missed the
    /// light.
    std::uint32_t samples_to_noise(std::uint32_t done) const {
        constexpr std::uint32_t fewest_trusted = 8;
        if (!options_.noise || !noise_ || done < fewest_trusted) return ~0U;
        const double more = done * (square(*noise_ / *options_.noise) - 1);
        return more <= 0
                   ? 0
                   : static_cast<std::uint32_t>(std::clamp<double>(more, done / 32.0 + 1, done));
    }

    void measure_noise() {
        noise_ = relative_noise(films_[0], films_[1]);
        paths_at_noise_ = static_cast<double>(counts_.paths);
    }

    void render_round(Round round, Film& film) {
        if (light_pass_.is_needed()) report(light_pass_.run(round, film));
        tbb::parallel_for(
            std::size_t{0}, tiles_.size(),
            [&](std::size_t index) { render_tile(round, index, film); }, tbb::simple_partitioner());
        ++rounds_;
    }

    void render_tile(const Round& round, std::size_t index, Film& frame) {
        Film tile(tiles_[index]);
        const RenderCounts counts = trace_tile(round, tile);
        if (round.first_sample > 0) {
            const double weight = 1 / (1.0 / round.sample_count + 1.0 / round.first_sample);
            variances_[index] += weight * relative_change(frame, tile);
        }
        frame.merge(tile);
        report(counts);
    }

    /// That of one sample, relative to the brightness of its tile. Comparing whole rounds, not
    /// single samples, gives credit for stratification.
    float typical_deviation() const {
        if (rounds_ < 4) return 1;
        double total = 0;
        for (const double variance : variances_)
            total += std::sqrt(variance / (rounds_ - films_.size()));
        return static_cast<float>(total / static_cast<double>(variances_.size()));
    }

    void report(const RenderCounts& counts) {
        const std::scoped_lock lock(mutex_);
        counts_ += counts;
        if (!options_.on_progress) return;
        double share = static_cast<double>(counts_.paths) /
                       (static_cast<double>(pixel_count_) * options_.samples_per_pixel);
        if (options_.deadline && *options_.deadline > start_) {
            share = std::max(share, seconds_between(start_, Clock::now()) /
                                        seconds_between(start_, *options_.deadline));
        }
        if (options_.noise && noise_)
            share = std::max(share,
                             square(*options_.noise / *noise_) * counts_.paths / paths_at_noise_);
        options_.on_progress(share);
    }

    Scene scene_;
    std::vector<LightSurroundings> surroundings_;
    const RenderOptions& options_;
    Accelerator accelerator_;
    std::vector<PixelRegion> tiles_;
    /// Two independent halves if the noise is to be measured.
    std::vector<Film> films_;
    RenderCounts counts_;
    std::optional<double> noise_;
    double paths_at_noise_ = 0;
    std::size_t pixel_count_;
    /// For each tile, the sum of an estimate from every round but the first.
    std::vector<double> variances_;
    std::size_t rounds_ = 0;
    LightPass light_pass_;
    std::mutex mutex_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

RenderResult render(const PreparedScene& prepared, const RenderOptions& options) {
    return Renderer(prepared, options).run();
}

}  // namespace balmer
