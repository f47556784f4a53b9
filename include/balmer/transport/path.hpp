#pragma once

#include "balmer/geometry/ray.hpp"
#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

/// What a path tells of where guided light paths are wanted; see guided.hpp.
struct Lead {
    std::uint32_t outlet = 0;
    Vec2f place;
    /// How much more often a guided path finds it than a camera path, were there one of them per
    /// area of the outlet's map for each sample per pixel. Zero if they cannot find it.
    float gain = 0;
};

inline RayKinds kind_of(Lobe lobe) { return 1U << static_cast<unsigned>(lobe); }

/// How light has come: from a lamp or a sky that the sensor sees, or scattered once, or more often.
enum class Route : std::uint8_t { emission, background, direct, indirect };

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
    Route route = Route::indirect;
    /// Whether an aimed light path found it.
    bool is_caustic = false;
    Lead lead;
};

/// Light that counts as far as it gets along a segment. Its value is still at the path's
/// wavelengths; the path's `on_film` makes it the sensor's.
struct ShadowRay {
    Contribution light;
    Segment segment;
    Enclosure enclosure;
};

/// What paths from the camera and from the lights have in common.
struct Path {
    Ray ray;
    Spectrum throughput;
    Enclosure enclosure;
    SampleKey key;
    /// Every ray so far, and those of them that were scattered.
    std::uint32_t steps = 0, bounces = 0;
    /// Multiplies the throughput for roulette. It includes what refraction has taken, and will give
    /// back on the way out.
    float patience = 1;
    /// What its ray may count as. Kept up only if the scene has ray rules.
    RayKinds kinds = rays::camera;

    Segment segment() const { return {ray.origin, ray.direction, ray.time}; }

    /// Each step may use a few streams, numbered from 0.
    RandomStream random(std::uint32_t stream) const { return {key, 4 * steps + stream}; }

    void draw_wavelengths(const Scene& scene, Vec2f u) {
        ray.wavelengths = sample_wavelengths(scene.wavelength_sets, u);
        ray.probability = scene.wavelength_sets[ray.wavelengths.set].probability;
    }

    Exposure exposure(Vec2f u_lens) const {
        return {u_lens, ray.time, ray.wavelengths.nm[ray.wavelengths.hero]};
    }

    LightQuery query(const Scene& scene, Vec3f from) const {
        return {scene.geometry, scene.palette, ray.wavelengths, from, ray.time};
    }
};

/// Which four dimensions of a path's sample serve what.
namespace blocks {
/// This many start a path.
inline constexpr std::uint32_t start_count = 3;
/// Each step then takes three, from this one on.
constexpr std::uint32_t of_step(std::uint32_t step) { return start_count + 3 * step; }
/// The place on a light or in a pixel, the choice of light, and the choice of material.
inline constexpr std::uint32_t connect = 0;
/// The direction, the lobe and roulette.
inline constexpr std::uint32_t scatter = 1;
/// The distance in a medium.
inline constexpr std::uint32_t flight = 2;
}  // namespace blocks

}  // namespace balmer
