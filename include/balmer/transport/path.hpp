#pragma once

#include "balmer/geometry/ray.hpp"
#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

/// Light that has reached the sensor.
struct Contribution {
    /// Over the probabilities of the path and of its wavelengths.
    Spectrum value;
    /// The pixel, in the numbering of whoever started the path.
    std::uint32_t target = 0;
    std::uint16_t wavelength_set = 0;
    std::uint16_t light_group = 0;
    /// Of the first scattering after the sensor.
    Lobe lobe = Lobe::none;
};

struct Path {
    Ray ray;
    Spectrum throughput;
    SampleKey key;
    std::uint32_t target = 0;
    /// The pixel filter's, which may be negative.
    float film_weight = 1;
    std::uint32_t bounces = 0;
    /// The density of the ray's direction. Infinite if sampling a light could not have given it.
    float scatter_pdf = infinity;
    /// What refraction has divided the throughput by, and will give back on the way out.
    float compression = 1;
    Lobe first_lobe = Lobe::none;

    Segment segment() const { return {ray.origin, ray.direction, ray.time}; }

    Contribution contribution(const Spectrum& radiance, std::uint16_t light_group,
                              Lobe lobe) const {
        return {throughput * radiance * film_weight / ray.probability, target, ray.wavelengths.set,
                light_group, bounces == 0 ? lobe : first_lobe};
    }
};

/// Which four dimensions of a path's sample serve what.
namespace blocks {
/// The place in the pixel, the wavelength set and the hero.
inline constexpr std::uint32_t film = 0;
/// The place on the lens, and the time.
inline constexpr std::uint32_t lens = 1;
/// The place on a light, and the choice of light.
constexpr std::uint32_t light(std::uint32_t bounces) { return 2 + 2 * bounces; }
/// The direction, the lobe and roulette.
constexpr std::uint32_t scatter(std::uint32_t bounces) { return 3 + 2 * bounces; }
}  // namespace blocks

/// Aims a path at its pixel. Its key and target are left for the caller.
inline void start_path(Path& path, const Scene& scene, Vec2i pixel, const Sample& u_film,
                       const Sample& u_lens) {
    const PixelFilter::Offset offset = scene.camera.filter.sample(u_film.pair);
    const Vec2f raster = cast<float>(pixel) + Vec2f{0.5F, 0.5F} + offset.pixels;
    const float time = u_lens.third;
    const CameraRay ray = scene.camera.ray(scene.geometry.motion_keys, raster, u_lens.pair, time);
    const Wavelengths wavelengths =
        sample_wavelengths(scene.wavelength_sets, {u_film.third, u_film.fourth});
    path = {.ray = {ray.origin, ray.direction, time, wavelengths,
                    scene.wavelength_sets[wavelengths.set].probability},
            .throughput = 1.0F,
            .film_weight = offset.weight};
}

}  // namespace balmer
