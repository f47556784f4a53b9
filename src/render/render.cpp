#include "balmer/render/render.hpp"

#include "balmer/film/noise.hpp"

#include "enclosures.hpp"
#include "frame_tracer.hpp"
#include "geometry_passes.hpp"
#include "rehearsal.hpp"
#include "schedule.hpp"
#include "shadow_catcher.hpp"

namespace balmer {

RenderResult render(const PreparedScene& prepared, const RenderOptions& options) {
    PassFilm passes(prepared, options.passes);
    const Accelerator accelerator(prepared.scene());
    Scene scene = prepared.scene();
    const std::vector<LightSurroundings> surroundings = find_enclosures(scene, accelerator);
    if (!options.traces_light_paths) scene.aiming = {};
    std::vector<image::Layer> layers = geometry_layers(prepared, accelerator, options.passes);
    std::optional<ShadowCatcher> catcher;
    if (ShadowCatcher::is_needed_by(scene)) catcher.emplace(prepared, scene, accelerator);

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
        if (passes.is_wanted()) round.passes = &passes;
        for (Film& film : films) {
            round.seed = hash(round.seed, 0);
            const FrameTracer::Yield yield = tracer.trace(
                round, film, [&](std::uint64_t paths) { schedule.count_paths(paths); });
            counts += yield.camera;
            counts += yield.guided;
            if (catcher && round.is_first_replicate) counts += catcher->trace(round);
            round.is_first_replicate = false;
        }
        schedule.finish_round(samples, films);
    }
    if (options.passes.variance) layers.push_back(variance_layer(films.front(), films.back()));
    if (films.size() > 1) films.front().merge(films.back());
    return {std::move(films.front()),
            counts,
            schedule.seconds(),
            schedule.noise(),
            std::move(passes),
            std::move(layers),
            catcher ? std::optional(catcher->ratio()) : std::nullopt};
}

image::Picture develop(RenderResult& result, const PreparedScene& prepared) {
    image::Picture picture = result.film.develop(prepared.frame());
    picture.layers = std::move(result.layers);
    result.passes.surfaces.develop(picture);
    result.passes.light.develop(prepared.scene(), picture);
    if (result.caught_shadows) add_caught_shadows(std::move(*result.caught_shadows), picture);
    return picture;
}

}  // namespace balmer
