#include "balmer/render/render.hpp"

#include "enclosures.hpp"
#include "frame_tracer.hpp"
#include "rehearsal.hpp"
#include "schedule.hpp"

namespace balmer {

RenderResult render(const PreparedScene& prepared, const RenderOptions& options) {
    const Accelerator accelerator(prepared.scene());
    Scene scene = prepared.scene();
    std::vector<LightSurroundings> surroundings;
    if (!scene.solids.empty()) {
        scene.camera_enclosure = camera_enclosure(scene, accelerator);
        surroundings = light_surroundings(scene, accelerator);
        scene.aiming.surroundings = surroundings;
    }
    if (!options.traces_light_paths) scene.aiming = {};

    const PixelRegion& region = prepared.frame().region;
    const std::uint32_t seed = hash(options.seed >> 32, options.seed);
    Schedule schedule(options, region.pixel_count(),
                      LightPass::largest_round(scene, region.pixel_count()));
    std::vector<Film> films;
    while (films.size() < schedule.film_count()) films.emplace_back(region);
    Rehearsal rehearsal(scene, accelerator, region, ~seed);
    FrameTracer tracer(region);
    RenderCounts counts;
    while (const std::uint32_t samples = schedule.next_round()) {
        if (options.traces_light_paths) rehearsal.keep_up_with(counts.paths);
        Round round{scene, accelerator, seed, schedule.done(), samples, rehearsal.patience()};
        if (options.traces_light_paths) round.light_paths.guide = rehearsal.guide();
        for (Film& film : films) {
            round.seed = hash(round.seed, 0);
            const FrameTracer::Yield yield = tracer.trace(
                round, film, [&](std::uint64_t paths) { schedule.count_paths(paths); });
            counts += yield.camera;
            counts += yield.guided;
            round.is_first_replicate = false;
        }
        schedule.finish_round(samples, films);
    }
    if (films.size() > 1) films.front().merge(films.back());
    return {std::move(films.front()), counts, schedule.seconds(), schedule.noise()};
}

}  // namespace balmer
