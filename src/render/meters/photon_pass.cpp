#include "photon_pass.hpp"

#include <tbb/parallel_for.h>

namespace balmer {

/// The kernel's radius is `angle` times the photons' typical distance from the sensors.
PhotonMap PhotonPass::map_of(PhotonPlace place, const Round& round, float angle) {
    const Scene& scene = round.scene;
    const float distance =
        photons_.typical_pixel_width(scene.camera, place) / std::sqrt(scene.camera.footprint(1));
    PhotonMap map = photons_.map(place, distance * angle);
    map.deepest_radius = 0.1F;
    map.wavelength_slices = 4;
    map.time_slices = scene.moves ? 8 : 1;
    return map;
}

RenderCounts PhotonPass::run(Round& round, std::uint32_t round_number, double count) {
    constexpr std::uint64_t per_task = 2048;
    const auto task_count = static_cast<std::size_t>(std::clamp(count / per_task, 1.0, 256.0));
    const auto total = static_cast<float>(task_count * per_task);
    round.light_paths.aimed_per_sample = round.light_paths.aimed_count = total;
    const std::uint64_t start = std::uint64_t{round_number} << 32;
    std::vector<LightYield>& yields = photons_.yields;
    yields.assign(task_count, {});
    tbb::parallel_for(std::size_t{0}, task_count, [&](std::size_t i) {
        const std::uint64_t first = start + i * per_task;
        yields[i] = trace_light_paths(round, {}, {true, first, first + per_task});
    });
    // A kernel loses light at the edges of surfaces, so it is as narrow as the count allows.
    const float angle = std::clamp(1.5F / std::sqrt(total), 0.003F, 0.02F);
    round.light_paths.on_surfaces = map_of(PhotonPlace::on_surfaces, round, angle);
    round.light_paths.in_media = map_of(PhotonPlace::in_media, round, 4 * angle);
    RenderCounts counts;
    for (const LightYield& yield : yields) counts += yield.counts;
    return counts;
}

}  // namespace balmer
