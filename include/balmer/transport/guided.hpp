#pragma once

#include "balmer/transport/vertex.hpp"

namespace balmer {

// A patch of sun, a lamp close to a wall or a highlight on metal is a small, bright source that
// camera paths seldom find. Light paths that go there and then join the camera find it well, and
// the guide (light_guide.hpp) sends them where they pay. They serve the paths whose vertex next to
// the light, X, is not sharp and that can be connected as caustics.hpp describes. The balance
// heuristic weighs them against shadow rays and chance hits together.

/// The stretch of a path between its light and X.
struct FirstLeg {
    /// Its gain is only the light's share of the outlet, per solid angle for a local light.
    Lead lead;
    /// The light's area as X sees it, or one over the density of a far light's direction.
    float size = 0;
    /// The chance that X sends its shadow ray to this light, times the squared length if local.
    float reach = 0;

    /// `rivalry` is that of connection, and `scatter_pdf` the density, per solid angle, with which
    /// a camera path scatters from X to the light.
    Lead lead_for(float rivalry, float scatter_pdf) const {
        const float gain = lead.gain * rivalry / (size + reach / scatter_pdf);
        return std::isnormal(gain) ? Lead{lead.outlet, lead.place, gain} : Lead{};
    }
};

/// The stretch of the lights' running shares of power that a local outlet has.
inline Vec2f power_range(const Scene& scene, const OutletLayout& layout, std::uint32_t outlet) {
    const Distribution& power = scene.aiming.by_power;
    return {power.shares[outlet << layout.run_bits],
            power.shares[std::min((outlet + 1) << layout.run_bits, power.size())]};
}

/// `direction` leaves the light, at this cosine to its surface.
inline FirstLeg local_leg(const Scene& scene, const OutletLayout& layout, Id<LocalLight> light,
                          Vec3f direction, float cosine, float reach) {
    if (layout.local_count == 0) return {};
    const std::uint32_t outlet = light.index >> layout.run_bits;
    const Vec2f range = power_range(scene, layout, outlet);
    const float share = scene.aiming.by_power.probability(light.index) /
                        ((range.y - range.x) * solid_angle_at(direction));
    return {{outlet, place_of_direction(direction), share},
            scene.aiming.areas[light.index] * cosine,
            reach};
}

/// `direction` goes from `point` to the light.
inline FirstLeg far_leg(const OutletLayout& layout, std::uint32_t light, Vec3f point,
                        Vec3f direction, float direction_pdf, float chance) {
    if (light >= layout.far_light_count) return {};
    const Framef frame = Framef::about(direction);
    return {{layout.of_far(light, direction), {dot(point, frame.x), dot(point, frame.y)}, 1},
            1 / direction_pdf,
            chance};
}

/// The density of scattering to `wi`, made the same for both kinds of path by forgetting what they
/// know of their hero.
[[gnu::noinline]] inline float impartial_pdf(const Scene& scene, const Vertex& vertex,
                                             Wavelengths wavelengths, Vec3f wi) {
    wavelengths.hero_odds = 1.0F / wavelength_count;
    return with_scatterer(scene, vertex, wavelengths, Transport::radiance,
                          [&](const auto& scatterer) { return scatterer.evaluate(wi).pdf; });
}

}  // namespace balmer
