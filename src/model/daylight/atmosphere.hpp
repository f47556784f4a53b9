#pragma once

#include <array>
#include <functional>
#include <optional>

#include "balmer/model/daylight.hpp"
#include "balmer/spectrum/spectrum.hpp"

namespace balmer::model {

/// A value at each of `sky_wavelengths_nm`.
using Bands = balmer::Spectrum;

Bands in_bands(const std::function<double(double)>& value_at_nm);

/// Amounts along a path, each as a multiple of the vertical column above the observer.
struct AirMass {
    double air = 0, aerosol = 0, ozone = 0;

    friend AirMass operator+(AirMass a, AirMass b) {
        return {a.air + b.air, a.aerosol + b.aerosol, a.ozone + b.ozone};
    }
    friend AirMass operator*(AirMass a, double factor) {
        return {a.air * factor, a.aerosol * factor, a.ozone * factor};
    }
};

/// The air as even spherical layers, numbered upwards from the observer. Lengths are in km.
class AirLayers {
public:
    static constexpr int count = 48;

    explicit AirLayers(double elevation_metres);

    /// Of the layer's floor, from the Earth's centre.
    double radius(int layer) const { return radii_[layer]; }
    double thickness(int layer) const { return radii_[layer + 1] - radii_[layer]; }
    /// Per km.
    const AirMass& density(int layer) const { return densities_[layer]; }

    /// From a point out to space, unless the Earth is in the way.
    std::optional<AirMass> mass_towards(double radius, double cos_zenith) const;
    /// A direction below the horizon counts as level.
    AirMass mass_from_observer(double cos_zenith) const {
        return rising_mass(radii_[0], std::max(cos_zenith, 0.0));
    }

private:
    AirMass rising_mass(double radius, double cos_zenith) const;

    std::array<double, count + 1> radii_{};
    std::array<AirMass, count> densities_;
};

/// Vertical optical depths at a wavelength.
double rayleigh_depth(const Atmosphere& air, double nm);
double aerosol_depth(const Atmosphere& air, double nm);
double ozone_depth(const Atmosphere& air, double nm);

/// The share of the aerosol's depth that scatters.
double aerosol_albedo(double nm);

// Phase functions, per steradian, and their Legendre moments.
double rayleigh_phase(double cosine);
double rayleigh_moment(int degree);
double aerosol_phase(double cosine);
double aerosol_moment(int degree);

/// In W/(m² nm): the sun's spectrum after the bands of water vapour, oxygen and carbon dioxide
/// along a path, times a share that varies smoothly with the wavelength in nm.
TableSpectrum filtered_sunlight(const Atmosphere& air, double sun_distance, AirMass path,
                                const std::function<double(double)>& share);

/// What reaches the observer unscattered, square on, as if the sun stayed on the horizon once set.
TableSpectrum direct_sunlight(const Atmosphere& air, const SunPosition& sun);

/// The sun's disc, which gives nothing once it has set.
inline Emission sun_of(Spectrum spectrum, double lux, const SunPosition& sun) {
    return {std::move(spectrum), Unit::lux, sun.altitude_degrees > 0 ? lux : 0};
}

}  // namespace balmer::model
