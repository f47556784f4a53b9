#include "light_pass.hpp"

#include <bit>

#include <tbb/parallel_for.h>

namespace balmer {
namespace {

constexpr std::size_t most_light_paths = 1 << 20;
constexpr std::uint32_t light_paths_per_task = 4096;

void add_runs(std::vector<LightRun>& runs, bool is_aimed, std::uint64_t& traced,
              std::uint64_t count) {
    const std::uint64_t end = traced + count;
    for (; traced < end; traced = runs.back().end) {
        runs.push_back({is_aimed, traced, std::min(traced + light_paths_per_task, end)});
    }
}

}  // namespace

LightPass::LightPass(const Scene& scene, std::size_t pixel_count, double unaimed_per_pixel)
    : has_caustics_(scene.aiming.has_caustics()),
      pixel_count_(pixel_count),
      unaimed_per_sample_(unaimed_per_pixel > 0 ? per_sample(unaimed_per_pixel) : 0) {}

/// Each camera path meets all of its round's photons, and they must fit in memory at once.
std::uint32_t LightPass::largest_round() const {
    return std::clamp<std::size_t>(most_light_paths / pixel_count_, 1, 8);
}

std::uint32_t LightPass::per_sample(double per_pixel) const {
    const std::size_t most = most_light_paths / largest_round();
    return std::clamp<std::size_t>(per_pixel * pixel_count_, 256, most);
}

/// Noise from each side falls with its own count of paths, so the best split follows the square
/// root of each side's share. A trickle goes on regardless, for light that nothing else can find.
std::uint32_t LightPass::aimed_per_sample(const Round& round, const Film& film) const {
    if (!has_caustics_) return 0;
    if (round.first_sample == 0) return per_sample(0.5);
    const double wanted = std::max(2 * std::sqrt(film.caustic_share()), 1.0 / 64);
    // Coarse steps keep a slight change of scene from changing the noise everywhere.
    return per_sample(std::exp2(std::round(2 * std::log2(wanted)) / 2));
}

PhotonMap LightPass::map_of(std::vector<PlacedPhoton> LightYield::*photons, PhotonStore& store,
                            const Round& round, float radius_pixels) {
    PhotonStore::Runs runs;
    for (const LightYield& yield : yields_) runs.emplace_back(yield.*photons);
    // Each kernel narrows slowly enough that the noise of the whole still falls.
    const float narrowing = std::pow(1 + round.first_sample / 16.0F, -1 / 8.0F);
    const int slices =
        std::min(2 << (std::bit_width(round.first_sample) / 6), wavelength_set_count);
    PhotonMap map = store.build(
        runs, typical_pixel_width(runs, round.scene.camera) * radius_pixels * narrowing);
    map.deepest_radius = 0.2F * narrowing;
    map.wavelength_slices = slices;
    map.time_slices = round.scene.moves ? 2 * slices : 1;
    return map;
}

RenderCounts LightPass::run(Round& round, Film& film) {
    const std::uint64_t aimed = aimed_per_sample(round, film);
    round.light_paths = {static_cast<float>(aimed), static_cast<float>(aimed * round.sample_count),
                         static_cast<float>(unaimed_per_sample_)};
    std::vector<LightRun> runs;
    add_runs(runs, true, aimed_traced_, aimed * round.sample_count);
    add_runs(runs, false, unaimed_traced_, std::uint64_t{unaimed_per_sample_} * round.sample_count);
    yields_.assign(runs.size(), {});
    tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t i) {
        yields_[i] = trace_light_paths(round, film.region(), runs[i]);
    });

    RenderCounts counts;
    for (const LightYield& yield : yields_) {
        for (const Splat& splat : yield.splats) film.add(splat);
        counts += yield.counts;
    }
    // Photons in a volume are spread over one more dimension, so they need a wider kernel.
    round.light_paths.on_surfaces = map_of(&LightYield::on_surfaces, on_surfaces_, round, 1);
    round.light_paths.in_media = map_of(&LightYield::in_media, in_media_, round, 2);
    return counts;
}

}  // namespace balmer
