#pragma once

#include <vector>

#include "atmosphere.hpp"

namespace balmer::model {

/// How many Legendre moments of the phase functions multiple scattering keeps. The peak that they
/// miss counts as unscattered (Wiscombe 1977, "The delta-M method").
inline constexpr int kept_moments = 24;
/// How many terms the radiance has in cos(m azimuth).
inline constexpr int azimuth_terms = 12;

/// The air's vertical optical depths in each band. Gases with narrow bands are left out.
struct BandDepths {
    explicit BandDepths(const Atmosphere& air);

    /// Less the aerosol's forward peak.
    Bands extinction(AirMass path) const {
        return rayleigh * static_cast<float>(path.air) +
               aerosol_extinction * static_cast<float>(path.aerosol) +
               ozone * static_cast<float>(path.ozone);
    }

    /// The share of sunlight that reaches a point.
    Bands sunlight_at(const AirLayers& layers, double radius, double cos_zenith) const;

    Bands rayleigh, aerosol_scattering, aerosol_extinction, ozone;
};

/// What passes an optical depth, but never so little that floats turn denormal and slow.
inline Bands passing(const Bands& depth) { return exp(-min(depth, 40.0F)); }

/// The mean of that over depths from 0 to `depth`.
inline Bands mean_passing(const Bands& depth) {
    return if_positive(depth - 0.02F, (1.0F - passing(depth)) / depth,
                       1.0F - depth * (0.5F - depth / 6));
}

/// Light that has been scattered or has left the ground, in the column above the observer, under a
/// sun of unit irradiance. It is found by successive orders of scattering between flat layers, each
/// lit by the sunlight that reaches it round the curved Earth.
class DiffuseLight {
public:
    DiffuseLight(const AirLayers& layers, const BandDepths& depths, const Bands& ground,
                 double sun_height);

    /// One term in the azimuth from the sun of what each layer scatters of that light, per unit of
    /// optical depth, to an eye that looks up at `height`. Each layer counts by its weight.
    Bands rescattered(int term, double height, std::span<const Bands> weights) const;

private:
    /// For each term, each layer and each degree.
    std::vector<std::vector<std::array<Bands, kept_moments>>> sources_;
};

}  // namespace balmer::model
