#include "pilot.hpp"

#include <numeric>

#include <tbb/parallel_for.h>

#include "tile_tracer.hpp"

namespace balmer {
namespace {

double light_in(const Round& round, const PixelRegion& patch) {
    Film film(patch);
    trace_tile(round, film);
    double total = 0;
    for (std::size_t i = 0; i < patch.pixel_count(); ++i) total += dot(film.value(i), {1, 1, 1});
    return total;
}

}  // namespace

/// Traces the same paths with and without the weights that unaimed light paths would bring. What
/// goes missing is what those would take over.
double unaimed_paths_per_pixel(const Round& round, const PixelRegion& region) {
    if (round.scene.aiming.unaimed_choice.shares.empty()) return 0;
    const Round without{round.scene, round.accelerator, hash(round.seed, 1), 0, 4, round.patience};
    Round with = without;
    with.light_paths.unaimed_per_sample = static_cast<float>(region.pixel_count());

    const Vec2i size{std::min(region.size.x, 8), std::min(region.size.y, 8)};
    std::vector<double> shares(std::clamp<std::size_t>(region.pixel_count() / 1024, 4, 128));
    tbb::parallel_for(std::size_t{0}, shares.size(), [&](std::size_t i) {
        const Vec2f place = draw(SampleKey::of(0, i), 0).pair * cast<float>(region.size - size);
        const PixelRegion patch{region.origin + cast<int>(place), size};
        const double all = light_in(without, patch);
        shares[i] = all > 0 ? std::clamp(1 - light_in(with, patch) / all, 0.0, 1.0) : 0;
    });
    const double share =
        std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
    // Below this, the time that they take gains more as camera paths.
    constexpr double least_worthwhile_share = 0.22;
    return share < least_worthwhile_share ? 0 : 2 * std::sqrt(share);
}

}  // namespace balmer
