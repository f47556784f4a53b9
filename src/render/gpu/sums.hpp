#pragma once

#include "queueing.hpp"

namespace balmer::gpu {

// How light gets into the sums of pixels, passes and meters.

inline void discard(const Job& job) { add_to(job.queues.lengths->discarded.value, 1); }

/// Returns false if the light is not finite.
inline bool add_to_pixel(const Job& job, LightSum* sums, const Contribution& light, float weight) {
    const Maybe<Splat> splat = splat_of(light, job.scene.wavelength_sets);
    if (!splat) return discard(job), false;
    const Vec3f rgb = splat->rgb * weight;
    add_to(sums[splat->pixel].rgb, rgb);
    if (splat->is_caustic) add_to(sums[splat->pixel].caustic, rgb.x + rgb.y + rgb.z);
    return true;
}

[[gnu::noinline]] inline void add_to_passes(const Job& job, Contribution light,
                                            const Spectrum& diffuse_share, float weight) {
    job.pixels.layout.deal(
        SortedSplat(light, diffuse_share, weight, job.scene.wavelength_sets[light.wavelength_set]),
        [&](std::size_t place, float amount) { add_to(job.pixels.sorted_light[place], amount); });
}

[[gnu::noinline]] inline void add_to_meter(const Job& job, Contribution light) {
    const MeterSensor& meters = job.meters;
    const Maybe<Splat> splat = splat_of(light, meters.channels);
    if (!splat) return discard(job);
    const std::size_t plan = light.target / replicate_count;
    MeterSum& sum = meters.sums[plan];
    for (int lane = 0; lane < wavelength_count; ++lane)
        add_to(sum.bins[light.wavelength_set][lane], light.value[lane]);
    add_to(sum.replicates[light.target % replicate_count], splat->rgb);
    add_to(meters.group_sums[plan * meters.group_count + light.light_group], splat->rgb);
    if (light.is_caustic) add_to(sum.gathered, splat->rgb.y);
}

/// For `watch_surfaces`.
struct SurfaceAdder {
    const PixelSensor& pixels;
    SurfaceSum& sum;
    float weight;

    void add_path(const CameraPath& /*path*/) const { add_to(sum.weight, weight); }
    void add_surface(const CameraPath& /*path*/, const Hit& /*hit*/) const {}
    void add_normal(const CameraPath& /*path*/, Vec3f normal) const {
        add_to(sum.normal, normal * weight);
    }
    void add_albedo(const CameraPath& path, const Spectrum& reflectance) const {
        if (!pixels.daylit_sets.empty())
            add_to(sum.albedo, albedo_of(pixels.daylit_sets, path, reflectance) * weight);
    }
};

/// Hands a pixel's sums over.
inline void collect_pixel(const Job& job, std::uint32_t pixel) {
    const PixelSensor& pixels = job.pixels;
    const LightSum camera = pixels.of_camera[pixel];
    const LightSum lights = pixels.of_lights[pixel];
    pixels.yields[pixel] = {cast<float>(camera.rgb), cast<float>(lights.rgb),
                            static_cast<float>(camera.caustic), static_cast<float>(lights.caustic),
                            pixels.rays[pixel]};
}

}  // namespace balmer::gpu
