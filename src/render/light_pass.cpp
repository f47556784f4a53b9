#include "light_pass.hpp"

#include <bit>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace balmer {
namespace {

constexpr std::size_t most_photon_paths = 1 << 20, paths_per_round = 1 << 21;

/// Traces the next `count` light paths of a kind, and adds their splats to the film.
std::vector<LightYield> trace_runs(const Round& round, Film& film, bool is_aimed,
                                   std::uint64_t& traced, std::uint64_t count) {
    const std::uint64_t first = std::exchange(traced, traced + count);
    std::vector<LightYield> yields((count + light_run_length - 1) / light_run_length);
    tbb::parallel_for(
        std::size_t{0}, yields.size(),
        [&](std::size_t i) {
            const std::uint64_t start = first + i * light_run_length;
            yields[i] =
                trace_light_paths(round, film.region(),
                                  {is_aimed, start, std::min(start + light_run_length, traced)});
        },
        tbb::simple_partitioner());
    tbb::parallel_for(0U, band_count, [&](std::uint32_t band) {
        for (const LightYield& yield : yields) {
            for (const Splat& splat : yield.splats.band(band)) film.add(splat);
            for (const SortedSplat& splat : yield.sorted_splats.band(band))
                round.passes->light.add(splat);
        }
    });
    return yields;
}

/// Noise from each side falls with its own count of paths, so the best split follows the square
/// root of each side's share. A trickle goes on regardless, for light that nothing else can find.
double aimed_per_pixel(const Round& round, const Film& film) {
    if (round.first_sample == 0) return 0.5;
    const double wanted = std::max(2 * std::sqrt(film.caustic_share()), 1.0 / 64);
    // Coarse steps keep a slight change of scene from changing the noise everywhere.
    return std::exp2(std::round(2 * std::log2(wanted)) / 2);
}

}  // namespace

std::uint32_t LightPass::largest_round(const Scene& scene, std::size_t pixel_count) {
    // Each camera path meets all of its round's photons, and they must fit in memory at once.
    if (scene.aiming.has_caustics())
        return std::clamp<std::size_t>(most_photon_paths / pixel_count, 1, 8);
    return std::clamp<std::size_t>(paths_per_round / pixel_count, 4, 4096);
}

PhotonMap LightPass::map_of(PhotonPlace place, const Round& round, float radius_pixels) {
    // Each kernel narrows slowly enough that the noise of the whole still falls.
    // A part keeps pace with the whole, so that the merged picture is as sharp.
    const std::uint32_t progress = round.first_sample * round.part.count + round.part.index;
    const float narrowing = std::pow(1 + progress / 16.0F, -1 / 8.0F);
    const int slices = std::min(2 << (std::bit_width(progress) / 6), wavelength_set_count);
    PhotonMap map = photons_.map(
        place, photons_.typical_pixel_width(round.scene.camera, place) * radius_pixels * narrowing);
    map.deepest_radius = 0.2F * narrowing;
    map.wavelength_slices = slices;
    map.time_slices = round.scene.moves ? 2 * slices : 1;
    return map;
}

RenderCounts LightPass::trace_aimed(Round& round, Film& film) {
    if (!round.scene.aiming.has_caustics()) return {};
    const std::size_t pixel_count = film.region().pixel_count();
    const std::uint64_t per_sample =
        std::clamp<std::size_t>(aimed_per_pixel(round, film) * pixel_count, 256,
                                most_photon_paths / largest_round(round.scene, pixel_count));
    round.light_paths.aimed_per_sample = static_cast<float>(per_sample);
    round.light_paths.aimed_count = static_cast<float>(per_sample * round.sample_count);
    photons_.yields.clear();
    photons_.yields = trace_runs(round, film, true, aimed_traced_, per_sample * round.sample_count);
    // Photons in a volume are spread over one more dimension, so they need a wider kernel.
    round.light_paths.on_surfaces = map_of(PhotonPlace::on_surfaces, round, 0.75F);
    round.light_paths.in_media = map_of(PhotonPlace::in_media, round, 2);
    RenderCounts counts;
    for (const LightYield& yield : photons_.yields) counts += yield.counts;
    return counts;
}

RenderCounts LightPass::trace_guided(Round& round, Film& film, std::vector<LedSplat>& leads) {
    const auto per_sample = static_cast<std::uint64_t>(
        std::ceil(double{round.light_paths.guide.paths_per_pixel} * film.region().pixel_count()));
    round.light_paths.guided_per_sample = static_cast<float>(per_sample);
    // Waves bound the memory that splats take. Their size does not change the sums.
    const std::uint64_t wave_length =
        std::uint64_t{1 << 16} * tbb::this_task_arena::max_concurrency();
    RenderCounts counts;
    for (std::uint64_t left = per_sample * round.sample_count; left > 0;) {
        const std::uint64_t count = std::min(left, wave_length);
        for (const LightYield& yield : trace_runs(round, film, false, guided_traced_, count)) {
            counts += yield.counts;
            leads.insert(leads.end(), yield.leads.begin(), yield.leads.end());
        }
        left -= count;
    }
    return counts;
}

}  // namespace balmer
