#include "light_pass.hpp"

#include <bit>

#include <tbb/parallel_for.h>

namespace balmer {
namespace {

constexpr std::size_t most_light_paths = 1 << 20;
constexpr std::uint32_t light_paths_per_task = 4096;

}  // namespace

std::uint32_t LightPass::largest_round(std::size_t pixel_count) {
    return std::clamp<std::size_t>(most_light_paths / pixel_count, 1, most_samples);
}

/// Noise from each side falls with its own count of paths, so the best split follows the square
/// root of each side's share. A trickle goes on regardless, for light that nothing else can find.
std::uint32_t LightPass::paths_per_sample(const Round& round, const Film& film) const {
    const double per_pixel =
        round.first_sample == 0
            ? 0.5
            : std::clamp(2 * std::sqrt(film.light_traced_share()), 1.0 / 64, 2.0);
    const std::size_t pixel_count = film.region().pixel_count();
    return static_cast<std::uint32_t>(std::clamp<double>(
        per_pixel * pixel_count, 256, most_light_paths / largest_round(pixel_count)));
}

PhotonMap LightPass::map_of(std::vector<PlacedPhoton> LightYield::*photons, PhotonStore& store,
                            const Round& round, float radius_pixels) {
    PhotonStore::Runs runs;
    for (const LightYield& yield : yields_) runs.emplace_back(yield.*photons);
    // Each kernel narrows slowly enough that the noise of the whole still falls.
    const float narrowing = std::pow(1 + round.first_sample / 16.0F, -1 / 8.0F);
    const int slices =
        std::min(1 << (std::bit_width(round.first_sample) / 5), wavelength_set_count);
    PhotonMap map = store.build(
        runs, typical_pixel_width(runs, round.scene.camera) * radius_pixels * narrowing);
    map.wavelength_slices = slices;
    map.time_slices = round.scene.moves ? 4 * slices : 1;
    return map;
}

RenderCounts LightPass::run(Round& round, Film& film) {
    const std::uint32_t per_sample = paths_per_sample(round, film);
    const std::uint32_t count = per_sample * round.sample_count;
    round.caustics = {static_cast<float>(per_sample), static_cast<float>(count)};
    yields_.assign((count + light_paths_per_task - 1) / light_paths_per_task, {});
    tbb::parallel_for(std::size_t{0}, yields_.size(), [&](std::size_t task) {
        const std::uint32_t first = task * light_paths_per_task;
        yields_[task] = trace_light_paths(round, film.region(), paths_traced_ + first,
                                          std::min(light_paths_per_task, count - first));
    });
    paths_traced_ += count;

    RenderCounts counts;
    for (const LightYield& yield : yields_) {
        for (const Splat& splat : yield.splats) film.add(splat);
        counts += yield.counts;
    }
    // Photons in a volume are spread over one more dimension, so they need a wider kernel.
    round.caustics.on_surfaces = map_of(&LightYield::on_surfaces, on_surfaces_, round, 1);
    round.caustics.in_media = map_of(&LightYield::in_media, in_media_, round, 3);
    return counts;
}

}  // namespace balmer
