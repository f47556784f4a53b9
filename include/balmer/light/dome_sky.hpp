#pragma once

#include "balmer/light/dome.hpp"
#include "balmer/light/light_sample.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/spectrum/emission.hpp"

namespace balmer {

/// Daylight's dome, with an even ground below the horizon. The sun itself is a `DistantLight`.
struct DomeSky {
    Framef frame;
    /// In that frame.
    Vec3f sun;
    /// On an open horizontal plane.
    Emission irradiance, sun_irradiance;
    BinnedSpectrum ground;
    /// The radiance over `irradiance`.
    std::span<const float> brightness;
    /// The same for a sky whose colour varies. Each lane is the weight of one of the `bands`.
    std::span<const Spectrum> colours;
    std::array<BinnedSpectrum, wavelength_count> bands;
    /// Over the square of a `HemispherePoint`. The ground is left to BSDF sampling.
    GridDistribution distribution;

    Spectrum filter(const LightQuery& query, Vec3f local) const {
        if (colours.empty()) return look_up_dome(brightness, sun, local);
        const Spectrum::Lanes weights = look_up_dome(colours, sun, local).lanes();
        Spectrum total = 0.0F;
        for (int i = 0; i < wavelength_count; ++i) {
            total += bands[i].at(query.palette.rows, query.wavelengths) * weights[i];
        }
        return total;
    }

    Spectrum ground_radiance(const LightQuery& query) const {
        const std::span<const Spectrum> rows = query.palette.rows;
        return (irradiance.at(rows, query.wavelengths) +
                sun_irradiance.at(rows, query.wavelengths)) *
               ground.at(rows, query.wavelengths) * inv_pi;
    }
};

}  // namespace balmer
