#pragma once

#include <variant>

#include "balmer/medium/density_grid.hpp"
#include "balmer/sampling/random_stream.hpp"
#include "balmer/texture/texture.hpp"

namespace balmer {

struct UniformDensity {};

struct Medium {
    /// Per unit of length, where the density is 1.
    TextureId absorption, scattering;
    float scale = 1;
    float anisotropy = 0;
    std::variant<UniformDensity, DensityGrid> density;
};
static_assert(is_core_variant<decltype(Medium::density)>);

/// How far a path gets through a medium.
struct Flight {
    /// Infinite if it reaches the end of its segment without scattering.
    float distance = infinity;
    /// The transmittance, times `scattering` if it scatters, over the probability.
    Spectrum weight = 1.0F;
    Spectrum hero_odds;
    /// The coefficient where it scatters.
    Spectrum scattering = 0.0F;

    /// Takes an outcome whose likelihood, had each lane been the hero, is `likelihood`.
    void observe(const Spectrum& value, const Spectrum& likelihood) {
        const float pdf = dot(likelihood, hero_odds);
        const float inverse = std::isnormal(pdf) ? 1 / pdf : 0;
        weight *= value * inverse;
        hero_odds *= likelihood * inverse;
    }
};

/// One medium along one segment, at one path's wavelengths. The hero decides where the path
/// scatters, absorption only dims it, and all lanes share the result by spectral MIS (Miller et al.
/// 2019, "A Null-Scattering Path Integral Formulation of Light Transport").
class MediumCrossing {
public:
    MediumCrossing(const Medium& medium, const TextureReader& textures,
                   std::span<const float> grid_values, const Segment& segment)
        : scattering_(textures(medium.scattering) * medium.scale),
          extinction_(scattering_ + textures(medium.absorption) * medium.scale),
          medium_(medium),
          wavelengths_(textures.wavelengths),
          grid_values_(grid_values),
          segment_(segment) {}

    Flight fly(float u, RandomStream& random) const {
        return match(
            medium_.density, [&](UniformDensity) { return fly_uniform(u); },
            [&](const DensityGrid& grid) { return fly_through(grid, u, random); });
    }

    /// Through a grid this is an unbiased estimate, by ratio tracking.
    Spectrum transmittance(RandomStream& random) const {
        return match(
            medium_.density,
            [&](UniformDensity) { return attenuation(extinction_, segment_.length); },
            [&](const DensityGrid& grid) {
                Spectrum result = 1.0F;
                track(grid, random.next(), random,
                      [&](float /*distance*/, float share, float /*density*/) {
                          result *= max(1.0F - extinction_ * share, 0.0F);
                          const float survival = std::min(max_lane(result) * 16, 1.0F);
                          const bool survives = random.next() < survival;
                          result *= survives ? 1 / survival : 0;
                          return survives;
                      });
                return result;
            });
    }

private:
    static Spectrum attenuation(const Spectrum& coefficient, float distance) {
        return if_positive(coefficient, exp(-coefficient * distance), 1.0F);
    }

    Flight fly_uniform(float u) const {
        Flight flight{.hero_odds = wavelengths_.hero_odds};
        const float distance = -std::log(1 - u) / scattering_[wavelengths_.hero];
        if (distance < segment_.length) {
            flight.distance = distance;
            flight.scattering = scattering_;
            flight.observe(attenuation(extinction_, distance) * scattering_,
                           attenuation(scattering_, distance) * scattering_);
        } else {
            flight.observe(attenuation(extinction_, segment_.length),
                           attenuation(scattering_, segment_.length));
        }
        return flight;
    }

    Flight fly_through(const DensityGrid& grid, float u, RandomStream& random) const {
        Flight flight{.hero_odds = wavelengths_.hero_odds};
        track(grid, u, random, [&](float distance, float share, float density) {
            const Spectrum real = scattering_ * share;
            if (random.next() < real[wavelengths_.hero]) {
                flight.distance = distance;
                flight.scattering = scattering_ * density;
                flight.observe(real, real);
                return false;
            }
            flight.observe(max(1.0F - extinction_ * share, 0.0F), max(1.0F - real, 0.0F));
            return max_lane(flight.weight) > 0;
        });
        return flight;
    }

    /// Calls `collide(distance, density over majorant, density)` at each tentative collision, until
    /// it gives false.
    template <class Collide>
    void track(const DensityGrid& grid, float u, RandomStream& random, Collide collide) const {
        // Only a cell with an optical depth in the tens of thousands gets this far.
        int collisions_left = 1 << 16;
        const float peak = max_lane(extinction_);
        float depth = -std::log(1 - u);
        grid.for_each_stretch(grid_values_, segment_, [&](float at, float end, float ceiling) {
            const float majorant = peak * ceiling;
            while (depth < majorant * (end - at)) {
                at += depth / majorant;
                depth = -std::log(1 - random.next());
                const float density =
                    --collisions_left > 0
                        ? grid.density(grid_values_, segment_.origin + segment_.direction * at)
                        : ceiling;
                if (!collide(at, density / majorant, density) || collisions_left < -64)
                    return false;
            }
            depth -= majorant * (end - at);
            return true;
        });
    }

    Spectrum scattering_, extinction_;
    const Medium& medium_;
    const Wavelengths& wavelengths_;
    std::span<const float> grid_values_;
    Segment segment_;
};

}  // namespace balmer
