#pragma once

#include <optional>

#include "balmer/model/scene.hpp"
#include "balmer/model/sun_position.hpp"

namespace balmer::model {

/// What every sky needs to know.
struct Site {
    SunPosition sun;
    Spectrum ground = ConstantSpectrum{0.2};
};

/// Cloudless air. The amounts are those above the site.
struct Atmosphere {
    /// The aerosol's optical depth at 500 nm, and the power of the wavelength by which it falls.
    double aerosol_depth = 0.1;
    double angstrom_exponent = 1.3;
    double ozone_dobson = 320;
    /// Precipitable.
    double water_cm = 2;
    double elevation_metres = 0;
};

/// What a weather file gives for an hour: both in W/m², or both in lux.
struct Weather {
    double diffuse_horizontal = 0, direct_normal = 0;
    bool is_in_lux = false;
    double water_cm = Atmosphere{}.water_cm;
};

/// The CIE numbers its general skies from 1 to 15. This is the traditional overcast one.
inline constexpr int cie_overcast = 16;

/// Whether the sky is brighter round the sun, and so needs its position.
bool cie_sky_follows_sun(int number);

/// `dome` is in lux on a horizontal plane, or is the zenith's luminance. The standard has no
/// sun, so one is added only if `sun_lux` asks for it.
Sky cie_sky(int number, const Emission& dome, double sun_lux, const Site& site);

/// Perez's all-weather sky. From irradiances, its spectra give both them and the lux of Perez's
/// efficacies.
Sky perez_sky(const Weather& weather, const Site& site);

/// A cloudless sky and its sun from 280 to 2500 nm, by radiative transfer.
Sky physical_sky(const Atmosphere& air, const Site& site);

/// What the scene's skies and their suns give to an unobstructed horizontal plane, if it has any.
std::optional<double> open_air_lux(const Scene& scene);

}  // namespace balmer::model
